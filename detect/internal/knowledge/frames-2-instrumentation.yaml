# Code that watches other code: agents, hooks, mixins and security checks.
roles:
  callback: >-
    method:toString hashCode equals compareTo compare run call get apply accept test <init> <clinit> loadClass length charAt subSequence iterator
      hasNext next size toArray entrySet getKey getValue write read flush close initialValue childValue removeEldestEntry formatTo uncaughtException
      fillInStackTrace getMessage finalize clone println print | verb:check create new charset
  calls-no-one: >-
    is:jdk & !method:transform & named:String StringBuilder AbstractStringBuilder StringBuffer Integer Long Double Math Object System File FileInputStream
      FileOutputStream RandomAccessFile WeakReference AtomicLong AtomicInteger Random Date
    | is:jdk & named:ArrayList LinkedList HashMap HashSet ConcurrentHashMap Hashtable ArrayDeque Thread ThreadLocal
      & method:<init> add get put remove size containsKey contains start currentThread set
  hook: >-
    is:mixin | is:agent | method:$jacocoInit | *.ajc$* & !*.ajc$interMethod* | sun.instrument.TransformerManager.transform
    | method:methodEnter methodExit onMethodEnter onMethodExit beforeHookedMethod afterHookedMethod replaceHookedMethod handleHookedMethod
  # A mixin that only raises an event is innocent: a listener closes the loop.
  mod-event: "*{EventBus,EventManager}.{post,fire*,callEvent} | fabricmc.*{Event,Events,Callback}.lambda$*"
  hook-by-name: >-
    is:own & class:advice hook hooks probe probes profiler tracer instrumenter instrumentation weaver spy coverage agent recorder
      & method:enter exit before after hit onEnter onExit onEntry onBefore onAfter onCall record
  # Advice that goes on into the method's own lines only surrounds a recursion that those lines make.
  original-body: is:lined & *.*{$original$,_aroundBody}* & !*.*$advice*
  security-check: >-
    is:jdk & method:checkPermission | *SecurityManager*.check* | is:jdk & *.{getSecurityManager,allowSecurityManager}
  guard: is:own & method:checkPermission checkRead checkWrite checkPackageAccess checkPropertyAccess checkConnect checkAccess checkExec checkDelete implies

kinds:
  - id: accessor-for-hook
    calls: Throwable.<init> -> !method:<init> fillInStackTrace toString getMessage getLocalizedMessage nativeFillInStackTrace
    with: [MethodAccessorGenerator*.*]
    blame: ["nearest is:own & @loads", "nearest is:own & method:loadClass findClass"]
    for: {instrumentation-reentry: 10}
    rule: throwable-hook
    advice:
      instrumentation-reentry:
        why: >-
          An agent wove a reflective hook into Throwable's constructors. On the hook's 16th call the JVM generates an accessor class for it.
          The agent's class loader throws while that class is being defined; building the exception runs the hook, which defines the class again
          and gets a ClassCircularityError; building that runs the hook, for ever.
        fix: >-
          In [[{blamed}|the agent's class loader]], ask the parent first for `java.*`, `sun.*` and, from JDK 9, `jdk.*` classes, so that loading them
          throws nothing. Or leave Throwable out of what the agent instruments.
        blame-why: the exception that it threw while the hook's accessor was being defined started the loop

  - id: throwable-calls-out
    calls: Throwable.<init> -> !Throwable.<init> & !method:fillInStackTrace toString getMessage getLocalizedMessage nativeFillInStackTrace
    blame: [callee of Throwable.<init>]
    for: {instrumentation-reentry: 10}
    rule: throwable-hook
    says: "{from} calls {frame}, which the JDK's own code never does"
    note: called by {from}, which the JDK never does
    advice:
      instrumentation-reentry:
        summary: a hook in Throwable's constructor re-enters itself
        why: >-
          An agent or a recorder wove a call into Throwable's constructors. That call creates a throwable itself, or needs a class which is
          still being loaded, and so runs again.
        fix: >-
          [[Make {blamed} return at once when its thread is already inside it (a ThreadLocal flag, cleared in finally), or leave Throwable out of what the agent
          instruments.|Load the hook's classes before Throwable is instrumented. Start without each `-javaagent` in turn to find the one at fault.]]
        blame-why: is the hook, and runs again for every throwable that it creates

  - id: jdk-calls-out
    calls: "@calls-no-one -> is:own & !@callback"
    blame: [callee of @calls-no-one]
    for: {instrumentation-reentry: 9}
    rule: woven-call
    says: "{from} calls {frame}, which the JDK's own code never does"
    note: called by {from}, which the JDK never does
    advice: &woven
      instrumentation-reentry:
        summary: "{frame}, woven into {from}, calls the code that it watches"
        fix: >-
          Leave {from} out of what {agent|the agent} instruments, or make {frame} return at once when its thread is already inside it
          (a ThreadLocal flag, cleared in finally).

  # Code that is woven in at a method's entry comes before its first line number. A jar without lines has none anywhere.
  - id: call-from-no-line
    calls: is:lineless & !is:generated ==> is:own & is:lined
    shape: ["!lineless"]
    without: "@original-body"
    blame: [callee of is:lineless]
    for: {instrumentation-reentry: 7, tostring-cycle: -4.6, equality-cycle: -4}
    family: roles
    rule: woven-call
    says: "{from} calls {frame} from no line of its source, as woven code does"
    note: called by {from} from no line of its source
    advice: *woven

  - id: hook-in-loop
    has: "@hook"
    with: ["!is:agent & !@bystander"] # else the agent only walks data of its own
    without: "@original-body | is:proxy | @mod-event"
    blame: ["@hook & is:app", "@hook", "callee of @hook"]
    for: {instrumentation-reentry: 6.5}
    family: roles
    rule: agent-frames
    says: "{frame}, which belongs to {agent|an agent}, is in every turn"
    advice: {instrumentation-reentry: {}}

  - id: rebased-method
    has: "*.*$accessor$* & !is:proxy"
    without: "@original-body"
    blame: [caller of *$auxiliary$*.*]
    for: {instrumentation-reentry: 5}
    family: roles
    rule: agent-frames
    says: "{frame} was generated by an agent"
    advice: {instrumentation-reentry: {}}

  - id: hook-names
    has: "@hook-by-name"
    without: "@original-body | is:proxy"
    blame: ["@hook-by-name"]
    for: {instrumentation-reentry: 4.6, tostring-cycle: -8, equality-cycle: -8}
    family: names
    says: "the name of {frame} suggests an agent's hook"

  - id: security-check
    has: "@security-check"
    with: [is:jdk]
    blame: ["@guard", "callee of @security-check"]
    for: {instrumentation-reentry: 8, class-loading-cycle: -2}
    rule: security-check
    says: the JDK asks {frame} in every turn
    advice:
      instrumentation-reentry:
        summary: the security check {blame} does something that is itself checked
        why: The JDK asks {blame} before a guarded action. To answer, it takes a guarded action of its own, so the JDK asks again.
        fix: Read the settings and load the classes that {blame} needs before the security manager is installed, or make it return at once when its thread is already inside it.
        blame-why: is the check that triggers itself
