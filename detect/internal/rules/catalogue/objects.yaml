version: 1
rules:
  - id: hibernate-collection-tostring
    title: Entities print each other through a Hibernate collection
    cause: tostring-cycle
    loop: hibernate.Persistent{Bag,Set,List,Map,SortedSet}.toString | eclipse.persistence.Indirect{List,Set}.toString
    with:
      - app:*.toString
    summary: the toString methods of {classes} follow a two-way entity relation
    why: The owner prints its collection, and each element prints its owner. A generated toString includes every relation by default.
    fix: Leave the relations out of {methods}, with `@ToString.Exclude` if Lombok generates them. Print an id instead, which also keeps `toString` from loading lazy collections.
    variants:
      - for: Kotlin
        frames: app:*.toString(*.kt)
        fix: Do not make {classes} data classes, or override `toString` and print an id for each relation, which also keeps it from loading lazy collections.
    blame: ["app:*.toString"]
    blame-why: prints the other side of the relation
    confirm: A frame whose line is that of an annotation or of the class is a generated method.
    example: shop.Line.toString java.lang.String.valueOf java.util.AbstractCollection.toString org.hibernate.collection.spi.PersistentBag.toString shop.Invoice.toString
    near-miss: shop.Line.toString java.lang.String.valueOf java.util.AbstractCollection.toString shop.Invoice.toString

  - id: hibernate-collection-hashcode
    title: Entities hash each other through a Hibernate set
    cause: equality-cycle
    loop: hibernate.Persistent{Set,Map,SortedSet,List}.{hashCode,equals} | eclipse.persistence.Indirect{List,Set}.{hashCode,equals}
    with:
      - app:*.{hashCode,equals}
    summary: "{methods} follow a two-way entity relation"
    why: The owner's hash includes its set, and each element's includes the owner. Loading a set hashes each element, so a plain query can start the loop.
    fix: Base `equals` and `hashCode` of {classes} on the id or a business key alone. If Lombok generates them, put `@EqualsAndHashCode.Exclude` on the relations.
    variants:
      - for: Kotlin
        frames: app:*.{hashCode,equals}(*.kt)
        fix: Do not make {classes} data classes. Base `equals` and `hashCode` on the id or a business key alone.
    blame: ["app:*.{hashCode,equals}"]
    blame-why: includes a relation
    confirm: A frame whose line is that of an annotation or of the class is a generated method.
    example: shop.Line.hashCode java.util.AbstractSet.hashCode org.hibernate.collection.spi.PersistentSet.hashCode shop.Invoice.hashCode
    near-miss: shop.Line.hashCode java.util.AbstractSet.hashCode shop.Invoice.hashCode

  - id: data-class-tostring
    title: Kotlin data classes print each other
    cause: tostring-cycle
    loop: app:*.toString(*.kt)
    only: platform
    turns: regular
    summary: toString of {classes} prints properties that lead back
    why: A data class prints every property of its primary constructor, so two that hold each other never finish. Inside a toString written by hand, `"$this"` does the same.
    fix: Move the back-reference out of the primary constructor of {class|the data class} and into its body, or override `toString` and print an id for it.
    blame: ["app:*.toString"]
    blame-why: prints the property that leads back
    confirm: A generated toString has no line number, or that of the class.
    example: shop.Line.toString(Line.kt) java.util.AbstractCollection.toString shop.Invoice.toString(Invoice.kt) java.lang.String.valueOf
    near-miss: shop.Line.toString java.util.AbstractCollection.toString shop.Invoice.toString java.lang.String.valueOf

  - id: data-class-equality
    title: Kotlin data classes hash or compare each other
    cause: equality-cycle
    loop: app:*.{hashCode,equals}(*.kt)
    only: platform
    turns: regular
    summary: "{blame} includes properties that lead back to it"
    why: A data class hashes and compares every property of its primary constructor, so two that hold each other never finish. Inside an equals written by hand, this == other does the same.
    fix: Move the back-reference out of the primary constructor of {class|the data class} and into its body, or override `equals` and `hashCode` to use an id. Compare identity with `===`.
    blame: ["app:*.{hashCode,equals}"]
    blame-why: includes the property that leads back
    confirm: A generated method has no line number, or that of the class.
    example: shop.Line.hashCode(Line.kt) java.util.ArrayList.hashCode shop.Invoice.hashCode(Invoice.kt)
    near-miss: shop.Line.hashCode java.util.ArrayList.hashCode shop.Invoice.hashCode

  - id: case-class-tostring
    title: A case class's generated toString follows a cycle
    cause: tostring-cycle
    loop: scala.runtime.ScalaRunTime$._toString
    with:
      - app:*.toString
    summary: the generated toString of {classes} prints components that lead back
    why: A case class prints every component. A mutable list or a var that points back to the owner makes a cycle.
    fix: Override `toString` in {class} and print an id for the back-reference.
    blame: ["app:*.toString"]
    blame-why: is generated, and prints every component
    confirm: The frame's line is that of the declaration.
    example: scala.collection.Iterator.mkString scala.runtime.ScalaRunTime$._toString shop.Line.toString java.lang.String.valueOf
    near-miss: shop.Line.toString java.lang.String.valueOf shop.Invoice.toString

  - id: case-class-hashcode
    title: A case class's generated hashCode follows a cycle
    cause: equality-cycle
    loop: scala.{ScalaRunTime$,MurmurHash3,MurmurHash3$}.{_hashCode,productHash,caseClassHash}
    with:
      - app:*.hashCode
    summary: the generated hashCode of {classes} hashes fields that lead back
    why: A case class hashes every field of its first parameter list. A var or a mutable collection that points back to the owner makes a cycle.
    fix: Move the back-reference of {class} out of the first parameter list and into the body, or override `hashCode` and `equals`.
    alternative: {cause: deep-input, check: "If every field is an immutable val there can be no cycle: the structure is only too deep."}
    blame: ["app:*.hashCode"]
    blame-why: is generated, and hashes every field
    confirm: The frame's line is that of the declaration.
    example: scala.util.hashing.MurmurHash3.productHash scala.runtime.ScalaRunTime$._hashCode shop.Node.hashCode scala.runtime.Statics.anyHash
    near-miss: shop.Line.hashCode shop.Invoice.hashCode

  - id: reflective-tostring
    title: A toString builder is given the back-reference
    cause: tostring-cycle
    loop: commons.{ReflectionToStringBuilder,ToStringBuilder}.{toString,reflectionToString,append*} | google.common.{MoreObjects,Objects}$ToStringHelper.toString | springframework.ToStringCreator.append
    with:
      - app:*.toString
    summary: "{blame} prints fields that lead back to it through {frame}"
    why: The builder calls toString on each field that it is given, and does not notice that it has come back to the first object.
    fix: Leave the back-reference out of {blame}, or add its id instead.
    variants:
      - for: Commons Lang
        frames: commons.*Builder.*
        why: The builder notices a cycle only while the very same objects come back to it. A copy, a proxy or a nested toString written by hand hides it.
        fix: Leave the back-reference out of {blame}. With reflection, mark the field `@ToStringExclude` or call `ReflectionToStringBuilder.toStringExclude`.
    blame: ["app:*.toString"]
    blame-why: prints the back-reference
    confirm: The toString frames in the loop name the classes of the cycle.
    example: com.google.common.base.MoreObjects$ToStringHelper.toString shop.Line.toString java.lang.StringBuilder.append
    near-miss: shop.Line.toString java.lang.StringBuffer.append shop.Invoice.toString

  - id: reflective-equality
    title: An equals or hashCode builder is given the back-reference
    cause: equality-cycle
    loop: commons.{HashCodeBuilder,EqualsBuilder,CompareToBuilder}.{append,reflection*}
    with:
      - app:*.{hashCode,equals,compareTo}
    summary: "{blame} includes fields that lead back to it through {frame}"
    why: The builder hashes or compares each field that it is given. Older releases of Commons Lang do not notice that they have come back to the first object.
    fix: Base {blame} on the identifying fields alone; with reflection, mark the back-reference `@EqualsExclude` and `@HashCodeExclude`. Or upgrade Commons Lang, whose current release stops at a cycle.
    blame: ["app:*.{hashCode,equals,compareTo}"]
    blame-why: includes the back-reference
    confirm: The application frames in the loop name the classes of the cycle.
    example: org.apache.commons.lang3.builder.EqualsBuilder.append org.apache.commons.lang3.builder.EqualsBuilder.reflectionEquals shop.Line.equals
    near-miss: shop.Line.equals java.util.Objects.equals shop.Invoice.equals

  - id: groovy-generated-hashcode
    title: Groovy's generated hashCode follows a cycle
    cause: equality-cycle
    loop: groovy.HashCodeHelper.updateHash
    summary: the hashCode that Groovy generated[[ for {classes}]] follows a back-reference
    why: "`@EqualsAndHashCode`, `@Canonical` and `@Immutable` hash every property, so objects that hold each other never finish."
    fix: Name the identifying properties[[ of {class}]] with `@EqualsAndHashCode(includes = 'id')`, or exclude the back-reference.
    blame: ["app:*.hashCode"]
    blame-why: is generated, and hashes every property
    confirm: Run with `-Dgroovy.full.stacktrace=true` to see every frame.
    example: org.codehaus.groovy.util.HashCodeHelper.updateHash shop.Line.hashCode
    near-miss: shop.Line.hashCode shop.Invoice.hashCode

  - id: groovy-missing-member
    title: A Groovy fallback asks for the member that is missing
    cause: wrong-target
    loop: app:*.{propertyMissing,methodMissing,$static_propertyMissing,$static_methodMissing}
    summary: "{blame} uses a member that is missing too, so Groovy calls it again"
    why: Groovy calls propertyMissing or methodMissing for every name that it cannot resolve, also for names used inside those methods.
    fix: In {blame}, read only declared fields, as `this.@field`, and throw `MissingPropertyException` or `MissingMethodException` for an unknown name.
    blame: ["app:*.*Missing"]
    blame-why: looks up another missing name
    confirm: Print the name on entry. The same one comes back.
    example: Settings.getProperty Settings.propertyMissing
    near-miss: Settings.getProperty Settings.lookUp

  - id: collection-holds-itself-hash
    title: A collection that holds itself is hashed
    cause: equality-cycle
    loop: java.util.{AbstractMap,AbstractList,AbstractSet,ArrayList,Hashtable,ConcurrentHashMap,Arrays}.{hashCode,deepHashCode}
    only: java.util.*.* | java.lang.*.*
    summary: a map, list or set that contains itself is being hashed
    why: A collection's hash is made from those of its elements. Only JDK collections are in the loop, so one of them holds itself, directly or through another. YAML anchors and deserialized input can build such a value too.
    fix: Find where the collection is added to itself or to one of its elements[[, before {caller} hashes it]], and add a copy. Where the cycle is meant, keep it in an `IdentityHashMap`.
    blame: [caller of java.*.*]
    blame-why: hashes the collection
    confirm: Expand the value in a debugger. The same object id appears inside itself.
    example: java.util.ArrayList.hashCode java.util.Objects.hashCode java.util.HashMap$Node.hashCode java.util.AbstractMap.hashCode
    near-miss: java.util.ArrayList.hashCode shop.Invoice.hashCode

  - id: collection-holds-itself-text
    title: Collections that hold each other are printed
    cause: tostring-cycle
    loop: java.util.{AbstractMap,AbstractCollection,Hashtable,ConcurrentHashMap}.toString
    only: java.util.*.* | java.lang.*.*
    summary: maps or lists that contain each other are being printed
    why: A JDK collection notices only that it is its own element. One that comes back through a second collection is printed for ever.
    fix: Find where the collection is added to one of its own elements[[, before {caller} prints it]], and add a copy or an id. Or print its size and keys only.
    blame: [caller of java.*.*]
    blame-why: prints the collection
    confirm: Expand the value in a debugger. The same object id appears inside itself.
    example: java.util.AbstractMap.toString java.lang.String.valueOf java.lang.StringBuilder.append
    near-miss: java.util.AbstractMap.toString java.lang.String.valueOf shop.Invoice.toString

  - id: runtime-prints-cycle
    title: Clojure or Groovy prints data that contains itself
    cause: tostring-cycle
    loop: clojure.core$pr_on.* | groovy.runtime.{InvokerHelper,FormatHelper}.{format*,toMapString,toListString}
    only: clojure.*.* | groovy.*.* | java.*.*
    summary: a map, list or atom that contains itself is being printed
    why: The language's printer follows every element and reference, and one of them leads back to the value that it started from. A REPL or a string interpolation prints without being asked to.
    fix: Store an id instead of the value that points back.
    variants:
      - for: Clojure
        frames: clojure.*.*
        fix: Store an id instead of the value that points back. To look at such data, set `*print-level*`.
      - for: Groovy
        frames: groovy.*.*
        fix: Store an id instead of the value that points back. To look at such data, print chosen keys with `subMap`.
    blame: [caller of *.*]
    blame-why: prints the data
    confirm: Bind the value to a name without printing it. If nothing overflows then, only the printer does.
    example: clojure.core$pr_on.invoke clojure.core$print_map.invoke clojure.lang.MultiFn.invoke
    near-miss: clojure.core$pr_on.invoke shop.report$render.invoke clojure.lang.MultiFn.invoke
