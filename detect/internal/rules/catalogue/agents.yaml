version: 1
rules:
  - id: mockito-inline-jdk-class
    title: Mockito's inline hook uses a JDK class that is being mocked
    cause: instrumentation-reentry
    loop: mockito.MockMethodAdvice.{isMock,isMocked,isMockedStatic,isConstructorMock,isOverridden} | mockk.{JvmMockKProxyAdvice,BaseAdvice,JvmMockKDispatcher}.isMock
    only: mockito.*.* | mockk.*.* | bytebuddy.*.* | platform
    summary: "{library}'s inline hook uses a JDK class that it was woven into"
    why: Inline mocking weaves a check into the mocked class itself, for all its callers. The check uses Objects, maps and weak references, so mocking one of those makes it check itself.
    fix: Do not mock or spy JDK classes such as `Objects`, `ConcurrentHashMap` or `WeakReference`; use the real one, or mock an interface of your own. Later versions of {library|the library} guard more of them.
    blame: [mockito.MockMethodAdvice.is*]
    blame-why: is the woven check, and uses the mocked class
    confirm: The JDK frame that calls the hook is the mocked class. Search the tests for a mock or spy of it.
    example: java.util.concurrent.ConcurrentHashMap.get org.mockito.internal.util.concurrent.WeakConcurrentMap.get org.mockito.internal.creation.bytebuddy.MockMethodAdvice.isMock
    near-miss: shop.Prices.quote org.mockito.internal.creation.bytebuddy.MockMethodAdvice.tryInvoke org.mockito.internal.creation.bytebuddy.MockMethodAdvice.handle

  - id: jacoco-instruments-runtime
    title: JaCoCo's probes are woven into code that they need
    cause: instrumentation-reentry
    loop: "*.$jacocoInit"
    without: "*.<clinit> | java.lang.reflect.Method.invoke"
    summary: JaCoCo's probe in {class|a class} needs that same class to start
    why: Each instrumented method first calls `$jacocoInit`, which fetches the probe array from the coverage runtime. Where the runtime's own path is instrumented, fetching it calls `$jacocoInit` again.
    fix: Add {class|the class that has $jacocoInit in the loop} to JaCoCo's `excludes`, or limit `includes` to your own packages. Do not instrument classes both offline and with the agent.
    blame: [caller of *.$jacocoInit, "*.$jacocoInit"]
    blame-why: is instrumented, though the probes depend on it
    confirm: The same run passes without coverage.
    example: shop.CoverageStore.instance shop.CoverageStore.$jacocoInit
    near-miss: shop.CoverageStore.instance shop.CoverageStore.create

  - id: bytebuddy-super-call
    title: A Byte Buddy interceptor's super call lands on the intercepted method
    cause: instrumentation-reentry
    loop: "*$auxiliary$*.call"
    with:
      - "*.*$accessor$*"
      - "*.intercept*"
    without: "*.*$original$* | *$MockitoMock$*.* | *$ByteBuddy$*.* | mockito.*.* | hibernate.*.*"
    summary: an agent's call to the original method lands on the intercepted method again
    why: The agent intercepts an inherited method and calls the superclass's version. Where that is a bridge for a generic method, it calls the subclass virtually, which is intercepted again. The original body never runs.
    fix: Leave inherited methods out of what {blame|the agent} intercepts, with `isDeclaredBy(type)`, or use `Advice` instead of `MethodDelegation`.
    variants:
      - for: SkyWalking
        frames: skywalking.*.*
        fix: Upgrade the SkyWalking agent, or turn off the plugin that enhances {class|this class}.
    blame: ["*.intercept*"]
    blame-why: makes the super call
    confirm: The program runs without the agent, and no method named `$original$` is in the loop.
    example: tracer.Timing.intercept shop.Mailer.send shop.Sender.send shop.Mailer.send$accessor$aB3 shop.Mailer$auxiliary$cD4.call
    near-miss: tracer.Timing.intercept shop.Mailer.send shop.Mailer.send$original$eF5 shop.Mailer.send$original$eF5$accessor$aB3 shop.Mailer$auxiliary$cD4.call

  - id: aspectj-advises-itself
    title: AspectJ advice runs code that its pointcut matches
    cause: instrumentation-reentry
    loop: "*.ajc${before,after,afterReturning,afterThrowing}$*"
    summary: the advice in {class|an aspect} runs code that its own pointcut matches
    why: Woven advice applies to every matching join point, also those that the advice itself reaches, such as the toString of an argument that it logs.
    fix: Add `&& !cflow(adviceexecution())` to the pointcut[[ in {class}]].
    blame: ["*.ajc$*"]
    blame-why: is the advice, and reaches an advised method
    confirm: Weave with `-showWeaveInfo`, which lists each advised method.
    example: shop.Tracing.ajc$before$shop_Tracing$1$a1b2 shop.Invoice.toString java.lang.String.valueOf
    near-miss: shop.Prices.quote_aroundBody0 shop.Prices$AjcClosure1.run org.aspectj.runtime.reflect.JoinPointImpl.proceed shop.Timing.time shop.Prices.quote

  - id: mixin-reentry
    title: A mixin calls the method that it is injected into
    cause: instrumentation-reentry
    loop: "*.handler$*$*"
    without: "*{EventBus,EventManager}.{post,fire*,callEvent} | fabricmc.*{Event,Events,Callback}.lambda$*"
    turns: regular
    summary: code injected by [[the mod {suspects}|a mixin]] calls the method that it is injected into
    why: An `@Inject` handler runs on every call of its target. One that calls the target, directly or through another mod's handler, runs again.
    fix: Update or remove [[{suspects}|the mod that owns the handler]]. As its author, inject at `RETURN` and use `getReturnValue()` instead of calling the target, or return early while a `ThreadLocal` flag says that the handler is running.
    blame: ["*.handler$*$*"]
    blame-why: is the injected handler
    suspects: {frames: '\.handler\$\w+\$([\w-]+)\$'}
    confirm: "`-Dmixin.debug.export=true` writes out the merged class, in which `@MixinMerged` names the handler's mixin."
    example: net.minecraft.world.Entity.handler$zza000$nametags$name net.minecraft.world.Entity.getName
    near-miss: shop.Router.handler shop.Router.route

  - id: diagnostic-spy-reentry
    title: A diagnostic agent watches a method that its own spy calls
    cause: instrumentation-reentry
    loop: java.arthas.SpyAPI.at* | taobao.arthas.AdviceWeaver.methodOn* | ompc.greys.AdviceWeaver.methodOn* | jvm.sandbox.Spy.spyMethodOn*
    summary: "{library} watches a method that its own listener calls"
    why: A watch or trace command weaves a spy into the chosen methods. The listener behind the spy uses the JDK and evaluates your expression, so it can reach a watched method.
    fix: Remove the weaving. Then watch a narrower pattern that leaves out JDK classes and methods that the listener calls, such as `toString`.
    variants:
      - for: Arthas or greys
        frames: arthas.*.* | greys.*.*
        fix: Run `reset` to remove the weaving. Then watch a narrower pattern that leaves out JDK classes and methods that the expression calls, such as `toString`, and leave the `unsafe` option off.
    blameless: true
    confirm: The overflows begin with the command and end after reset.
    example: com.taobao.arthas.core.advisor.SpyImpl.atEnter java.arthas.SpyAPI.atEnter java.lang.String.split
    near-miss: shop.Spy.atEnter shop.Prices.quote
