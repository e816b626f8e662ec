# What the frames of the JDK, the toolkits and the language runtimes show.
roles:
  added-by-forward: named:ApplicationHttpRequest ApplicationRequest ApplicationHttpResponse Dispatcher$ForwardAttributes Dispatcher$IncludeAttributes
  type-system: >-
    @compiler & class:type types & !class:tree expression declaration statement checker dispatcher
    | @compiler & suffix:binding | under:org.jetbrains.kotlin.types. scala.reflect.internal.tpe. scala.reflect.internal.Types org.codehaus.groovy.ast.GenericsType
      org.codehaus.groovy.ast.tools.GenericsUtils com.google.javascript.rhino.jstype. com.fasterxml.classmate. org.springframework.core.ResolvableType
      com.google.common.reflect.Type org.apache.commons.lang3.reflect.TypeUtils net.bytebuddy.description.type. kotlin.reflect.jvm.internal.impl.types.
  future: >-
    CompletableFuture*.* | under:reactor.core. io.reactivex. rx.internal. rx.observers. scala.concurrent. kotlin.coroutines. kotlinx.coroutines.
      io.smallrye.mutiny. com.google.common.util.concurrent. cats.effect. monix. com.twitter.util.Promise io.vertx.core.impl.future. & !@bystander
  lazy: >-
    is:platform & method:computeIfAbsent getOrElseUpdate getOrPut setInitialValue | kotlin.*Lazy*Impl.getValue | *.*{$lzycompute,$lzyINIT}*
    | *Suppliers$*Memoiz*.get | LocalCache$*.{loadSync,lockedGetOrLoad} | *LazyInitializer.get | LazyOptional.getValue | NotNullLazyValue*.* | LockBasedStorageManager$*.invoke
    | CachedValueBase.* | clojure.lang.Delay.* | *DoubleCheck.get | java.util.ServiceLoader*.*
  view: >-
    class:wrapper delegating delegated forwarding filtered filter unmodifiable synchronized checked mapped concat chained transformed sub view reverse
    | *{Function,Predicate,Consumer,Comparator,Comparators,Streams,StreamSpliterators,Iterator,Stream,LazyList,Sequence}{,$*}.* | *{Unmodifiable,Synchronized,Checked}*.*
  intercepts: method:invoke intercept answer around aroundInvoke handleInvocation | class:interceptor aspect advice
  stand-in: is:proxy & !*FastClass*.* & !*.*$*
  appends: >-
    method:append doAppend subAppend callAppenders & class:appender logger category | method:publish & class:handler | method:emit append write & class:appender sink

