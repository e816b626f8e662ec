# What the class files show. internal/bytecode states these facts, and docs/classes.md says when.
kinds:
  # A method that cannot but call itself, beside something that it could have meant.
  - id: super-unused
    for: &settled-target {wrong-target: 14, code: 6}
    says: "{frame} calls itself on the same object, and never the method that it overrides in {super}"
    advice:
      wrong-target:
        summary: "{frame} calls itself where it means `super`"
        why: A call on `this` always reaches the override, with or without a cast. Only `super` reaches the method of {super}.
        fix: At {place}, write `{fix}`.
        blame-why: calls itself where it means super

  - id: super-perhaps-unused
    for: {wrong-target: 5, code: 1}
    unproven: true
    says: "{frame} calls itself on the same object, and never a method of {super}"
    advice:
      wrong-target:
        summary: "{frame} calls itself where it means `super`"
        fix: At {place}, write `{fix}`.

  - id: overload-unused
    for: *settled-target
    says: "{frame} calls itself on the same object, and the overload `{other}` is never reached"
    advice:
      wrong-target:
        summary: "{frame} calls itself where it means another overload"
        why: The compiler picks an overload by the declared types of the arguments, and here they fit `{own}` itself best.
        fix: At {place}, convert or cast the arguments so that they pick `{other}`.
        blame-why: calls itself where it means {other}

  - id: overloads-call-each-other
    for: {wrong-target: 9, code: 6}
    says: the overloads of {frame} call each other with no condition between them
    advice:
      wrong-target:
        summary: the overloads of {frame} hand the call to each other
        why: Each takes the other for the one that does the work.
        fix: Let one overload of {frame} do the work, or check that the arguments at {place} pick the one that does.

  - id: accessor-calls-itself
    for: *settled-target
    says: "{frame} is an accessor, and calls itself on the same object"
    advice:
      wrong-target:
        summary: "{frame} calls itself where it means its field"
        why: Inside an accessor, using the property calls that same accessor again.
        fix: At {place}, use the field `{member}` itself.
        fix-in:
          kotlin: At {place}, write `field` in place of the property's name. If that leaves it without a value, give the property an initialiser.
        blame-why: calls itself where it means its field

  - id: delegate-unused
    for: *settled-target
    says: "{frame} calls itself on the same object, and `{member}` has a method of that name"
    advice:
      wrong-target:
        summary: "{frame} calls itself where it means `{member}`"
        why: A call without a receiver goes to `this`.
        fix: At {place}, write `{fix}`.
        blame-why: calls itself where it means {member}

  - id: passes-itself
    for: *settled-target
    says: "{frame} hands `this` to {callee}, which calls it again"
    advice:
      wrong-target:
        summary: "{frame} includes the object itself"
        why: Printing or hashing `this` calls the very method that is doing it.
        fix: At {place}, use the fields in place of `this`, or `{fix}`.
        blame-why: hands over the object itself

  - id: only-calls-itself
    for: {wrong-target: 9, code: 6}
    says: "{frame} does nothing but call itself"

  - id: inherited-calls-back
    for: {wrong-target: 5}
    unproven: true
    says: "{frame} calls {callee} on the same object, which its class does not override"
    advice:
      wrong-target:
        summary: "{frame} calls the inherited {callee}, which is written in terms of it"
        why: The superclass does its work by calling the override, so the override cannot leave the work to it.
        fix: In {frame}, do the work without {callee}, or override that too.

  # Turns that cannot end.
  - id: always-calls-itself
    for: {self-call: 3, code: 6, wrong-target: -1}
    says: no condition stands before the call of {frame} to itself
    advice:
      self-call:
        summary: "{frame} always calls itself"
        why: It has no base case, or only one that comes after the call.
        fix: Test for the end before the call at {place}. If it is meant to go on for ever, use a loop.

  - id: always-call-each-other
    for: {mutual-recursion: 3, code: 6}
    says: no condition stands before any call of the turn
    advice:
      mutual-recursion:
        summary: "{methods} always call each other"
        why: Each is written in terms of the other, so neither can finish.
        fix: Let one of {methods} do its work without the other.

  - id: always-constructs
    for: {constructor-cycle: 9, code: 6, lazy-init-reentry: -3}
    says: nothing that differs between turns stands before a `new`

  - id: no-progress
    for: {self-call: 1, code: 6, wrong-target: -4}
    says: all that the turn tests is the same each time that it comes back to {frame}
    advice:
      self-call:
        summary: "{frame} calls itself with the same values"
        why: No turn changes anything that the test for the end looks at, so a test that failed once fails for ever.
        fix: At {place}, pass the new value in place of the one that came in, or change what is tested before the call.

  # What such a turn is for, such as events or logging, the code does not say.
  - id: returns-unchanged
    for: {code: 4}
    unproven: true
    says: all that the turn tests is the same each time that it comes back to {frame}

  - id: result-dropped
    for: {self-call: 6, code: 6}
    says: "{frame} drops the result of `{call}`, and passes `{name}` on unchanged"
    advice:
      self-call:
        summary: "{frame} calls itself with the same value"
        why: "`{call}` returns a new value, and leaves `{name}` as it was."
        fix: At {place}, pass the result of `{call}` in place of `{name}`.

  - id: increment-lost
    for: {self-call: 1, code: 6, wrong-target: -4}
    says: "{frame} changes `{name}`, but passes on the value from before"
    advice:
      self-call: &increment-lost
        why: A postfix `++` or `--` gives the old value, so the limit on `{name}` is never reached.
        fix: At {place}, pass `{next}`.
      mutual-recursion: *increment-lost
      retry-recursion: *increment-lost

  # Values that are stored too late.
  - id: stored-late
    for: {lazy-init-reentry: 14, code: 6}
    says: "{value} is set only after the call that computes it has returned, and each turn asks for the same one"
    advice:
      lazy-init-reentry:
        summary: "{blame} asks for {value} while it is still being computed"

  - id: perhaps-stored-late
    for: {lazy-init-reentry: 3}
    unproven: true
    says: "{value} is set only after the call that computes it has returned"

  - id: flag-set-late
    for: {code: 5}
    unproven: true
    says: "{frame} tests {value} before its call, but sets it only afterwards"
    advice:
      self-call: &set-first
        why: The test that should stop a second entry sees the old value, because the first entry has not got as far as setting it.
        fix: In {frame}, set {value} before the call.
        blame-why: sets its guard only after this call
      mutual-recursion: *set-first
      listener-reentry: *set-first
      layout-feedback: *set-first

  # Walks. Only values tell whether the data is cyclic or deep, and only the frames what the walk is for.
  - id: follows
    for: &walk {cyclic: 0.1, deep: 0.1, self-call/code: -3, mutual-recursion/code: -3, retry-recursion/code: -2,
      constructor-cycle/code: -8, lazy-init-reentry: -3, wrong-target: -8}
    unproven: true
    says: each turn moves on along {links}
    advice:
      deep-input: &long-links
        why: The walk takes one turn for each step along {links}, and there are more steps than the stack has room for.

  - id: follows-with-marks
    for: {<<: *walk, deep: 2.2}
    unproven: true
    says: each turn moves on along {links}, and marks where it has been, which would stop a cycle
    advice: {deep-input: *long-links}

  - id: follows-older
    for: {<<: *walk, deep: 5}
    unproven: true
    says: each turn moves on along {links}, which is final and so can only lead to an older object
    advice: {deep-input: *long-links}

  - id: follows-types
    for: {recursive-type: 6, wrong-target: -8}
    unproven: true
    says: each turn moves from a type to another that it mentions, by {links}

  - id: forwards
    for: {wrapper-chain: 4.4, wrong-target: -4}
    unproven: true
    says: each turn hands the same call on to {links}, with no condition

  - id: forwards-to-older
    for: {wrapper-chain: 6, deep: 4, wrong-target: -8}
    unproven: true
    says: each turn hands the same call on to {links}, which is final and so can only lead to an older object

  # Counters, and input that is used up.
  - id: shrinks
    for: &finite {deep-input: 4, deep: 5, wrong-target: -8}
    says: "`{name}` gets shorter in each turn, by `{by}`"
    advice:
      deep-input:
        summary: "{frame} takes one turn for each item of `{name}`"
        why: The recursion would end, but the input is longer than the stack is deep.

  - id: counts-to-limit
    for: *finite
    unproven: true
    says: "each turn passes `{next}`, and the test of `{name}` would stop it in the end"
    advice:
      deep-input:
        summary: "{frame} counts further than the stack is deep"
        why: The base case is right, but `{name}` starts too far from it.

  - id: counts-to-equal
    for: {deep-input: 2.6, wrong-target: -8, cyclic: -3}
    unproven: true
    says: "each turn passes `{next}`, and stops only where it meets `{limit}` exactly"
    advice:
      deep-input:
        summary: "{frame} counts further than the stack is deep"
        why: "`{name}` starts either far from `{limit}` or already past it."
      self-call:
        why: A value of `{name}` that is already past `{limit}` never meets it.
        fix: In {frame}, stop at or past `{limit}`, with `<=` or `>=`.

  - id: steps-over
    for: {self-call: 4, code: 4, wrong-target: -8}
    says: "each turn passes `{next}`, and stops only where it meets `{limit}` exactly"
    advice:
      self-call: &steps-over
        summary: "`{name}` steps over the base case of {frame}"
        why: From most starting values, `{next}` never lands on `{limit}`.
        fix: In {frame}, stop at or past `{limit}`, with `<=` or `>=`.
      mutual-recursion: *steps-over

  - id: counts-away
    for: {self-call: 4, code: 6, wrong-target: -8}
    says: "each turn passes `{next}`, which is further from the limit `{limit}`"
    advice:
      self-call: &counts-away
        summary: "`{name}` moves away from the base case of {frame}"
        why: The step and the test for the end point in opposite directions.
        fix: In {frame}, change the sign in `{next}`, or turn the test round.
      mutual-recursion: *counts-away

  - id: nan-passes
    for: {self-call: 3, self-call/code: 1, wrong-target: -8, cyclic: -3}
    unproven: true
    says: "each turn passes `{next}`, and no test of `{name}` stops NaN"
    advice:
      self-call:
        why: NaN fails every comparison and stays NaN, and an infinite or huge `{name}` is not moved by the step.
        fix: At the start of {frame}, return or throw unless `{name}` is finite and in range.

  - id: reads-on
    for: {deep-input: 3, deep: 0.1, wrong-target: -8, constructor-cycle/code: -8, cyclic: -2}
    family: shape
    unproven: true
    says: no argument changes, but each turn takes something new from {call}

  - id: updates-what-it-tests
    for: {self-call: 0.5, wrong-target: -8}
    unproven: true
    says: no argument changes, but each turn changes `{name}`, which it tests

  - id: computes
    for: {self-call: 0.5, wrong-target: -8, cyclic: -2}
    unproven: true
    says: each turn works out a new `{name}` from the last, and tests it

  # The way that the call is made.
  - id: calls-from-catch
    for: {retry-recursion: 5, wrong-target: -8}
    says: "{frame} makes its call from the handler of {exception}"

  - id: passes-exception-on
    for: {exception-cycle: 5}
    unproven: true
    says: "{frame} catches {exception}, and hands it to the code that led to it"

  - id: waits
    for: {retry-recursion: 4, wrong-target: -8}
    unproven: true
    says: each turn waits before it goes on

  - id: notifies
    for: {listener-reentry: 3}
    family: shape
    unproven: true
    says: "{frame} calls each object in `{member}` through an interface, as one that tells its listeners does"

  - id: tail-call
    says: &tail the call is the last thing that {frame} does
    advice:
      deep-input:
        fix: "Turn the call at {place} into a loop: assign the new values to the parameters, and go round again."

  - id: kotlin-tail-call
    says: *tail
    advice: {deep-input: {fix: "Mark {frame} `tailrec`, and the compiler makes a loop of it. It must not be `open`."}}

  - id: scala-tail-call
    says: *tail
    advice: {deep-input: {fix: "Make {frame} `final` or `private`, and mark it `@tailrec`: the compiler then makes a loop of it."}}

  # Frames that are not what they seem.
  - id: bridge
    never-blame: true

  - id: inlined
    for: {mutual-recursion: 4, self-call: -4, wrong-target: -8}
    says: "{frame} reaches the next frame only through {hidden}, which the JVM had inlined"
    advice:
      mutual-recursion:
        summary: "{frame} and {hidden} call each other"

  - id: no-such-call
    for: {instrumentation-reentry: 3, tostring-cycle: -7, equality-cycle: -7} # such a method follows no field
    unproven: true
    says: "{frame} calls {callee} before any code of its own, and its class file has no such call"
