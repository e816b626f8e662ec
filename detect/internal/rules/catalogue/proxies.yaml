version: 1
rules:
  - id: spring-authentication-manager
    title: Spring Security's AuthenticationManager delegates to itself
    cause: proxy-reentry
    loop: springframework.security.{WebSecurityConfigurerAdapter$AuthenticationManagerDelegator,AuthenticationConfiguration$AuthenticationManagerDelegator,ProviderManager}.authenticate | $Proxy*.authenticate
    with:
      - springframework.*.*
    without: app
    summary: the AuthenticationManager bean is its own parent or delegate
    why: With no provider or UserDetailsService of its own, Spring Security falls back to the AuthenticationManager bean. Where that bean is the one that it is building, every login, or every failed one, is passed to itself.
    fix: Build the bean from a provider, as `new ProviderManager(daoAuthenticationProvider)`, and have exactly one `UserDetailsService` bean.
    variants:
      - for: WebSecurityConfigurerAdapter
        frames: springframework.security.WebSecurityConfigurerAdapter*.*
        fix: Override `authenticationManagerBean`, not `authenticationManager`, and set the users in `configure(AuthenticationManagerBuilder)`.
    blameless: true
    confirm: Break in authenticate. The target of the proxy, or the parent of the ProviderManager, is the object itself.
    example: java.lang.reflect.Method.invoke org.springframework.aop.support.AopUtils.invokeJoinpointUsingReflection org.springframework.aop.framework.JdkDynamicAopProxy.invoke jdk.proxy2.$Proxy99.authenticate
    near-miss: java.lang.reflect.Method.invoke org.springframework.aop.framework.JdkDynamicAopProxy.invoke jdk.proxy2.$Proxy99.findAll

  - id: spring-provider-calls-manager
    title: An AuthenticationProvider calls the manager that called it
    cause: proxy-reentry
    loop: springframework.security.ProviderManager.authenticate
    with:
      - app:*.{authenticate,loadUserByUsername}
    summary: "{blame} calls the AuthenticationManager that called it"
    why: The manager asks each provider in turn, and a provider asks the UserDetailsService. Calling the manager from either starts the same login again.
    fix: In {blame}, load the user and check the password directly. Call the manager only from the controller or filter.
    blame: ["app:*.{authenticate,loadUserByUsername}"]
    blame-why: calls the manager again
    confirm: The manager injected into the class is the one that lists it as a provider.
    example: org.springframework.security.authentication.ProviderManager.authenticate shop.TokenProvider.authenticate
    near-miss: shop.CachingLogin.authenticate shop.TokenLogin.authenticate

  - id: spring-user-details-delegator
    title: Spring Security's UserDetailsService delegates to itself
    cause: proxy-reentry
    loop: springframework.security.WebSecurityConfigurerAdapter$UserDetailsServiceDelegator.loadUserByUsername
    without: app
    summary: the UserDetailsService that Spring Security exposes delegates to itself
    why: userDetailsServiceBean returns a delegator to whatever the builder was given. Giving the builder that delegator closes the circle.
    fix: Pass your own `UserDetailsService` to `auth.userDetailsService`, not the result of `userDetailsService()` or `userDetailsServiceBean()`.
    blameless: true
    confirm: No implementation of yours is in the loop.
    example: org.springframework.security.config.annotation.web.configuration.WebSecurityConfigurerAdapter$UserDetailsServiceDelegator.loadUserByUsername
    near-miss: shop.Accounts.loadUserByUsername

  - id: spring-proxy-targets-itself
    title: A Spring proxy has itself as its target
    cause: proxy-reentry
    loop: springframework.{JdkDynamicAopProxy,CglibAopProxy$*}.{invoke,intercept}
    only: springframework.aop.*.* | springframework.cglib.*.* | springframework.transaction.*.* | springframework.dao.*.* | $Proxy*.* | *$$*CGLIB$$*.* | platform
    summary: a Spring proxy passes [[{suspect}|each call]] on to itself
    why: The call goes from the proxy to its target without reaching any real method. A lazy or scoped proxy looks its target up by type, and finds itself where it is the only or the primary bean of that type.
    fix: Define the real bean behind the interface[[ that declares {suspect}]], and select it with `@Qualifier` or `@Primary`. Do not return an injected `@Lazy` or scoped proxy from a `@Bean` method of the same type.
    blameless: true
    suspects: {frames: '(?:\$Proxy\d+|CGLIB\$\$\w+)\.(\w+)$'}
    confirm: In a debugger, `((Advised) bean).getTargetSource().getTarget()` returns the proxy.
    example: java.lang.reflect.Method.invoke org.springframework.aop.support.AopUtils.invokeJoinpointUsingReflection org.springframework.aop.framework.JdkDynamicAopProxy.invoke com.sun.proxy.$Proxy12.readToken
    near-miss: shop.Prices.quote java.lang.reflect.Method.invoke org.springframework.aop.framework.JdkDynamicAopProxy.invoke com.sun.proxy.$Proxy12.quote shop.Offers.best

  - id: spring-advice-reentry
    title: Spring advice calls a method that it advises
    cause: proxy-reentry
    loop: springframework.AbstractAspectJAdvice.invokeAdviceMethod*
    with:
      - app
    without: springframework.MethodInvocationProceedingJoinPoint.proceed
    summary: "{blame} advises a call, and calls a bean that its own pointcut matches"
    why: The advice calls another bean through its proxy. The pointcut covers that bean too, so the advice runs again before it has returned.
    fix: Narrow the pointcut of {blame} so that it leaves out the beans that it calls, for example with `&& !within(...)`.
    blame: [callee of springframework.AbstractAspectJAdvice.invokeAdviceMethod*]
    blame-why: calls an advised bean
    confirm: The proxy frame above the advice names the bean to leave out.
    example: org.springframework.aop.framework.CglibAopProxy$DynamicAdvisedInterceptor.intercept shop.AuditTrail$$SpringCGLIB$$0.record shop.Auditing.audit java.lang.reflect.Method.invoke org.springframework.aop.aspectj.AbstractAspectJAdvice.invokeAdviceMethod
    near-miss: shop.Prices.quote org.springframework.aop.aspectj.MethodInvocationProceedingJoinPoint.proceed shop.Timing.time org.springframework.aop.aspectj.AbstractAspectJAdvice.invokeAdviceMethod shop.Prices$$SpringCGLIB$$0.quote

  - id: spring-repository-fragment
    title: A custom repository fragment calls its own repository
    cause: proxy-reentry
    loop: springframework.data.{RepositoryComposition*,RepositoryFactorySupport$ImplementationMethodExecutionInterceptor}.invoke
    with:
      - app:*Impl.*
    only: springframework.*.* | $Proxy*.* | *$$*CGLIB$$*.* | platform
    summary: "{blame} calls the repository, which routes the call back to it"
    why: Spring Data takes a class named after the repository with Impl at the end for a custom fragment, and prefers its methods to the built-in ones. Injecting the repository into it and calling the same method comes back.
    fix: Rename {class} so that it is no fragment, to a name ending in Service for example, or use the `EntityManager` in it.
    blame: ["app:*Impl.*"]
    blame-why: calls the method that it implements
    confirm: The proxy frame and the fragment's frame have the same method name.
    example: shop.UserRepositoryImpl.findAll org.springframework.data.repository.core.support.RepositoryComposition.invoke org.springframework.aop.framework.JdkDynamicAopProxy.invoke jdk.proxy2.$Proxy80.findAll
    near-miss: shop.UserServiceImpl.findAll org.springframework.aop.framework.JdkDynamicAopProxy.invoke jdk.proxy2.$Proxy80.findAll

  - id: jdk-proxy-handler
    title: An InvocationHandler calls its own proxy
    cause: proxy-reentry
    loop: $Proxy*.*
    only: app:*.{invoke,lambda$*} | platform
    calls:
      - $Proxy*.* -> app:*.{invoke,lambda$*}
    summary: "{blame} calls the proxy that it serves"
    why: Every call on a proxy goes to its handler, toString, hashCode and equals included. The handler invokes the method on the proxy argument, prints it, or has a target that is the proxy again.
    fix: In {blame}, invoke the method on the real object and leave the proxy argument alone. Check that the target is not itself this proxy, and answer `toString`, `hashCode` and `equals` in the handler.
    blame: ["app:*.{invoke,lambda$*}"]
    blame-why: calls the proxy instead of the real object
    confirm: No method of the real object is in the loop.
    example: java.lang.reflect.Method.invoke shop.Timing.invoke jdk.proxy1.$Proxy0.quote
    near-miss: shop.Prices.quote java.lang.reflect.Method.invoke shop.Timing.invoke jdk.proxy1.$Proxy0.quote

  - id: cglib-invoke-on-proxy
    title: A cglib interceptor invokes the proxy instead of the superclass
    cause: proxy-reentry
    loop: "*$$EnhancerBy*.*"
    without: cglib.MethodProxy.invokeSuper
    only: cglib.*.* | *$$FastClassBy*.* | app:*.{intercept,lambda$*} | platform
    calls:
      - "*$$EnhancerBy*.* -> app:*.{intercept,lambda$*}"
    summary: "{blame} calls the intercepted method on the proxy again"
    why: The object given to an interceptor is the proxy. MethodProxy.invoke and Method.invoke call it virtually, which is intercepted again.
    fix: In {blame}, call `methodProxy.invokeSuper(proxy, args)`, or invoke the method on a separate target. Do not print the proxy there.
    blame: ["app:*.{intercept,lambda$*}"]
    blame-why: calls the proxy
    confirm: The real method's body is not in the loop.
    example: net.sf.cglib.proxy.MethodProxy.invoke shop.Timing.intercept shop.Prices$$EnhancerByCGLIB$$1a2b.quote shop.Prices$$FastClassByCGLIB$$3c4d.invoke
    near-miss: shop.Prices.quote net.sf.cglib.proxy.MethodProxy.invokeSuper shop.Timing.intercept shop.Prices$$EnhancerByCGLIB$$1a2b.quote

  - id: mockito-answer
    title: A Mockito answer calls the method that it stubs
    cause: proxy-reentry
    loop: mockito.StubbedInvocationMatcher.answer
    with:
      - app
    without: mockito.*.callRealMethod
    summary: the answer in {blame} calls the stubbed method of its own mock
    why: A call on a mock from inside its answer matches the same stubbing and runs the answer again.
    fix: In {blame}, compute the value without the mock, or use `invocation.callRealMethod()` on a spy. Otherwise narrow the argument matchers so that the inner call does not match.
    blame: [callee of mockito.StubbedInvocationMatcher.answer]
    blame-why: calls the mock that it answers for
    confirm: The frame that the answer calls is the stubbed method.
    example: org.mockito.internal.handler.MockHandlerImpl.handle shop.Prices$MockitoMock$12.price shop.PricesTest.lambda$rounds$0 org.mockito.internal.stubbing.StubbedInvocationMatcher.answer
    near-miss: org.mockito.internal.handler.MockHandlerImpl.handle shop.Prices$MockitoMock$12.price shop.Prices.price org.mockito.internal.invocation.InterceptedInvocation.callRealMethod org.mockito.internal.stubbing.StubbedInvocationMatcher.answer

  - id: cdi-proxy-targets-itself
    title: A CDI producer returns the proxy that it produces for
    cause: proxy-reentry
    loop: "*{$Proxy$_$$_WeldClientProxy,_ClientProxy,$$OwbNormalScopeProxy*}.*"
    only: jboss.weld.*.* | quarkus.arc.*.* | webbeans.*.* | platform
    summary: the CDI proxy[[ of {suspect}]] has itself as its instance
    why: A client proxy forwards to the current instance of its bean. A producer that returns an injected bean of its own type makes the proxy that instance.
    fix: Create the object in the producer[[ of {suspect}]], or inject the other bean with a different qualifier.
    blameless: true
    suspects: {frames: '(\w+?)(?:\$\d+)?(?:\$Proxy\$|_ClientProxy|\$\$Owb)'}
    confirm: No real method is in the loop.
    example: shop.Prices$Proxy$_$$_WeldClientProxy.quote
    near-miss: shop.Prices$Proxy$_$$_WeldClientProxy.quote shop.Prices.quote

  - id: spring-filter-proxy
    title: A DelegatingFilterProxy delegates to itself
    cause: proxy-reentry
    loop: springframework.DelegatingFilterProxy.*
    only: springframework.GenericFilterBean.*
    summary: a DelegatingFilterProxy has itself as its target bean
    why: The proxy looks its filter up by bean name. Declared as a bean under that same name, it finds itself.
    fix: Give the proxy's bean another name than its target, or register the real filter directly with a `FilterRegistrationBean`.
    blameless: true
    confirm: No filter chain is in the loop.
    example: org.springframework.web.filter.DelegatingFilterProxy.invokeDelegate org.springframework.web.filter.DelegatingFilterProxy.doFilter
    near-miss: org.springframework.web.filter.DelegatingFilterProxy.doFilter org.apache.catalina.core.ApplicationDispatcher.forward shop.Front.doGet