kinds:
  - id: regex-nodes
    every: Pattern$*.match*
    shape: ["!own"]
    for: {regex-depth: 8}
    says: every frame of the loop is a node of java.util.regex.Pattern

  - id: request-wrappers
    has: named:ServletRequestWrapper HttpServletRequestWrapper ServletResponseWrapper HttpServletResponseWrapper | @added-by-forward
    shape: [one-name]
    for: {dispatch-loop: 4.8, wrapper-chain: 1.1}
    family: roles
    rule: request-wrappers
    says: the loop only passes one call down through {frames}
    advice:
      dispatch-loop:
        summary: a request is wrapped hundreds of times, as a loop of forwards would wrap it
        why: Each forward or include puts one more wrapper round the request. A call through all of them fills the printed frames and hides the loop beneath.
        fix: Look for a servlet, filter or error page that forwards to a path which it is mapped to itself. The other traces of the same thread usually show it.

  - id: forward-wrappers
    has: "@added-by-forward"
    shape: [one-name]
    for: {dispatch-loop: 2.8}

  - id: logging-library
    has: "@logs"
    without: "@prints & is:own & !@logs | is:proxy"
    blame: [caller of @logs]
    for: {logging-reentry: 6}
    family: roles
    says: "{frame} is in every turn"

  - id: loggers-only
    every: "@logs"
    for: {logging-reentry: 1}
    advice:
      logging-reentry:
        summary: logging libraries hand each record back to each other
        why: A bridge sends one logging API to a second, while a binding sends the second back to the first.
        fix: "Keep one direction only: find the jars that hold {classes} and exclude the bridge or the binding."

  - id: stream-redirected
    calls: is:platform & named:PrintStream PrintWriter BufferedOutputStream StreamEncoder => is:own & method:write print println flush append
    with: ["named:PrintStream PrintWriter"]
    without: "@prints | is:proxy"
    blame: [caller of named:PrintStream PrintWriter]
    for: {logging-reentry: 4.5, exception-cycle: -4}
    family: roles
    says: "{from} writes to {frame}"
    advice:
      logging-reentry:
        summary: "{blame} writes to a stream that is redirected back to it"
        why: System.out or System.err was replaced by a stream that ends in {frame}, and what that writes goes to the same stream.
        fix: Keep the original System.out and System.err before replacing them, and let the console appender and {blame} write to those.

  - id: jdk-loader
    has: "@real-loader"
    blame: ["is:app & word:sibling siblings peer peers dependency dependencies imports required", "is:app & !@loads & !method:loadClass findClass", "@loads"]
    for: {class-loading-cycle: 6.5}
    family: roles
    says: the JDK's {frame} is in every turn

  - id: supertypes-loading
    has: is:jdk & *.defineClass*
    shape: ["!own"]
    without: is:throwable
    for: {class-loading-cycle/deep: 6}
    says: the loop holds only the JDK's defineClass and loadClass
    advice:
      deep-input:
        summary: a class has a very long line of supertypes, each loaded while the last is defined
        why: Defining a class loads its superclass and interfaces first, on the same stack.
        fix: Give the thread a larger stack (`-Xss`), or load the base classes first.

  - id: throwable-walk
    has: >-
      is:throwable & method:printEnclosedStackTrace printStackTrace getCause getMessage getLocalizedMessage fillInStackTrace getSuppressed toString
      | is:own & Throwable*.*
    blame: ["is:throwable & method:getMessage getLocalizedMessage toString"]
    for: {exception-cycle: 6.2, tostring-cycle: -3}
    family: roles
    says: "{frame} is in every turn"
    advice:
      exception-cycle:
        summary: "{methods} never gets to the end of a throwable"
        why: "The throwable leads back to itself: through its causes, its suppressed exceptions, or a message that prints the throwable."
        fix: >-
          Do not pass an exception to `initCause` or `addSuppressed` of one that it already contains, keep `toString` and `this` out of `getMessage`,
          and let {blame} skip the throwables that it has seen.
        blame-why: follows the throwable back to itself

  - id: throwable-built
    has: is:own & is:throwable & method:<init>
    blame: ["is:throwable & method:<init>"]
    for: {exception-cycle: 5}
    family: roles
    says: every turn builds a throwable in {frame}
    advice:
      exception-cycle:
        summary: building the exception {class} throws another
        why: The constructor of {class} does work that can fail, and that work reports its failure with the same exception.
        fix: In {blame}, fall back on a plain value when that work fails, or do it later, in `getMessage`.
        blame-why: does work that throws the exception again

  - id: to-string
    has: method:toString & !is:platform
    blame: ["@prints & is:app & is:direct", "@prints"]
    for: {tostring-cycle: 5.8}
    family: roles
    says: every turn passes through {frames}

  - id: platform-to-string
    has: method:toString & is:platform
    shape: ["!app"]
    for: {tostring-cycle: 5.5}
    family: roles
    says: every turn passes through {frames}

  - id: to-string-logs
    has: "@logs | class:log logger & method:log trace debug info warn warning error"
    with: [method:toString & is:own]
    for: {tostring-cycle/code: 2}
    says: "{frame} is called while the object is printed"
    advice:
      tostring-cycle:
        summary: "{blame} logs the object that it is printing"
        why: "{blame} leads to a logging call whose argument is printed with the same `toString`."
        fix: Keep {blame} to the object's own fields, or log an id instead of the object.

  - id: hash-or-equals
    has: method:hashCode equals compareTo & !is:platform
    blame: ["@compares & is:app & is:direct", "@compares"]
    for: {equality-cycle: 5}
    family: roles
    says: every turn passes through {frames}

  - id: platform-hash-or-equals
    has: method:hashCode equals compareTo & is:platform
    shape: ["!app"]
    for: {equality-cycle: 5.5}
    family: roles
    says: every turn passes through {frames}

  # An entity's own collection leads to its children, so only a mapping in both directions leads back to it.
  - id: mapped-both-ways
    has: hibernate.Persistent{Bag,Set,List,Map,SortedSet}.{toString,hashCode,equals} | eclipse.persistence.Indirect*.{toString,hashCode,equals}
    shape: ["!irregular", several-app-classes]
    for: {cyclic: 2}
    says: "{frame} holds one side of a relation that is mapped in both directions"

  - id: proxy-to-itself
    has: "@stand-in"
    shape: [handlers-only]
    without: is:app & method:toString hashCode equals
    blame: ["is:app & @intercepts", "caller of is:proxy"]
    for: {proxy-reentry: 6.6, proxy-reentry/cyclic: 0.6, proxy-reentry/code: 0.6}
    family: roles
    says: the generated {frame} is in every turn, and never reaches a method of its name

  - id: proxy-and-namesake
    has: "@stand-in"
    shape: [app, one-app-name, "!handlers-only"]
    without: is:app & method:toString hashCode equals
    blame: [caller of is:proxy]
    for: {proxy-reentry: 4.6}
    family: roles
    says: the generated {frame} is in every turn
    advice:
      proxy-reentry:
        summary: "{blame} delegates to a proxy that leads back to it"
        fix: "Check what is injected into {class}: it must get the real implementation of {method}, not a proxy of itself."
        blame-why: hands the call to the proxy

  - id: future-links
    has: "@future"
    without: method:toString hashCode equals runBlocking join blockingGet block
    for: {async-chain: 4}
    unproven: true # a future may only carry a retry, an event or a walk
    family: roles
    says: "{frame} is in every turn"

  - id: futures-only
    every: "@future"
    shape: ["!app"]
    for: {async-chain: 2}
    family: roles

  # The platform's views are given their contents when they are made, so they cannot form a ring.
  - id: platform-views
    every: "@view & !@toolkit"
    shape: ["!own"]
    without: method:toString hashCode equals | is:jdk & *Object{Input,Output}Stream*.*
    for: {wrapper-chain: 6, wrapper-chain/deep: 2.5}
    family: roles
    says: the loop only passes a call down through {frames}

  - id: lazy-value
    has: "@lazy"
    blame: ["is:app & @constructs", "callee of is:lambda", caller of @lazy]
    for: {lazy-init-reentry: 5.4}
    family: roles
    says: every turn is inside {frame}, which keeps a value only once it has been computed

  - id: toolkit-layout
    has: "@lays-out"
    with: ["@toolkit"]
    blame: ["is:app & @lays-out & !@shared", "callee of @toolkit", "@lays-out & !@shared"]
    for: {layout-feedback: 6.8, dispatch-loop: -3}
    family: roles
    says: "{frames} run inside the toolkit in every turn"

  - id: binding-computed
    calls: under:javafx.beans.binding. & method:get -> method:computeValue
    without: word:invalidate invalidated fire-value-changed-event
    blame: ["is:app & method:computeValue", "is:app"]
    for: {dependency-cycle: 5, wrapper-chain: -1}
    family: roles
    says: every turn computes a JavaFX binding from another one

  - id: toolkit-calls-back
    calls: "@toolkit => is:app | is:generated & !is:proxy & !@toolkit"
    blame: [callee of @toolkit]
    for: {listener-reentry: 2.6, dispatch-loop: -3}
    family: roles
    says: the toolkit calls back into {frame}, which calls the toolkit again

  # A library knows nothing of the application, so it can only have called it as a listener.
  - id: library-raises
    has: "@raises & !is:app"
    shape: [app]
    without: "@lays-out | @future"
    for: {listener-reentry: 4}
    family: roles
    says: "{frame} tells the application of an event in every turn"

  - id: toolkit-calls-handler
    calls: "@toolkit => is:app & @handles"
    without: "@lays-out"
    for: {listener-reentry: 1.8}
    family: roles

  # A container passes a call to each child by the same method. Only a ring of views makes that endless.
  - id: view-tree-walk
    every: "@toolkit | under:androidx.fragment."
    without: "@lays-out | @raises | class:wrapper delegate"
    shape: ["!app", "!irregular", "!long-turn"]
    for: {cyclic-data: 5.5, cyclic-data/cyclic: 0.8, layout-feedback: -3, wrong-target: -4}
    family: roles
    says: the toolkit only passes {frame} along its tree of views

  - id: game-updates
    has: "@game-updates"
    blame: ["is:app & @game-updates", "is:app & @handles"]
    for: {listener-reentry: 4.5}
    family: roles
    says: "{frame} is how the game tells a block or an entity of a change"

  # An expression's tree is walked by classes that are named after expressions. These are named after types, which seldom nest deeply.
  - id: type-system
    has: "@type-system"
    for: {recursive-type: 6.9, recursive-type/deep: -1, tostring-cycle: -2, equality-cycle: -2}
    scaled: true
    family: types
    says: "{frame} is part of a compiler's model of types"

  - id: list-recursion
    has: under:scala.collection. kotlin.collections. clojure.core$ & word:fold-right reduce-right
    for: {deep-input: 5}
    family: roles
    says: "{frame} takes a frame for each element"

  - id: library-loop
    shape: [one-library]
    says: no application method is in the loop, which is inside {library}
