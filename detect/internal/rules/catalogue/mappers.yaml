version: 1
rules:
  - id: mapstruct-cycle
    title: A generated mapper follows a two-way relation
    cause: serialization-cycle
    loop: app:*{Mapper,Converter,Convert}Impl*.{*To*,to*,map*,from*,as*,convert*}
    only: app:*{Mapper,Converter,Convert}*.* | platform
    turns: regular
    summary: "{classes} maps both sides of a two-way relation"
    why: A mapper such as MapStruct generates converts every property that has a counterpart. Mapping the parent maps its children, and mapping a child maps its parent again.
    fix: Leave the back-reference out of [[one of {methods}|the mapping]], or map only its id. Where MapStruct generates the class, write `@Mapping(target = "...", ignore = true)` on the child's mapper method, or pass a `@Context` that remembers mapped objects.
    blame: [app]
    blame-why: maps the other side of the relation
    confirm: Open the generated class at the lines in the loop. Each maps one property of the cycle.
    example: shop.InvoiceMapperImpl.toDto shop.InvoiceMapperImpl.lineToLineDto shop.InvoiceMapperImpl.lineListToLineDtoList
    near-miss: shop.InvoiceMapperImpl.toDto shop.InvoiceService.load shop.InvoiceService.refresh

  - id: bean-mapper-cycle
    title: A reflective mapper follows a two-way relation
    cause: serialization-cycle
    loop: modelmapper.{MappingEngineImpl,ImplicitMappingBuilder,ExplicitMappingBuilder}.* | dozer.MappingProcessor.map* | dozermapper.MappingProcessor.map* | orika.{MapperFacadeImpl,Orika_*}.map* | hutool.{BeanCopier,BeanConverter}.{copy,convertInternal}
    without: app:*.{toString,hashCode,equals}
    summary: "{library} maps objects that lead back to each other"
    why: The mapper converts every property that has a counterpart. It comes back to the first object through a back-reference, or through a converter that asks for its own pair of types.
    fix: Drop the back-reference from the target class, or leave it out of the mapping. In a converter, set the fields instead of calling the mapper for the same types.
    variants:
      - for: ModelMapper
        frames: modelmapper.*.*
        fix: Drop the back-reference from the target class, or leave it out with `skip`. In a converter, set the fields instead of calling the mapper for the same types.
      - for: Dozer
        frames: dozer.*.* | dozermapper.*.*
        fix: Drop the back-reference from the target class, or leave it out with `field-exclude`. In a converter, set the fields instead of calling the mapper for the same types.
      - for: Orika
        frames: orika.*.*
        fix: Drop the back-reference from the target class, or leave it out with `exclude`. In a converter, set the fields instead of calling the mapper for the same types.
    blame: [caller of *.*]
    blame-why: starts the mapping
    confirm: Remove the back-reference from the DTO. The overflow goes away.
    example: org.modelmapper.internal.MappingEngineImpl.map org.modelmapper.internal.MappingEngineImpl.propertyMap org.modelmapper.internal.MappingEngineImpl.typeMap
    near-miss: shop.Invoice.hashCode shop.Line.hashCode
