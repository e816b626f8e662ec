# What the form of a loop shows, whatever its methods are called.
kinds:
  - id: one-method
    shape: [loop, one-method]
    for: {self-call: 2}
    family: shape
    says: nothing in the frames points to a more exact cause

  - id: several-methods
    shape: [loop, "!one-method"]
    for: {mutual-recursion: 2}
    family: shape
    says: nothing in the frames points to a more exact cause

  - id: turns-differ
    shape: [branches]
    for: {deep-input: 2.2, deep: 0.5, wrong-target: -3}
    family: shape
    says: the turns differ, as they do when data steers the recursion

  # A cycle would be walked in the same way each time round.
  - id: never-the-same-way
    shape: [branches, many-turns]
    for: {deep: 2.2}
    family: shape
    says: no order of calls repeats in all these turns, so the data goes on changing

  - id: walks-elements
    has: "@iterates"
    without: method:<init> toString hashCode equals
    shape: [own, "!long-turn"]
    for: {cyclic-data: 3.6, wrong-target: -3}
    family: shape
    says: each turn goes on to an element of a collection, through {frame}

  - id: several-call-sites
    shape: [many-sites]
    for: {cyclic-data: 1, wrong-target: -3}
    family: shape
    says: it calls itself from several lines, as a walk over data does

  # Compiled code runs out of stack at the call whatever comes before it, so this alone is less than plain recursion.
  - id: calls-at-once
    shape: [one-site, no-work]
    without: "@well-used"
    for: {wrong-target: 1.8}
    family: shape
    says: the method does next to nothing before it calls itself

  - id: calls-early
    shape: [one-method, direct, "!many-sites", short-body]
    for: {wrong-target: 0.8}
    family: shape

  - id: well-used-code
    every: "@well-used"
    shape: [one-name, "!irregular"]
    without: "@view | @prints | @compares"
    for: {cyclic-data: 2.3, wrong-target: -3}
    family: shape
    says: "{frame} works for everyone else, so what it was given is the likelier fault"

  - id: works-first
    shape: [one-method, long-body]
    for: {wrong-target: -2.6}
    family: shape

  # An object that compares or prints its fields would pass through other code on the way.
  - id: object-method-alone
    every: method:equals compare compareTo
    shape: [one-method, direct, one-class, "!irregular"]
    for: {wrong-target: 4, equality-cycle: -3.6}
    family: shape
    says: "{frame} calls itself with nothing in between"

  - id: overloads
    shape: [one-name, direct, "!one-method", two-methods, "!irregular"]
    has: class:base abstract default
    blame: ["!class:base abstract default"]
    for: {wrong-target: 3.9, wrapper-chain: -1}
    family: shape
    says: a method and its namesake in {frame} call each other

  - id: constructors-only
    every: "@constructs"
    shape: ["!irregular"]
    for: {constructor-cycle: 7}
    family: roles
    says: every turn passes through {frames}, and through no other code of its own

  - id: constructor-in-turn
    has: "@constructs & !is:anonymous & !@converts"
    without: method:copy clone deepCopy
    blame: ["@constructs & is:app"]
    for: {constructor-cycle: 3.1}
    scaled: true
    family: roles
    says: every turn builds a new object in {frames}

  - id: getter-builds
    calls: is:own & verb:get instance ensure shared current of obtain lookup inst -> @constructs & !is:anonymous
    without: "@iterates | word:iterator"
    blame: ["caller of is:app & method:get getInstance instance shared current", "@constructs & !*$*.*", "@constructs"]
    for: {lazy-init-reentry: 3.9}
    family: roles
    says: "{from} is asked for again while {frame}, which it called, has not returned"

  - id: composed-lambdas
    every: is:lambda & !word:flat-map
    shape: [direct, "!long-turn"]
    for: {wrapper-chain: 4}
    family: shape
    says: lambdas call each other with nothing in between, as composed functions do

  - id: chained-steps
    has: word:flat-map and-then then-compose & !is:jdk & !under:kotlin.
    shape: [direct, "!long-turn"]
    for: {async-chain: 3.4}
    family: shape
    says: "{frame} runs each step from inside the one before"

  - id: passed-along
    shape: [one-name, direct, "!one-class", "!one-method"]
    without: "@prints | @compares | method:<init>"
    for: {wrapper-chain: 1.2}
    family: shape
    says: several classes do nothing but pass one call on

  - id: last-turn-waited
    tip: >-
      is:jdk & *{Thread,TimeUnit}.sleep* | Scanner.next* | Console.readLine | *.tryLock | is:app & *.try*
      | under:java.net.Socket java.net.PlainSocketImpl sun.nio.ch. sun.net.www.protocol.http java.net.http. java.sql.DriverManager java.net.InetAddress
    shape: [own, "!long-turn", "!branches"]
    for: {retry-recursion: 3.8}
    family: tip
    says: the last turn was in {frame}, as an attempt that is made again would be

  - id: last-turn-failed
    tip: is:throwable & method:<init> & !*{StackOverflow,Linkage,NoClassDefFound,ClassNotFound}*.*
    shape: [own, "!long-turn", "!branches"]
    for: {retry-recursion: 3.3, wrong-target: -1.4}
    family: tip
    says: the last turn was building an exception, so each turn may be failing

  - id: last-turn-drew-lots
    tip: "*Random*.next* | Math.random | UUID.randomUUID"
    shape: [own, one-method]
    for: {retry-recursion: 3.8}
    family: tip
    says: the last turn drew a random value, as a search that starts again would

  - id: last-turn-read-a-class
    tip: >-
      is:jdk & Class.get{Declared*,Fields,Methods,Constructors,Generic*,Annotation*,Interfaces,TypeParameters} | is:jdk & {Field,Method}.get{*Type*,Annotation*}
      | under:sun.reflect.generics. sun.reflect.annotation. java.beans.Introspector javax.lang.model.
    shape: [own]
    without: "@converts"
    for: {recursive-type: 3.5}
    family: tip
    says: the last turn was reading a class's declaration, in {frame}

  - id: last-turn-read-a-field
    tip: is:jdk & Field.{get,getBoolean,getInt,getLong} | is:jdk & *FieldAccessor*.get*
    shape: [own]
    for: {cyclic-data: 3.8, recursive-type: -1.4}
    family: tip
    says: the last turn was reading an object's fields, in {frame}

  - id: last-turn-took-elements
    tip: >-
      is:platform & method:iterator entrySet keySet values addAll listFiles list stream toArray & !is:throwable
      | is:platform & *{Itr,Iterator}.{<init>,next,hasNext} | word:children parent get-tile-entity get-block-entity & !is:platform
    shape: [own, one-method]
    for: {cyclic-data: 3.9, wrong-target: -1.4}
    family: tip
    says: the last turn was fetching what to go on to, in {frame}

  - id: initialiser-chain
    shape: ["!loop", initialisers]
    for: {no-loop: 6}
    rule: initialiser-chain
    says: many different classes are being initialised, and none twice
    advice:
      no-loop:
        summary: a long chain of static initialisers is deeper than the stack
        why: Each class needs the next while it is initialised. The JVM initialises a class only once, so the chain is finite.
        fix: Touch the classes from the far end of the chain first, make their references lazy, or give the thread a larger stack (`-Xss`).

  - id: nothing-repeats
    shape: ["!loop", whole]
    for: {no-loop: 4}
    says: no part of the stack repeats

  - id: frames-cut
    shape: ["!loop", "!whole", frames]
    for: {no-loop: 0.5}
    family: shape
    rule: frames-cut
    says: none of the frames that are shown repeats
    advice:
      no-loop:
        summary: too few frames are shown to see the loop
        why: The top frames of an overflow are only where the stack happened to run out; the loop is further down.
        fix: "Get more of the trace: paste it until the frames repeat, or lift the limit of whatever printed it."

  - id: lowest-frame
    shape: ["!loop", "!whole", "!second-hand", several-frames]
    blame: [nearest is:app, nearest is:own]
    advice: {no-loop: {blame-why: "is the lowest frame shown, and so the likeliest to be in the loop"}}

  - id: no-frames
    shape: ["!frames"]
    for: {no-loop: 0.5}
    family: shape
    rule: frames-cut
    says: no frame follows the error
    advice:
      no-loop:
        summary: the error was printed without its frames
        why: Only the frames can show the loop.
        fix: "Get the whole trace: log the throwable itself and not only its message, or lift the limit of whatever printed it."
