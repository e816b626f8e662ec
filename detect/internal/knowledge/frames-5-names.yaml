# What the application's own names suggest. Names can mislead, so all of these together never make a verdict certain.
roles:
  retries: >-
    word:retry retries retrying reconnect attempt backoff back-off again relogin reauthenticate resend resubmit recover failover follow-redirect follow-redirects refresh-token
      & !@accessor | class:retry retrying backoff & !@accessor
  errs: >-
    word:error errors exception exceptions failure throwable fault cause causes crash uncaught suppressed stack-trace & !verb:is has
    | class:throwable throwables exception exceptions failures errors & !is:throwable & !@accessor | class:error & verb:unwrap
  sends-on: verb:forward reroute redirect redispatch route navigate | word:dispatch-command execute-command perform-command send-redirect
  converts: >-
    word:serialize deserialize serialise deserialise marshal unmarshal marshall json xml dto yaml bson x-content nbt deep-copy deep-clone
      to-map to-model to-document to-response to-domain to-entity from-entity to-proto write-object read-object write-external to-parcel
      write-value to-vo to-bean & !verb:parse get fetch
    | verb:clone duplicate | class:serializer deserializer marshaller unmarshaller cloner dto & !@accessor
    | suffix:mapper converter & verb:to from map convert
  depends: >-
    verb:inject autowire interpolate provide | verb:instantiate & !@types & !class:templates | word:dependency dependencies deps prerequisite prerequisites placeholder placeholders depends
      bean beans resolve-ref resolve-reference resolve-references resolve-bundle resolve-module resolve-property resolve-variable resolve-variables
    | class:injector placeholder interpolator substitutor prereq
  algorithm: >-
    word:dfs quicksort quick-sort backtrack postorder preorder inorder sum strong-connect | class:strongly tarjan | class:quick & word:sort partition | word:topological | verb:insert put & class:tree trie bst
  arithmetic: word:gcd pow power sqrt ackermann collatz bisect sort solve factorial fib fibonacci flood | package:math
  linked: >-
    word:parent parents ancestor ancestors child children descendants root owner hierarchy recursive recursively recurse neighbors neighbours nearby
      connected adjacent vertices edges graph network tree subtree members recipes recipe depth inherited inheritable inherits superclass super extending upstream downstream enclosing
      expand include includes nested flatten full-path absolute-path full-name qualified-name get-permissions get-roles get-groups has-role has-permission size-of get-default get-defaults energy capability redstone & !verb:set add on
    | word:directory directories dir folder folders files & verb:scan list delete walk copy search find collect size | class:cable pipe conduit wire multiblock
  listens: class:listener listeners observer watcher subscriber & !@accessor

