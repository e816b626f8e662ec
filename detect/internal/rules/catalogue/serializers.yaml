version: 1
rules:
  - id: gson-cycle
    title: Gson follows fields that lead back
    cause: serialization-cycle
    loop: gson.ReflectiveTypeAdapterFactory$*.write | gson.ObjectNavigator.accept
    without: app
    summary: Gson follows fields that lead back to an object that it is already writing
    why: Gson writes every field that is neither static nor transient, and does not remember where it has been. A parent and a child that refer to each other never end, and neither does an object of a framework.
    fix: Mark the back-reference `transient`[[ in the object that {caller} serializes]], or leave it out with an `ExclusionStrategy`. If the object holds a framework object, copy the data into a plain class first.
    variants:
      - for: Kotlin
        frames: app:*.*(*.kt)
        fix: Mark the back-reference `@Transient`[[ in the object that {caller} serializes]], or leave it out with an `ExclusionStrategy`. If the object holds a framework object, copy the data into a plain class first.
    blame: [caller of gson.*.*]
    blame-why: hands the cyclic object to Gson
    confirm: Serialize into a StringWriter, catch the error and print the start of the output. The field names that repeat are the cycle.
    example: com.google.gson.internal.bind.TypeAdapterRuntimeTypeWrapper.write com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$1.write com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$Adapter.write
    near-miss: com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$Adapter.write com.google.gson.Gson.toJson shop.Invoice.toString shop.LineAdapter.write

  - id: gson-adapter-reentry
    title: A Gson adapter asks Gson for its own type
    cause: serialization-cycle
    loop: gson.{Gson,TreeTypeAdapter$GsonContextImpl,Gson$*}.{toJson*,fromJson,serialize,deserialize}
    with:
      - app:*.{serialize,deserialize,write,read}
    without: app:*.{toString,hashCode}
    turns: regular
    summary: "{blame} hands its value back to Gson, which calls it again"
    why: Gson picks an adapter by type, so context.serialize, context.deserialize or the same Gson instance leads straight back to the adapter that is running.
    fix: In {blame}, read or write the fields yourself, or ask for a concrete subclass that has no such adapter. To extend the default, get it from `gson.getDelegateAdapter` in a `TypeAdapterFactory`.
    blame: ["app:*.{serialize,deserialize,write,read}"]
    blame-why: passes its own type back to Gson
    confirm: Even the smallest value overflows.
    example: shop.MoneyAdapter.serialize com.google.gson.internal.bind.TreeTypeAdapter.write com.google.gson.Gson.toJson com.google.gson.Gson.toJsonTree com.google.gson.internal.bind.TreeTypeAdapter$GsonContextImpl.serialize
    near-miss: shop.Node.write shop.Node.writeChildren

  - id: gson-type-cycle
    title: Gson resolves a type that refers to itself
    cause: recursive-type
    loop: gson.{$Gson$Types*,GsonTypes*}.* | gson.ReflectiveTypeAdapterFactory.{getBoundFields,createBoundField}
    without: app
    summary: Gson inspects field types that lead back to themselves
    why: Gson builds an adapter for the type of every field before it touches data. A generic type that grows at each step has no end, and a field of a framework type often drags one in.
    fix: Mark fields that are not data transient[[ in the class that {caller} gives to Gson]], or use a plain class for the JSON. Upgrade Gson, which resolves more recursive types in later versions.
    blame: [caller of gson.*.*]
    blame-why: gives the class to Gson
    confirm: "`gson.getAdapter(TheClass.class)` alone overflows."
    example: com.google.gson.internal.$Gson$Types.resolve
    near-miss: com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$1.write com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$Adapter.write

  - id: gson-container-cycle
    title: Gson writes a map, list or tree that holds itself
    cause: serialization-cycle
    loop: gson.{MapTypeAdapterFactory$Adapter,CollectionTypeAdapterFactory$Adapter,ObjectTypeAdapter,TypeAdapters$*,JsonElementTypeAdapter}.write
    without: app | gson.ReflectiveTypeAdapterFactory$*.*
    summary: Gson writes a map, list or JsonObject that contains itself
    why: No class with fields is in the loop, so a container holds itself, directly or through another.
    fix: Find where the container is added to itself[[ before {caller} writes it]], and add a copy or an id.
    alternative: {cause: deep-input, check: "Run once with `-Xss64m`: deep data then finishes, a cycle overflows again."}
    blame: [caller of gson.*.*]
    blame-why: hands the container to Gson
    confirm: Serialize into a StringWriter and print its start. The keys that repeat are the cycle.
    example: com.google.gson.internal.bind.ObjectTypeAdapter.write com.google.gson.internal.bind.TypeAdapterRuntimeTypeWrapper.write com.google.gson.internal.bind.MapTypeAdapterFactory$Adapter.write
    near-miss: com.google.gson.internal.bind.MapTypeAdapterFactory$Adapter.write com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$Adapter.write

  - id: fastjson-cycle
    title: fastjson follows getters that lead back
    cause: serialization-cycle
    loop: fastjson.{ASMSerializer_*,JavaBeanSerializer,MapSerializer,ListSerializer}.write* | fastjson2.{OWG_*,ObjectWriter*}.write*
    without: app:*.{toString,hashCode,get*}
    summary: fastjson writes [[{suspects} inside each other|objects that lead back to each other]]
    why: fastjson stops at an object that it has seen only while reference detection is on, and a getter that returns a new object each time defeats it.
    fix: Put `@JSONField(serialize = false)` on the property that points back[[, in {suspects}]]. Or keep reference detection on, by dropping `DisableCircularReferenceDetect`.
    variants:
      - for: fastjson2
        frames: fastjson2.*.*
        why: fastjson2 has reference detection off by default, so it writes objects that refer to each other until it reaches its depth limit.
        fix: Put `@JSONField(serialize = false)` on the property that points back[[, in {suspects}]]. Or pass `JSONWriter.Feature.ReferenceDetection`.
    blame: ["fastjson.ASMSerializer_*.write*", "fastjson2.OWG_*.write*", caller of *.write*]
    blame-why: writes a class of the cycle
    suspects: {frames: '(?:ASMSerializer_\d+|OWG_\d+_\d+)_(\w+)\.'}
    confirm: The generated serializers in the loop end in the names of the classes that form the cycle.
    example: com.alibaba.fastjson.serializer.ASMSerializer_1_Invoice.write com.alibaba.fastjson.serializer.JSONSerializer.writeWithFieldName com.alibaba.fastjson.serializer.ASMSerializer_2_Line.write
    near-miss: com.alibaba.fastjson.serializer.JavaBeanSerializer.write com.alibaba.fastjson.JSON.toJSONString shop.Invoice.toString

  - id: getter-serializes-this
    title: A getter serializes its own object
    cause: serialization-cycle
    loop: fastjson.JSON.toJSON* | fastjson2.JSON.toJSON* | jackson.{ObjectMapper,ObjectWriter}.{writeValue*,valueToTree,convertValue} | org.json.JSONObject.populateMap
    with:
      - app:*.{get*,is*}
    without: app:*.{serialize,hashCode}
    turns: regular
    summary: "{blame} serializes its own object, and the serializer calls it as a getter"
    why: To a serializer, every public method named get or is is a property. One that turns its object into JSON is called again by the serializer that it started.
    fix: Rename {blame} so that it is no getter, to `toJson` for example.
    variants:
      - for: Jackson
        frames: jackson.*.*
        fix: Rename {blame} so that it is no getter, to `toJson` for example, or hide it with `@JsonIgnore`.
      - for: fastjson
        frames: fastjson.*.* | fastjson2.*.*
        fix: Rename {blame} so that it is no getter, to `toJson` for example, or hide it with `@JSONField(serialize = false)`.
      - for: JSON-java
        frames: org.json.*.*
        fix: Rename {blame} so that it is no getter, to `toJson` for example, or hide it with `@JSONPropertyIgnore`.
    blame: ["app:*.{get*,is*}"]
    blame-why: is taken for a property
    confirm: An empty instance overflows too.
    example: shop.Invoice.getJson com.alibaba.fastjson.serializer.ASMSerializer_1_Invoice.write com.alibaba.fastjson.serializer.JSONSerializer.write com.alibaba.fastjson.JSON.toJSONString
    near-miss: shop.Invoice.getTotal shop.Invoice.getTax

  - id: json-bean-cycle
    title: A JSON library follows properties that lead back
    cause: serialization-cycle
    loop: org.json.JSONObject.populateMap | net.sf.json.JSONObject.{_fromBean,defaultBeanProcessing} | hutool.json.{JSONObject,ObjectMapper,JSONUtil}.{populateMap,mapFromBean,wrap} | moshi.{ClassJsonAdapter*,KotlinJsonAdapter}.{toJson,write} | yasson.*Serializer.serialize* | johnzon.MappingGeneratorImpl.* | owlike.genson.BeanDescriptor.serialize | jayway.*.writeJSONString | minidev.BeansWriter*.writeJSONString
    without: app
    or-message: ": circular reference?"
    summary: "{library|a JSON library} follows properties that lead back to an object that it is already writing"
    why: The library turns every getter or field into JSON, and does not remember where it has been.
    fix: Hide the back-reference, or convert a DTO that has no such property.
    variants:
      - for: Moshi
        frames: moshi.*.*
        why: Moshi writes every field and does not remember where it has been, until it reaches its depth limit.
        fix: Hide the back-reference with `transient` or `@Json(ignore = true)`, or convert a DTO that has no such property.
      - for: JSON-java
        frames: org.json.*.*
        why: Older releases turn every getter into JSON without remembering where they have been; current ones report the cycle.
        fix: Hide the back-reference with `@JSONPropertyIgnore`, or convert a DTO that has no such property.
      - for: Json-lib
        frames: net.sf.json.*.*
        why: Json-lib notices a cycle only where the very same object comes back. A getter that returns a new one each time hides it.
        fix: Hide the back-reference with `JsonConfig.setExcludes`, or convert a DTO that has no such property.
      - for: JSON-B
        frames: yasson.*.* | johnzon.*.*
        fix: Hide the back-reference with `@JsonbTransient`, or convert a DTO that has no such property.
    blame: [caller of *.*]
    blame-why: hands over the cyclic object
    confirm: Set the back-reference to null before the call. The overflow goes away.
    example: org.json.JSONObject.wrap org.json.JSONObject.populateMap org.json.JSONObject.<init>
    near-miss: org.json.JSONTokener.nextValue org.json.JSONObject.<init>

  - id: kotlinx-serialization-cycle
    title: kotlinx.serialization follows a cycle, or a serializer calls itself
    cause: serialization-cycle
    loop: kotlinx.serialization.*.{encodeSerializable*,decodeFromJsonElement,readJson}
    summary: kotlinx.serialization comes back to [[{class}|the same serializer]] again and again
    why: The format has no references, so objects that refer to each other never end. A custom serializer that calls `serializer()` for its own class gets itself back.
    fix: Mark the back-reference `@Transient`. In a custom serializer, encode a surrogate class instead of the class itself.
    confirm: The `$$serializer` frames in the loop name the classes of the cycle.
    example: shop.Line$$serializer.serialize kotlinx.serialization.json.internal.StreamingJsonEncoder.encodeSerializableValue kotlinx.serialization.encoding.AbstractEncoder.encodeSerializableElement
    near-miss: kotlinx.serialization.json.internal.JsonTreeReader.read kotlinx.serialization.json.internal.JsonTreeReader.readArray

  - id: kryo-cycle
    title: Kryo writes a graph without reference tracking
    cause: serialization-cycle
    loop: kryo.Kryo.{writeObject*,writeClassAndObject,copy} | kryo5.Kryo.{writeObject*,writeClassAndObject,copy}
    summary: Kryo follows fields that lead back to an object that it is already writing
    why: Kryo 5 does not track references unless it is told to, so a cycle never ends. With tracking on, only a very long chain of objects or a custom serializer that writes its own object overflows.
    fix: Call `kryo.setReferences(true)`, or mark the back-reference `transient`. In a custom serializer, write the fields and not the object itself.
    variants:
      - for: Spark
        frames: spark.*.*
        fix: Leave `spark.kryo.referenceTracking` on, or mark the back-reference transient.
    alternative: {cause: deep-input, check: "If `kryo.getReferences()` is already true, the graph is a long chain: write it as a list, or raise `-Xss`."}
    blame: ["caller of *.{writeObject*,writeClassAndObject,copy}"]
    blame-why: hands the object to Kryo
    confirm: The "Serialization trace" in a KryoException's message lists the fields; those that repeat are the cycle.
    example: com.esotericsoftware.kryo.Kryo.writeObject com.esotericsoftware.kryo.serializers.ReflectField.write com.esotericsoftware.kryo.serializers.FieldSerializer.write
    near-miss: com.esotericsoftware.kryo.Kryo.readObject com.esotericsoftware.kryo.serializers.ReflectField.read com.esotericsoftware.kryo.serializers.FieldSerializer.read

  - id: kryo-generics
    title: A scope of type parameters in Kryo is its own parent
    cause: serialization-cycle
    loop: kryo.Generics.getConcreteClass
    without: app | kryo.Kryo.*
    summary: Kryo looks for a type parameter in a scope that is its own parent
    why: Kryo 3 keeps a scope of type parameters for each generic class. Where an object holds another of the same class, that scope becomes its own parent, and a parameter of any other class is looked for without end.
    fix: Upgrade Kryo, or the product that bundles it.
    confirm: Three small objects are enough to overflow.
    example: com.esotericsoftware.kryo.Generics.getConcreteClass
    near-miss: com.esotericsoftware.kryo.Kryo.writeObject com.esotericsoftware.kryo.serializers.FieldSerializer.write

  - id: xstream-graph
    title: XStream walks a graph that does not end
    cause: serialization-cycle
    loop: xstream.{TreeMarshaller,AbstractReferenceMarshaller*}.convert*
    summary: XStream [[is handed the same object again by {blame}|walks an object graph that does not end]]
    why: XStream writes a reference for an object that it has seen. It still overflows where a converter passes on its own object, where writeReplace makes new ones, or where one field leads to a huge graph such as a thread or a class loader.
    fix: "[[In {blame}, pass the fields to `convertAnother`, not the object itself.|Mark the field that leads out of your data transient, or omit it with `xstream.omitField`. Write a long linked structure as a list.]]"
    alternative: {cause: deep-input, check: "Run once with `-Xss64m`: a long chain of objects then finishes."}
    blame: ["app:*.marshal", caller of xstream.*.*]
    blame-why: hands the object to XStream
    confirm: Write into a StringWriter and print its start. The element names show the path taken.
    example: shop.InvoiceConverter.marshal com.thoughtworks.xstream.core.AbstractReferenceMarshaller.convert com.thoughtworks.xstream.core.TreeMarshaller.convertAnother
    near-miss: com.thoughtworks.xstream.core.TreeUnmarshaller.convert com.thoughtworks.xstream.core.TreeUnmarshaller.convertAnother com.thoughtworks.xstream.converters.collections.CollectionConverter.unmarshal

  - id: snakeyaml-dump
    title: SnakeYAML dumps getters that make new objects
    cause: serialization-cycle
    loop: snakeyaml.{BaseRepresenter,Representer}.represent*
    without: app:*.{toString,hashCode}
    summary: SnakeYAML dumps properties that never end
    why: SnakeYAML writes an anchor for an object that it has seen, by identity. A getter that returns a new object each time defeats that.
    fix: Call `yaml.setBeanAccess(BeanAccess.FIELD)`, so that fields are dumped instead of getters, or dump such values as text through a `Represent` of your own.
    alternative: {cause: deep-input, check: "Run once with `-Xss64m`: deep data then finishes."}
    blame: [caller of snakeyaml.*.*]
    blame-why: hands the object to SnakeYAML
    confirm: Dump the properties one at a time to find the one that overflows.
    example: org.yaml.snakeyaml.representer.BaseRepresenter.representData org.yaml.snakeyaml.representer.Representer.representJavaBeanProperty org.yaml.snakeyaml.representer.Representer.representJavaBean
    near-miss: org.yaml.snakeyaml.composer.Composer.composeNode org.yaml.snakeyaml.composer.Composer.composeSequenceNode

  - id: java-serialization-depth
    title: Java serialization follows a long chain of objects
    cause: deep-input
    loop: java.io.ObjectOutputStream.writeObject0 | java.io.ObjectInputStream.readObject0
    without: app:*.{writeObject,writeExternal,writeReplace,hashCode} | *.replaceObject
    summary: Java serialization follows a chain of objects that is too long for the stack
    why: Object streams cope with cycles, but descend several frames for each link. A linked structure of a thousand or so nodes is enough.
    fix: Mark the link `transient` and write the nodes as a list, or in a loop from `writeObject` as `LinkedList` does. The depth is finite, so a larger `-Xss` also works.
    variants:
      - for: Spark
        frames: spark.*.*
        why: Spark serializes an RDD with all that it derives from, and object streams descend several frames for each link.
        fix: Cut the lineage with `checkpoint()` every few dozen iterations. The depth is finite, so a larger `-Xss` also works.
    alternative: {cause: serialization-cycle, check: "If it still overflows with `-Xss64m`, a writeReplace or writeUnshared makes new objects without end."}
    blame: [caller of java.io.*.*]
    blame-why: serializes the chain
    confirm: A shorter chain is written without error. `-Dsun.io.serialization.extendedDebugInfo=true` makes other serialization errors name the fields.
    example: java.io.ObjectOutputStream.defaultWriteFields java.io.ObjectOutputStream.writeSerialData java.io.ObjectOutputStream.writeOrdinaryObject java.io.ObjectOutputStream.writeObject0
    near-miss: java.io.ObjectOutputStream.writeObject0 java.io.ObjectOutputStream.writeObject shop.Cart.writeObject java.io.ObjectStreamClass.invokeWriteObject

  - id: java-serialization-hook
    title: writeObject writes copies without end
    cause: serialization-cycle
    loop: java.io.ObjectOutputStream.writeObject0
    with:
      - app:*.{writeObject,writeExternal}
    without: java.io.ObjectOutputStream.defaultWriteObject
    summary: "{blame} writes an object that leads back to it"
    why: A stream recognises only the very object that it has written. A copy, a wrapper, or a second stream opened inside the method starts again.
    fix: In {blame}, call `defaultWriteObject` or write plain fields to the stream that was passed in. Write linked nodes in a loop.
    alternative: {cause: deep-input, check: "Serialize a single object: if that works, the chain of objects is only too long."}
    blame: ["app:*.{writeObject,writeExternal}"]
    blame-why: writes the next object from inside this one
    confirm: A single object overflows too.
    example: java.io.ObjectOutputStream.writeObject0 java.io.ObjectOutputStream.writeObject shop.Cart.writeObject java.io.ObjectStreamClass.invokeWriteObject
    near-miss: java.io.ObjectOutputStream.writeObject0 java.io.ObjectOutputStream.defaultWriteObject shop.Cart.writeObject java.io.ObjectStreamClass.invokeWriteObject

  - id: hessian-replacement
    title: Hessian replaces an object without end
    cause: serialization-cycle
    loop: hessian.{JavaSerializer*,UnsafeSerializer*,WriteReplaceSerializer}.writeObject*
    without: app
    summary: Hessian writes an object whose replacement leads back to it
    why: Hessian tracks references by identity. The java.time classes and others with writeReplace give it a new object each time, which holds the original.
    fix: Send the value as a string or a number, or register a serializer for its type.
    variants:
      - for: Dubbo
        frames: com.alibaba.com.caucho.*.*
        fix: Upgrade Dubbo's `hessian-lite` to a version that knows `java.time`, or send the value as a string or a number.
    blame: [caller of hessian.*.*]
    blame-why: sends the object
    confirm: Set the fields to null one at a time, starting with dates.
    example: com.caucho.hessian.io.Hessian2Output.writeObject com.caucho.hessian.io.JavaSerializer$FieldSerializer.serialize com.caucho.hessian.io.JavaSerializer.writeObject
    near-miss: com.caucho.hessian.io.Hessian2Input.readObject com.caucho.hessian.io.JavaDeserializer.readObject

  - id: parcel-cycle
    title: Parcelables write each other
    cause: serialization-cycle
    loop: android.os.Parcel.{writeParcelable,writeTypedList,writeTypedObject,writeValue}
    with:
      - "*.writeToParcel"
    summary: "[[{blame} writes an object that writes it back|A Bundle or Parcelable contains itself]]"
    why: A Parcel has no references. A parent that writes its children and a child that writes its parent never end, and neither does a Bundle that was put into itself.
    fix: Leave the back-reference out of {blame|writeToParcel}, and set it again after reading.
    variants:
      - for: Kotlin
        frames: app:*.writeToParcel(*.kt)
        fix: Leave the back-reference out of {blame|writeToParcel}, with `@IgnoredOnParcel` under `@Parcelize`, and set it again after reading.
    blame: ["app:*.writeToParcel"]
    blame-why: writes the other side of the relation
    broken: |
      public void writeToParcel(Parcel out, int flags) {
        out.writeParcelable(album, flags);
      }
    fixed: |
      public void writeToParcel(Parcel out, int flags) {
        out.writeLong(album.id);
      }
    confirm: The writeToParcel frames in the loop name the classes of the cycle.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.os.Parcel.writeParcelable shop.Track.writeToParcel android.os.Parcel.writeTypedList shop.Album.writeToParcel
    near-miss: android.os.Parcel.readParcelable shop.Track.<init> shop.Track$1.createFromParcel

  - id: document-mapper-cycle
    title: A document store's mapper follows a cycle
    cause: serialization-cycle
    loop: springframework.data.Mapping{Mongo,Elasticsearch,Couchbase,Redis}Converter*.write* | firebase.CustomClassMapper*.serialize | firestore.CustomClassMapper*.serialize | org.bson.PojoCodecImpl.encode* | morphia.Mapper.toDBObject
    without: app
    summary: the mapper embeds objects that refer to each other in one document
    why: The mapper embeds every property in the document, so a back-reference or an object of a framework gives it no end.
    fix: Store an id for the back-reference, or leave it out of the mapping.
    variants:
      - for: Spring Data MongoDB
        frames: springframework.data.mongodb.*.*
        fix: Store an id for the back-reference, or mark it `@DBRef` or `@Transient`.
      - for: Spring Data
        frames: springframework.data.*.*
        fix: Store an id for the back-reference, or mark it `@Transient`.
      - for: the MongoDB driver
        frames: org.bson.*.*
        fix: Store an id for the back-reference, or mark it `@BsonIgnore`.
      - for: Firebase
        frames: firebase.*.* | firestore.*.*
        fix: Store an id for the back-reference, or mark it `@Exclude`. Store a `Uri` as a string.
    blame: [caller of *.*]
    blame-why: saves the object
    confirm: Set the back-reference to null before saving. The overflow goes away.
    example: org.springframework.data.mongodb.core.convert.MappingMongoConverter.writeInternal org.springframework.data.mongodb.core.convert.MappingMongoConverter.writePropertyInternal
    near-miss: org.springframework.data.mongodb.core.convert.MappingMongoConverter.read org.springframework.data.mongodb.core.convert.DefaultDbRefResolver.resolveDbRef

  - id: mongo-eager-references
    title: Eager DBRefs load each other
    cause: serialization-cycle
    loop: springframework.data.mongodb.{DefaultDbRefResolver,DefaultDbRefResolverCallback,MappingMongoConverter}.{resolveDbRef,readAndConvertDBRef,bulkReadAndConvertDBRefs,readAssociation}
    without: app
    summary: Spring Data loads documents whose `@DBRef` fields point at each other
    why: An eager `@DBRef` is loaded while its owner is read. Where both sides take the other through their constructors, neither exists yet, so each load starts the other.
    fix: Keep only the id on one side, or make that side `@DBRef(lazy = true)`.
    blame: [caller of *.*]
    blame-why: loads the document
    confirm: The query log shows the same two documents fetched in turn.
    example: org.springframework.data.mongodb.core.convert.MappingMongoConverter.read org.springframework.data.mongodb.core.convert.DefaultDbRefResolver.resolveDbRef
    near-miss: org.springframework.data.mongodb.core.convert.MappingMongoConverter.writeInternal org.springframework.data.mongodb.core.convert.MappingMongoConverter.writePropertyInternal

  - id: schema-from-recursive-type
    title: A schema is derived from a class that contains itself
    cause: recursive-type
    loop: spark.{JavaTypeInference$,ScalaReflection$*,SchemaConverters$}.* | flink.TypeExtractor.{analyzePojo,createTypeInfoWithTypeHierarchy} | parquet.{AvroSchemaConverter,ProtoSchemaConverter*}.* | avro.ReflectData.createSchema
    without: app
    summary: a schema is derived from a type that contains itself
    why: A table's schema is a finite tree, so a class or record with a field of its own type cannot be unfolded into one.
    fix: Replace the recursive field with an id.
    variants:
      - for: Spark
        frames: spark.*.*
        fix: Replace the recursive field with an id, or store the object opaquely, with `Encoders.kryo`.
    blame: [caller of *.*]
    blame-why: asks for the schema
    confirm: It overflows before any row is read.
    example: org.apache.spark.sql.catalyst.JavaTypeInference$.inferDataType scala.collection.TraversableLike.map
    near-miss: org.apache.spark.sql.catalyst.trees.TreeNode.transformDown org.apache.spark.sql.catalyst.trees.TreeNode.mapChildren
