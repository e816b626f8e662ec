version: 1
rules:
  - id: jackson-cycle
    title: Jackson follows a two-way relation
    cause: serialization-cycle
    loop: jackson.{BeanSerializer,BeanSerializerBase,BeanPropertyWriter,UnrolledBeanSerializer,UnwrappingBeanSerializer,XmlBeanSerializer*}.serialize*
    without: app
    summary: Jackson follows [[{suspects} round and round|properties that lead back to an object that it is already writing]]
    why: Jackson writes every property in full and does not remember where it has been, so objects that refer to each other never end. Two-way JPA relations are the usual source.
    fix: Put `@JsonIgnore` or `@JsonBackReference` on [[{suspect}|the property that points back to the owner]], or serialize a DTO without it. If both directions must appear, put `@JsonIdentityInfo` on the classes.
    blame: [caller of jackson.*.*]
    blame-why: hands the cyclic object to Jackson
    confirm: The "through reference chain" in the exception's message lists the properties; those that repeat are the cycle.
    example: com.fasterxml.jackson.databind.ser.BeanPropertyWriter.serializeAsField com.fasterxml.jackson.databind.ser.std.BeanSerializerBase.serializeFields com.fasterxml.jackson.databind.ser.BeanSerializer.serialize
    near-miss: shop.Cart.getTotal shop.Cart.getDiscount

  - id: jackson-recursion-message
    title: Jackson reports infinite recursion, and the frames are cut
    cause: serialization-cycle
    message: Infinite recursion (StackOverflowError)
    turns: none
    summary: Jackson reports infinite recursion[[ through {suspects}]]
    why: Jackson caught the overflow while it was writing an object. The frames do not show the loop, but this message nearly always means objects that refer to each other.
    fix: Put `@JsonIgnore` or `@JsonBackReference` on [[{suspect}|one side of the two-way relation]], or serialize a DTO without it.
    blameless: true
    confirm: Log the whole exception. Its "through reference chain" repeats the properties of the cycle.
    example: {message: "com.fasterxml.jackson.databind.JsonMappingException: Infinite recursion (StackOverflowError)", lead-in: java.lang.ClassLoader.defineClass1}
    near-miss: {message: "com.fasterxml.jackson.databind.JsonMappingException: Infinite recursion (StackOverflowError)", loop: shop.Cart.getTotal}

  - id: jackson-nesting-limit
    title: Jackson stops at its limit of nesting while writing
    cause: serialization-cycle
    with:
      - jackson.{BeanSerializer*,BeanPropertyWriter,Un*BeanSerializer,XmlBeanSerializer*}.serialize*
    without: app
    message: StreamWriteConstraints.getMaxNestingDepth
    summary: Jackson follows [[{suspects}|properties that lead back]] until it reaches its nesting limit
    why: From 2.16 Jackson gives up at a fixed depth, before the stack runs out. It is the same cycle of objects that gave older versions a StackOverflowError, and a higher limit only brings that back.
    fix: Put `@JsonIgnore` or `@JsonBackReference` on [[{suspect}|the property that points back to the owner]], or serialize a DTO without it. Leave the limit as it is.
    blame: [caller of jackson.*.*]
    blame-why: hands the cyclic object to Jackson
    confirm: The reference chain in the message repeats the same few properties.
    example:
      message: "com.fasterxml.jackson.databind.JsonMappingException: Document nesting depth (1001) exceeds the maximum allowed (1000, from `StreamWriteConstraints.getMaxNestingDepth()`)"
      loop: com.fasterxml.jackson.databind.ser.BeanPropertyWriter.serializeAsField com.fasterxml.jackson.databind.ser.std.BeanSerializerBase.serializeFields com.fasterxml.jackson.databind.ser.BeanSerializer.serialize
    near-miss:
      message: "com.fasterxml.jackson.core.exc.StreamConstraintsException: Document nesting depth (1001) exceeds the maximum allowed (1000, from `StreamReadConstraints.getMaxNestingDepth()`)"
      loop: com.fasterxml.jackson.databind.deser.std.UntypedObjectDeserializer.mapObject com.fasterxml.jackson.databind.deser.std.UntypedObjectDeserializer.deserialize

  - id: jackson-nesting-message
    title: Jackson reports its limit of nesting, and the frames are cut
    cause: serialization-cycle
    message: "StreamWriteConstraints.getMaxNestingDepth | write JSON: Document nesting depth"
    turns: none
    summary: Jackson reached its nesting limit while writing[[ {suspects}]]
    why: From 2.16 Jackson gives up at a fixed depth, before the stack runs out. Real data is seldom that deep; objects that refer to each other always are.
    fix: Put `@JsonIgnore` or `@JsonBackReference` on [[{suspect}|one side of the two-way relation]], or serialize a DTO without it. Leave the limit as it is.
    blameless: true
    confirm: Look at the half-written response. The same few property names repeat in it.
    example: {message: "com.fasterxml.jackson.databind.JsonMappingException: Document nesting depth (1001) exceeds the maximum allowed (1000, from `StreamWriteConstraints.getMaxNestingDepth()`)", lead-in: shop.Feed.write}
    near-miss: {message: "com.fasterxml.jackson.core.exc.StreamConstraintsException: Document nesting depth (1001) exceeds the maximum allowed (1000, from `StreamReadConstraints.getMaxNestingDepth()`)", lead-in: shop.Feed.read}

  - id: jackson-container-cycle
    title: Jackson writes a map, list or tree that holds itself
    cause: serialization-cycle
    loop: jackson.{MapSerializer,IndexedListSerializer,CollectionSerializer,IterableSerializer,ObjectArraySerializer,ObjectNode,ArrayNode,JsonValueSerializer}.serialize*
    without: app | jackson.BeanPropertyWriter.*
    summary: Jackson writes a map, list or node that contains itself
    why: No bean is in the loop, so a container holds itself, directly or through another, or an Iterable such as a Path yields more of its own kind.
    fix: Find where the container is put into itself[[ before {caller} writes it]], and put in a copy or an id.
    alternative: {cause: deep-input, check: "Run once with `-Xss64m`: deep data then finishes, a cycle overflows again."}
    blame: [caller of jackson.*.*]
    blame-why: hands the container to Jackson
    confirm: The reference chain in the message repeats the keys of the cycle.
    example: com.fasterxml.jackson.databind.ser.std.MapSerializer.serializeFields com.fasterxml.jackson.databind.ser.std.MapSerializer.serialize
    near-miss: com.fasterxml.jackson.databind.ser.std.MapSerializer.serialize com.fasterxml.jackson.databind.ser.BeanPropertyWriter.serializeAsField com.fasterxml.jackson.databind.ser.BeanSerializer.serialize

  - id: jackson-serializer-reentry
    title: A custom Jackson serializer hands its value back
    cause: serialization-cycle
    loop: app:*.{serialize,serializeWithType}
    with:
      - jackson.{ObjectMapper,ObjectWriter,GeneratorBase,JsonGenerator,TokenBuffer,SerializerProvider,DefaultSerializerProvider,SerializationContext*}.{write*,_write*,valueToTree,convertValue,defaultSerialize*,serializeValue}
    without: app:*.{toString,hashCode}
    summary: "{blame} hands a value back to Jackson, which calls it again"
    why: Jackson picks a serializer by type. Writing the value, or an object that leads back to it, from inside its own serializer picks the same one.
    fix: In {blame}, write the fields one by one instead of passing the value or its owner to `writeObject`. To extend the default output, wrap the default serializer in a `BeanSerializerModifier`.
    variants:
      - for: Jackson 3
        frames: tools.jackson.*.*
        fix: In {blame}, write the fields one by one instead of passing the value or its owner to `writePOJO` or `writeValue`. To extend the default output, wrap the default serializer in a `ValueSerializerModifier`.
    blame: ["app:*.{serialize,serializeWithType}"]
    blame-why: passes the value back to Jackson
    confirm: Break in the serializer. The same value comes back on every call.
    example: shop.MoneyWriter.serialize com.fasterxml.jackson.databind.ser.DefaultSerializerProvider.serializeValue com.fasterxml.jackson.databind.ObjectMapper.writeValue com.fasterxml.jackson.core.base.GeneratorBase.writeObject
    near-miss: shop.Node.serialize shop.Node.children

  - id: jackson-deserializer-reentry
    title: A custom Jackson deserializer asks for its own type
    cause: serialization-cycle
    loop: app:*.deserialize
    with:
      - jackson.{ObjectMapper,ObjectReader,JsonParser,DeserializationContext}.{read*,_read*,treeToValue,convertValue}
    turns: regular
    summary: "{blame} asks Jackson for a type that Jackson reads with {class} again"
    why: The deserializer is registered for the type that it asks for. Subclasses inherit `@JsonDeserialize(using = ...)`, so asking for a subclass comes back to it too.
    fix: In {blame}, build the object from the tree's fields, or read a subclass annotated `@JsonDeserialize(using = JsonDeserializer.None.class)`. To extend the default, wrap it in a `BeanDeserializerModifier`.
    variants:
      - for: Jackson 3
        frames: tools.jackson.*.*
        fix: In {blame}, build the object from the tree's fields, or read a subclass annotated `@JsonDeserialize(using = ValueDeserializer.None.class)`. To extend the default, wrap it in a `ValueDeserializerModifier`.
    blame: ["app:*.deserialize"]
    blame-why: asks Jackson for its own type
    confirm: Even the smallest document overflows.
    example: shop.ShapeReader.deserialize com.fasterxml.jackson.databind.ObjectMapper._readValue com.fasterxml.jackson.databind.ObjectMapper.readValue com.fasterxml.jackson.databind.ObjectMapper.treeToValue
    near-miss: shop.ShapeReader.deserialize shop.ShapeReader.readGroup

  - id: jackson-deep-document
    title: Jackson reads a very deep document
    cause: deep-input
    loop: jackson.{UntypedObjectDeserializer*,BaseNodeDeserializer,JsonNodeDeserializer,BeanDeserializer,MapDeserializer,CollectionDeserializer}.{deserialize*,map*,vanillaDeserialize}
    without: app
    only: jackson.*.* | platform
    or-message: StreamReadConstraints.getMaxNestingDepth
    summary: Jackson reads a document that is nested too deeply
    why: Jackson descends once for each level of the document. A few kilobytes of brackets are enough, so this may be an attack.
    fix: Pass `StreamReadConstraints` with the `maxNestingDepth` that your data needs to `JsonFactory.builder().streamReadConstraints`, which takes Jackson 2.15 or later. Catch the `StreamConstraintsException`[[ in {caller}]] and reject the document. Raise the limit or `-Xss` only for trusted documents.
    variants:
      - for: Jackson 3
        frames: tools.jackson.*.*
        fix: Pass `StreamReadConstraints` with the `maxNestingDepth` that your data needs to `JsonFactory.builder().streamReadConstraints`. Catch the `StreamConstraintsException`[[ in {caller}]] and reject the document. Raise the limit or `-Xss` only for trusted documents.
    blame: [caller of jackson.*.*]
    blame-why: reads the document
    confirm: Save the document and count its levels. A shallow one is read without error.
    example: com.fasterxml.jackson.databind.deser.std.UntypedObjectDeserializer$Vanilla.mapArray com.fasterxml.jackson.databind.deser.std.UntypedObjectDeserializer$Vanilla.deserialize
    near-miss: shop.ShapeReader.deserialize com.fasterxml.jackson.databind.ObjectMapper.readValue com.fasterxml.jackson.databind.deser.BeanDeserializer.deserialize

  - id: jackson-type-cycle
    title: Jackson resolves a type that refers to itself
    cause: recursive-type
    loop: jackson.{TypeFactory,TypeBindings,DeserializerCache,POJOPropertiesCollector,AnnotatedClass}.{_from*,_resolve*,_create*,findType,_find*} | jackson.*.{acceptJsonFormatVisitor,depositSchemaProperty}
    without: app | springfox.*.* | io.swagger.*.*
    summary: Jackson inspects a type that refers to itself
    why: The loop walks types, not data. A schema generator that inlines every type has no end on a recursive class, and nor have older type resolvers on a bound such as `T extends Node<T>`.
    fix: Upgrade Jackson, whose older type resolvers loop on recursive generics. Otherwise put `@JsonIgnore` on the recursive property.
    variants:
      - for: a schema generator
        frames: jackson.*.{acceptJsonFormatVisitor,depositSchemaProperty}
        fix: Put `@JsonIgnore` on the recursive property, or use a schema generator that emits references.
    blame: [caller of jackson.*.*]
    blame-why: asks Jackson about the type
    confirm: It overflows with an empty object too, since no data is involved.
    example: com.fasterxml.jackson.databind.type.TypeFactory._fromVariable com.fasterxml.jackson.databind.type.TypeFactory._fromAny com.fasterxml.jackson.databind.type.TypeFactory._fromParamType
    near-miss: com.fasterxml.jackson.databind.ser.BeanPropertyWriter.serializeAsField com.fasterxml.jackson.databind.ser.BeanSerializer.serialize
