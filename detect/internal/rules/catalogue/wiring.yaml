version: 1
rules:
  - id: spring-parent-definitions
    title: Bean definitions name each other as parent
    cause: dependency-cycle
    loop: springframework.AbstractBeanFactory.getMergedBeanDefinition
    only: springframework.AbstractBeanFactory.getMerged*
    summary: Spring bean definitions name each other as parent
    why: Spring merges a definition with its parent's first, and does not check that the chain of parents ends.
    fix: Follow the parent attributes of the bean definitions, and remove the one that points back. Look for a later file or an alias that redefines a parent's name.
    blameless: true
    confirm: Break in getMergedBeanDefinition. beanName cycles through the definitions at fault.
    example: org.springframework.beans.factory.support.AbstractBeanFactory.getMergedBeanDefinition org.springframework.beans.factory.support.AbstractBeanFactory.getMergedLocalBeanDefinition
    near-miss: org.springframework.beans.factory.support.AbstractBeanFactory.doGetBean org.springframework.beans.factory.support.AbstractAutowireCapableBeanFactory.createBean

  - id: spring-bean-creation
    title: Creating a Spring bean asks for that bean
    cause: dependency-cycle
    loop: springframework.{AbstractBeanFactory,AbstractAutowireCapableBeanFactory,DefaultListableBeanFactory}.{doGetBean,createBean,getTypeForFactoryBean,doGetBeanNamesForType,autowireBean}
    without: springframework.AbstractApplicationContext.refresh
    summary: creating a Spring bean asks for that bean again[[, through {blame}]]
    why: Spring detects a cycle through constructors, fields and getBean. It misses one through a FactoryBean's getObject or a look-up of a type, and a very long chain of beans can fill a small stack.
    fix: Break the cycle[[ among {suspects}]] with `@Lazy` or an `ObjectProvider` at one injection point.[[ In {blame}, look the bean up on first use, not during creation.]]
    alternative: {cause: deep-input, check: "Start once with `-Xss8m`: a long chain of different beans then finishes."}
    suspects: {messages: "Error creating bean with name '([^']+)'"}
    confirm: Log org.springframework.beans.factory at TRACE. The bean names that repeat are the cycle.
    example: org.springframework.beans.factory.support.AbstractBeanFactory.doGetBean org.springframework.beans.factory.support.AbstractBeanFactory.getBean shop.MailerFactory.getObject org.springframework.beans.factory.support.FactoryBeanRegistrySupport.getObjectFromFactoryBean
    near-miss: shop.Mailer.<init> shop.Users.<init>

  - id: spring-context-in-bean
    title: A bean starts the context that creates it
    cause: dependency-cycle
    loop: springframework.AbstractApplicationContext.refresh
    with:
      - app
    without: springframework.SimpleApplicationEventMulticaster.*
    summary: "{blame} starts a new Spring context, which creates it again"
    why: Each new context creates all its beans anew, including the one whose constructor, field or init method starts a context.
    fix: Remove the new context or `SpringApplication.run` from {blame}, and have Spring inject the beans or the `ApplicationContext` that it needs.
    blame: [caller of springframework.AbstractApplicationContext.refresh]
    blame-why: starts another context
    confirm: The log shows the context starting again and again.
    example: org.springframework.context.support.AbstractApplicationContext.refresh org.springframework.context.support.ClassPathXmlApplicationContext.<init> shop.Mailer.<init> org.springframework.beans.BeanUtils.instantiateClass
    near-miss: shop.Cache.refresh shop.Cache.load

  - id: injector-cycle
    title: Injected objects need each other
    cause: dependency-cycle
    loop: koin.{Scope,InstanceFactory,SingleInstanceFactory,FactoryInstanceFactory}.{get,create,resolve*} | dagger.DoubleCheck.get* | google.inject.{ConstructorInjector,InternalProviderInstanceBindingImpl$*,ProviderInternalFactory,InjectorImpl$*}.{construct,get,circularGet,provision} | hk2.{ServiceLocatorImpl,ClazzCreator,InjectionManager}.{getService,create,inject} | jboss.weld.BeanManagerImpl.getReference | picocontainer.*.getComponentInstance
    without: "*.{toString,hashCode}"
    summary: "{library} builds objects that need each other[[, through {blame}]]"
    why: To build an object the injector first builds what it needs. A provider that is called during construction, or a binding of a type to itself, hides the cycle from the injector's own checks.
    fix: Inject a `Provider` on one side and call it only after construction, or move what both need into a third class.[[ Check that {blame} does not ask for the type that it provides.]]
    variants:
      - for: Koin
        frames: koin.*.*
        why: To build an object Koin first builds what it needs, and does not check for cycles.
        fix: Pass `inject()` instead of `get()` on one side and read the `Lazy` only after construction, or move what both need into a third class.[[ Check that {blame} does not ask for the type that it provides.]]
    confirm: The factories, providers and constructors in the loop name the types of the cycle.
    example: dagger.internal.DoubleCheck.get shop.Mailer.<init> shop.Mailer_Factory.get dagger.internal.DoubleCheck.get shop.Users_Factory.get
    near-miss: shop.Mailer.<init> shop.Users.<init>

  - id: lazy-value-needs-itself
    title: A lazy value needs itself
    cause: lazy-init-reentry
    loop: kotlin.{SynchronizedLazyImpl,UnsafeLazyImpl,SafePublicationLazyImpl}.getValue | app:*.*$lzy{compute,INIT*} | google.common.Suppliers$*MemoizingSupplier.get
    with:
      - app
    without: app:*.{<init>,toString,hashCode}
    turns: regular
    summary: a lazy value in {classes} is needed to compute itself
    why: A lazy value counts as unset until its initialiser returns. Reading it from there, directly or through another lazy value, starts the initialiser again.
    fix: Follow the initialiser from {blame} to where it reads the value, and pass in what it needs or defer that read.
    alternative: {cause: mutual-recursion, check: "Compare the receivers in a debugger: a cycle of lazy values comes back to the same object."}
    confirm: The getters in the loop name the values of the cycle.
    example: kotlin.SynchronizedLazyImpl.getValue shop.Bill.getNet shop.Bill$tax$2.invoke kotlin.SynchronizedLazyImpl.getValue shop.Bill.getTax shop.Bill$net$2.invoke
    near-miss: shop.Bill.getNet shop.Bill.getTax

  - id: placeholder-cycle
    title: Placeholders expand to each other
    cause: dependency-cycle
    loop: springframework.{PropertyPlaceholderHelper,PlaceholderParser*,PropertyPlaceholderConfigurer}.{parseStringValue,resolve*} | commons.{StrSubstitutor,StringSubstitutor,ConfigurationInterpolator}.{substitute,interpolate} | apache.log4j.OptionConverter.substVars | plexus.StringSearchInterpolator.interpolate | smallrye.ExpressionConfigSourceInterceptor*.*
    summary: "{library} expands a `${...}` placeholder whose value leads back to it"
    why: A property's value names the property itself, or another that names it. Where the library checks for this, it sees one expansion only, and misses a cycle through a second resolver or property source.
    fix: Find the property that is defined by its own name, as in `port=${port}`, and give the outer setting a different name or a literal value.
    confirm: Break in the loop. The name being resolved cycles through the properties at fault.
    example: org.springframework.util.PropertyPlaceholderHelper.parseStringValue org.springframework.util.PropertyPlaceholderHelper.replacePlaceholders org.springframework.core.env.PropertySourcesPropertyResolver.getProperty
    near-miss: shop.Text.substitute

  - id: openapi-model-cycle
    title: An OpenAPI generator describes classes that refer to each other
    cause: recursive-type
    loop: swagger.{ModelResolver,ModelConverterContextImpl}.resolve* | springfox.{ModelAttributeParameterExpander,*ModelDependencyProvider,*ModelProvider,*ModelSpecificationProvider}.* | springdoc.MethodParameterPojoExtractor.*
    summary: "{library} unfolds model classes that refer to each other"
    why: The generator describes each property's type in turn. A generic type that grows at each step has no end, and nor has a class that leads back to itself where it is inlined.
    fix: Hide the property that leads back with `@Schema(hidden = true)` or `@JsonIgnore`, or replace it with an id.
    variants:
      - for: Springfox
        frames: springfox.*.*
        fix: Hide the property that leads back with `@ApiModelProperty(hidden = true)`, or replace it with an id. For query parameters, use a flat class.
      - for: springdoc
        frames: springdoc.MethodParameterPojoExtractor.*
        fix: Take the class as a `@RequestBody`, or use a flat class for the query parameters.
    alternative: {cause: serialization-cycle, check: "It is the classes, not the data, if it overflows while the API description is built, before any request is served."}
    confirm: Limit the scanned controllers until the description builds. The last one removed uses the class.
    example: io.swagger.v3.core.jackson.ModelResolver.resolve io.swagger.v3.core.converter.ModelConverterContextImpl.resolve
    near-miss: shop.ModelResolver.resolve

  - id: schema-reference-cycle
    title: Schemas refer to each other
    cause: dependency-cycle
    loop: swagger.{ResolverFully,ExternalRefProcessor,*Processor,ExampleBuilder,OpenAPIDereferencer*}.{resolve*,process*,from*} | openapitools.codegen.*.* | swagger.codegen.*.* | networknt.{RefValidator,JsonSchemaRef}.* | everit.ReferenceSchema.* | jsonschema2pojo.SchemaRule.apply | avro.Schema*.{toJson,validate}
    summary: a schema tool follows `$ref` links that lead back to the same schema
    why: A schema includes itself through `$ref`, most often by allOf in a child and oneOf in its parent, and the tool expands references without remembering them.
    fix: Remove one direction of the reference, for example by moving the shared properties into a base schema that lists no children.
    variants:
      - for: Swagger's parser
        frames: swagger.ResolverFully.*
        fix: Leave `resolveFully` off, or remove one direction of the reference, for example by moving the shared properties into a base schema that lists no children.
    confirm: Delete schemas from a copy of the document until it passes.
    example: io.swagger.v3.parser.util.ResolverFully.resolveSchema
    near-miss: shop.Schemas.walk

  - id: tomcat-class-hierarchy
    title: Tomcat's annotation scan finds a circular class hierarchy
    cause: dependency-cycle
    loop: catalina.ContextConfig.{populateSCIsForCacheEntry,populateJavaClassCache}
    or-message: Unable to complete the scan for annotations
    summary: Tomcat's annotation scan meets classes that extend each other
    why: Two versions of one library are in the application. A extends B in one and B extends A in the other, and the scan mixes them. Bouncy Castle and dom4j are known for it.
    fix: Remove the second version of the jar[[ that holds {suspects}]] from `WEB-INF/lib`. As a stopgap, list it in `tomcat.util.scan.StandardJarScanFilter.jarsToSkip`. A larger stack does not help.
    blameless: true
    suspects: {messages: '\[([\w.$]+)->([\w.$]+)'}
    confirm: Current Tomcats print the class hierarchy in the message. Search the jars for those classes.
    example: org.apache.catalina.startup.ContextConfig.populateSCIsForCacheEntry
    near-miss: shop.ContextConfig.populate

  - id: gradle-provider-cycle
    title: A Gradle property or configuration is defined by itself
    cause: dependency-cycle
    loop: gradle.{AbstractProperty,DefaultProperty,TransformBackedProvider,AbstractMinimalProvider,DefaultConfiguration,CompositeFileCollection,DefaultConfigurableFileCollection}.{calculate*,getProducer,visit*,getAll*,getHierarchy,initAll*}
    summary: a Gradle property, file collection or configuration is defined in terms of itself
    why: These values are lazy. Setting one to something derived from it stores the formula, not the value, so reading it reads it again.
    fix: Read the old value at once with `get()` or `files` before you set the new one, or append with `add` or `from`. Do not make a configuration depend on its own files.
    blameless: true
    confirm: Look in the build script for a value that stands on both sides of a `set` or `setFrom`. For a property, Gradle 9 reports "Circular evaluation detected" in place of the overflow.
    example: org.gradle.api.internal.provider.AbstractProperty.calculateOwnValue org.gradle.api.internal.provider.TransformBackedProvider.calculateOwnValue
    near-miss: shop.Bill.calculateValue

  - id: plugin-loaders-delegate
    title: Plugin class loaders ask each other
    cause: class-loading-cycle
    loop: plexus.ClassRealm.loadClassFromImport | felix.BundleWiringImpl.{searchImports,searchDynamicImports,tryImplicitBootDelegation} | eclipse.osgi.{BundleLoader,PolicyHandler,ContextFinder}.{findClass*,doBuddyClassLoading,loadClass}
    without: "*.defineClass* | app:*.<clinit>"
    summary: plugin class loaders ask each other for a class that none of them has
    why: Each loader asks those that it imports from. Where two import a package from each other, a name that neither has goes round for ever.
    fix: Remove one direction of the dependency or import between the plugins, and move shared classes into a third. Add the class that is missing.
    confirm: Break in loadClass. The name stays the same while the loader alternates.
    example: org.codehaus.plexus.classworlds.realm.ClassRealm.loadClass org.codehaus.plexus.classworlds.realm.ClassRealm.loadClassFromImport
    near-miss: java.lang.ClassLoader.defineClass org.codehaus.plexus.classworlds.realm.ClassRealm.loadClass org.codehaus.plexus.classworlds.realm.ClassRealm.loadClassFromImport
