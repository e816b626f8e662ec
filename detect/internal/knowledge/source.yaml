# What the user's source shows. It is read without a compiler, and may not be the version that ran.
kinds:
  - id: bridge
    never-blame: true

  - id: line-makes-no-call
    for: {instrumentation-reentry: 6, tostring-cycle: -5, equality-cycle: -5, wrong-target: -4}
    unproven: true
    rule: woven-call
    says: the source of {from} makes no call, so this one was woven in, or the source is of another version
    advice:
      instrumentation-reentry:
        summary: code that was woven into {from} calls {from} again
        why: An agent has put a call into {from}. That call uses the object that it watches, and so runs again.
        fix: Leave {from} out of what the agent instruments, or keep the agent's code from calling the objects that it watches.
        blame-why: is where the woven code runs

  - id: follows-field
    for: {cyclic-data: 4.5, cyclic-data/cyclic: 0.5, code: -3, wrong-target: -5}
    says: each turn goes on to {field}

  - id: tail-call
    for: {deep-input: 4.5, cyclic: -2, wrong-target: -4}
    unproven: true
    says: the call is the last act of one branch, and another branch ends the recursion
    advice:
      deep-input:
        summary: "{blame} is a tail call that takes a frame for each step"
        why: The recursion has an end, but the compiler has not been asked to turn it into a loop.
        fix-in:
          kotlin: Mark {blame} `tailrec`.
          scala: Make {blame} `final` or `private`, and mark it `@tailrec`.
          clojure: At {place}, write `recur` in place of the function's name.
        blame-why: calls itself as its last act

  - id: no-exit
    for: {self-call: 4, code: 4, wrong-target: -3}
    says: nothing in {blame} can keep it from making the call

  - id: same-arguments
    for: &slip {wrong-target: 8, code: 4, equality-cycle: -3, tostring-cycle: -3}
    says: &same "{blame} calls itself with its own arguments, and nothing in it can keep it from that"

  - id: means-field
    for: *slip
    says: *same
    advice:
      wrong-target:
        summary: "{blame} calls itself where it means the field {name}"
        fix: At {place}, use the field `{name}`.

  - id: means-overload
    for: *slip
    says: *same
    advice:
      wrong-target:
        summary: "{blame} calls itself where it means its other overload"
        fix: At {place}, convert or cast the arguments to the parameter types of the other overload.

  - id: means-super
    for: *slip
    says: *same
    advice:
      wrong-target:
        summary: "{blame} calls itself where it means the method that it overrides"
        fix: At {place}, call `super.{method}`, or the delegate's `{method}` if the class wraps another.

  - id: back-reference
    for: {cyclic: 2}
    says: "{field} is named as the way back to an owner, which holds the {class} in turn"
    advice:
      tostring-cycle:
        fix: In {blame}, leave out {field}, or print only its id or name.
        fix-in: &data-class
          kotlin: Move {field} out of the primary constructor, or write `{method}` of {class} without it.
      equality-cycle:
        fix: Leave {field} out of `equals` and `hashCode`, or compare only its id.
        fix-in: *data-class

  - id: written-by-lombok
    for: {tostring-cycle/cyclic: 2.1, equality-cycle/cyclic: 2.1}
    advice:
      tostring-cycle: &lombok {fix: "Mark {field} with `@{annotation}.Exclude`."}
      equality-cycle: *lombok