kinds:
  # Three roles in the order of an observer's round trip are the form of the loop, and no longer one name.
  - id: round-trip
    calls: "@raises => @handles"
    with: ["verb:set update put add remove"]
    blame: ["is:app & @handles"]
    for: {listener-reentry: 4.2}
    family: roles
    says: "{from} tells {frame} of a change, and that leads to the next change"

  - id: raises-event
    has: "@raises"
    blame: ["is:app & @handles", "callee of @raises"]
    for: {listener-reentry: 2.6}
    family: names
    says: &named "{frame} has a name that is typical of this, though names can mislead"

  - id: handles-event
    has: "@handles | @listens"
    shape: ["!one-name"]
    without: "@compiler"
    blame: ["is:app & @handles", "@handles"]
    for: {listener-reentry: 3.6}
    family: names
    says: *named

  - id: setter-and-update
    has: verb:update refresh sync apply recompute recalculate & is:own
    with: [verb:set & is:own]
    for: {listener-reentry: 2.3}
    family: names
    says: *named

  - id: slip-names
    every: >-
      @accessor | verb:on close dispose destroy release start stop init save put add remove removed added delete create new find send show hide open
        update parse register load clear reset cancel flush log run execute write print draw apply check validate handle process build make fetch read
        insert render initialize unregister enable disable connect disconnect request post notify invoke call dispatch to as with of from launch play
        pause resume finish dismiss attach detach bind unbind refresh submit store contains can should use configure copy clone paint
    shape: [one-method, direct, "!many-sites"]
    without: "@algorithm | @arithmetic | @linked | @types"
    for: {wrong-target: 0.9}
    family: names
    says: "the name of {frame} suggests a method that passes its work on"

  - id: lifecycle-alone
    every: verb:on close dispose destroy finalize | verb:set is | verb:get & !method:get
    shape: [one-method, direct, "!many-sites", small]
    without: "@algorithm | @arithmetic | @linked | @types"
    for: {wrong-target: 0.9}
    family: names
    says: "{frame} is an accessor or a callback, which seldom means to recurse"

  - id: retry-names
    has: "@retries"
    blame: ["@retries"]
    for: {retry-recursion: 4.4}
    scaled: true
    family: names
    says: *named

  - id: attempt-names
    has: >-
      verb:poll prompt ask await wait connect acquire login authenticate reopen download upload
      | word:until token timeout unauthorized rate-limit random input ensure-connected & !@accessor
      | suffix:client connector downloader poller & verb:open fetch request execute send call
    for: {retry-recursion: 2.7}
    scaled: true
    family: names
    says: *named

  - id: outcome-starts-again
    has: verb:on handle & word:status response timeout close closed disconnect disconnected lost unauthorized failed setup-finished
    with: [verb:open connect send request fetch execute call login load]
    for: {retry-recursion: 3.6}
    family: names
    says: "{frame} hears how an attempt ended, and the next one starts from there"

  - id: failure-starts-again
    has: "@errs & verb:on handle"
    with: [verb:connect request fetch execute reload load play query login perform & is:own]
    for: {retry-recursion: 4}
    family: names
    says: "{frame} hears that an attempt failed, and the next one starts from there"

  - id: error-names
    has: "@errs"
    blame: ["@errs"]
    for: {exception-cycle: 3.8}
    family: names
    says: *named

  - id: cause-walk-names
    has: word:cause causes root-cause unwrap stack-trace & @errs | @errs & class:throwable throwables exception exceptions failures
    shape: [one-method]
    for: {exception-cycle: 0.4, exception-cycle/cyclic: 0.5}
    family: names
    advice:
      exception-cycle:
        summary: "{blame} follows a chain of causes that has no end"
        why: An exception is among its own causes, so a walk down `getCause` never reaches null.
        fix: In {blame}, walk the causes in a loop, and stop at one that has been seen already.
        blame-why: walks the causes

  - id: logger-names
    has: "method:log trace debug info warn warning error severe fine fatal d e i w write & suffix:log logger logs logging | @appends & is:own"
    without: "@prints | is:proxy"
    blame: ["caller of method:log trace debug info warn warning error severe"]
    for: {logging-reentry: 4.2}
    family: names
    says: *named

  - id: loader-names
    has: "@loads & is:own"
    blame: ["word:sibling siblings peer peers dependency dependencies imports required", "@loads"]
    for: {class-loading-cycle: 4.6}
    family: names
    says: *named

  - id: printer-names
    has: "@prints & !method:toString"
    for: {tostring-cycle: 3.6}
    family: names
    says: *named

  - id: comparer-names
    has: "@compares & !method:hashCode equals compareTo"
    for: {equality-cycle: 3.6}
    family: names
    says: *named

  - id: converter-names
    has: "@converts"
    for: {serialization-cycle: 4.3}
    scaled: true
    family: names
    says: *named

  - id: copier-names
    has: verb:copy convert encode dump | verb:from to of & class:dto vo response model
    shape: ["!one-method"]
    for: {serialization-cycle: 2.6}
    scaled: true
    family: names
    says: *named

  - id: wiring-names
    has: "@depends"
    for: {dependency-cycle: 5}
    scaled: true
    family: names
    says: *named

  - id: resolver-names
    has: >-
      verb:resolve substitute concretize | word:import imports require macro alias
      | class:container registry module resolver locator & verb:get create load build process & !@accessor
      | class:ref reference & verb:visit evaluate accept
    without: "@types & @type-code"
    for: {dependency-cycle: 1.5}
    scaled: true
    family: names
    says: *named

  - id: type-names
    has: "@types | @type-code & !@accessor | @type-code & @compiler | word:schema annotation & !verb:resolve"
    without: "@toolkit"
    for: {recursive-type: 3.7}
    scaled: true
    family: names
    says: *named

  - id: type-code
    has: "@types & @type-code | @types & @compiler | @type-code & @compiler | word:generic generics wildcard typedef type-variable type-argument type-arguments"
    without: "@toolkit"
    for: {recursive-type: 0.3}
    family: names

  - id: lazy-names
    has: >-
      word:compute-value get-instance get-singleton get-or-create get-or-load get-or-compute lazy lazily ensure-initialized ensure-loaded ensure-init memoize
        provide-chunk load-chunk & is:own | suffix:lazy once memo memoized memoizer singleton & verb:get value | named:LazyValue LazyRef & verb:get
    shape: ["!one-site"]
    for: {lazy-init-reentry: 4.4}
    family: names
    says: *named

  # A container creates whatever it is asked for, so there this says nothing.
  - id: getter-sets-up
    without: "@depends"
    calls: verb:get & is:own -> is:own & verb:init initialize initialise ensure create load compute recompute build setup refresh & !method:<init>
    blame: ["verb:init initialize initialise ensure create load compute recompute build setup refresh"]
    for: {lazy-init-reentry: 2}
    family: names
    says: "{from} is asked for again while {frame}, which it called, has not returned"

  - id: layout-names
    has: "@lays-out & is:own"
    shape: ["!one-method"]
    blame: ["@lays-out"]
    for: {layout-feedback: 3.5}
    scaled: true
    family: names
    says: *named

  - id: routing-names
    has: "@sends-on | class:router servlet & !@accessor"
    blame: ["caller of @sends-on"]
    for: {dispatch-loop: 3.7}
    family: names
    says: *named

  - id: dispatch-names
    has: verb:dispatch deliver rewrite & !@raises | word:partial render-template render-page | class:dispatcher endpoint & verb:handle service
    without: "@toolkit | @compiler"
    blame: ["caller of verb:dispatch deliver"]
    for: {dispatch-loop: 3.1}
    family: names
    says: *named

  - id: callback-names
    has: >-
      word:complete completed completion on-next continuation data-available send-next process-next & !verb:is get
      | class:promise future continuation subscription publisher & !@accessor | verb:drain resume
    shape: ["!one-method"]
    blame: ["word:next drain pump request read & !verb:on", "is:app & !verb:on & !word:complete completed"]
    for: {async-chain: 3}
    family: names
    says: *named

  - id: wrapper-names
    has: >-
      class:combined wrapper wrapped wrapping decorator decorated forwarding filtered filtering unmodifiable synchronized mapped concat chained layered
        tracing traced timed caching cached logging logged metered guarded instrumented
    shape: [one-name]
    without: "@prints | @compares | method:<init>"
    for: {wrapper-chain: 3.2, wrong-target: -0.2}
    family: names
    says: *named

  - id: wrapper-among-others
    has: suffix:wrapper decorator delegate | class:forwarding layered delegating
    shape: [direct, "!long-turn", "!one-name"]
    without: "@prints | @compares | method:<init> | @raises | @errs"
    for: {proxy-reentry: 2.4}
    scaled: true
    family: names
    says: *named

  - id: delegate-names
    has: class:delegate delegating delegator proxy composite lazy & is:own
    shape: [one-name, "!irregular"]
    without: "@prints | @compares | method:<init>"
    for: {proxy-reentry: 4.6, wrong-target: -1.5, wrapper-chain: -3}
    family: names
    says: *named
    advice:
      proxy-reentry:
        summary: "{class} passes {method} to a delegate that leads back to it"
        why: A delegate was set to the wrapper itself, or to something that wraps it.
        fix: Where the delegate of {classes} is set, hand it the real object and not one of its own wrappers.
        blame-why: passes the call to its delegate

  - id: parser-names
    has: >-
      class:parser lexer tokenizer & !@accessor | word:expression expr term factor operand binary infix & !@types
      | suffix:reader decoder & word:value array object list map
    blame: ["method:expr expression readValue parseValue"]
    for: {deep-input: 2.5}
    scaled: true
    family: names
    says: *named

  # A grammar has several rules, so one method that parses and calls itself from one line is something else.
  - id: parsing-names
    has: verb:parse compile
    shape: ["!one-site"]
    for: {deep-input: 2.9}
    scaled: true
    family: names
    says: *named

  - id: visitor-names
    has: verb:visit accept walk traverse eval evaluate transform rewrite interpret | class:visitor walker ast traverser traversal & !@accessor | word:nodes
    without: "@raises | @accessor"
    for: {deep-input: 3.4, wrong-target: -1}
    scaled: true
    family: names
    says: *named

  - id: compiler-code
    every: "@compiler & !package:psi"
    for: {deep-input: 1.7}
    family: names
    says: "{frame} is part of a compiler, which descends once for each level of its input"

  - id: algorithm-names
    has: "@algorithm"
    for: {deep-input: 4.5, wrong-target: -1, cyclic-data: -1}
    scaled: true
    family: names
    says: *named

  - id: arithmetic-names
    every: "@arithmetic & !@algorithm"
    for: {self-call: 1.7, wrong-target: -1}
    family: names
    says: "{frame} is named as a function that is meant to recurse"

  - id: linked-names
    has: "@linked | class:node graph vertex & !verb:put insert & !@compiler & !class:ast & !verb:visit accept interpret evaluate | suffix:tree & !@accessor & !verb:insert add subdivide"
    for: {cyclic-data: 2.4, wrong-target: -1.2}
    scaled: true
    family: names
    says: *named

  # Package vocabulary has the shares, from the words and the other kinds that hold. The weights correct
  # for causes that those kinds already count, and for those that are rarer or commoner in its examples than in real reports.
  - id: usual-causes
    shape: [loop]
    shares: {most: 16, slope: 4}
    for:
      =async-chain: 0.8
      =class-loading-cycle: -0.3
      =constructor-cycle: -1.3
      =cyclic-data: -0.5
      =deep-input: -0.5
      =dependency-cycle: 0.6
      =dispatch-loop: 0.8
      =equality-cycle: -2.5
      =exception-cycle: 0.5
      =instrumentation-reentry: 0.7
      =layout-feedback: 1.3
      =lazy-init-reentry: 0.4
      =listener-reentry: 0.3
      =logging-reentry: -0.3
      =proxy-reentry: 1.4
      =recursive-type: 1.3
      =regex-depth: -0.4
      =retry-recursion: 0.6
      =self-call: 0.7
      =serialization-cycle: 0.9
      =tostring-cycle: -0.3
      =wrapper-chain: 0.2
      =wrong-target: -0.8
    family: usual
    unproven: true
    says: loops with names like these often have this cause, though names can mislead
