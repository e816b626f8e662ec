# What the values in a live JVM mean. internal/prove/values states these facts, at most one for a bug.
# They mostly tell the reason, and leave the activity to the frames. None has `says`: the finding's proof is its line.
kinds:
  # An object comes back along fields that the loop follows.
  - id: values-cycle
    for: {cyclic: 12, cyclic-data: 2.5, dependency-cycle/cyclic: 2.5, wrapper-chain: -4.4, wrong-target: -3, retry-recursion: -3, async-chain: -3}
    advice:
      cyclic-data: &cycle
        summary: "{blame} goes round a cycle[[ through {fields}]]"
        why: The data refers back to itself, and the walk does not notice that it has been there before.
        fix: >-
          If the cycle is a mistake, refuse it where {field|the link} is set. If the data may have cycles,
          keep a set of the objects that {blame} has visited, and skip those.

  # The same, but each object only has a delegate of any class, as a wrapper or a proxy does.
  - id: values-delegate-ring
    for: {cyclic: 12, cyclic-data: 2.5, dependency-cycle/cyclic: 2.5, wrapper-chain: 0.5, wrong-target: -3, retry-recursion: -3}
    advice: {cyclic-data: *cycle}

  - id: values-self-delegate
    for: {cyclic: 12, proxy-reentry: 6, wrong-target: -3, retry-recursion: -3}
    advice:
      proxy-reentry:
        summary: "{field} is the {class} itself, so {blame} calls itself"
        why: The object was given itself as its delegate. The code that did so is not on the stack.
        fix: Find where {field} is set, and give it the object that is to be wrapped. A look-up may find the wrapper by then.

  # A name or number comes back, or an object by a way that could not be followed.
  - id: values-repeat
    unproven: true
    for: {cyclic: 7, cyclic-data: 3.5, dependency-cycle/cyclic: 3, wrapper-chain: -3, wrong-target: -3, retry-recursion: -3,
          lazy-init-reentry: -1.5, class-loading-cycle: -1.5}
    advice:
      cyclic-data:
        <<: *cycle
        fix: >-
          If the cycle is a mistake, correct the entry[[ of {fields}]] that closes it. If the data may have cycles,
          keep a set of what {blame} has visited, and skip that.

  - id: values-type-cycle
    unproven: true
    for: {cyclic: 7, recursive-type: 5}

  # The ring is longer than the stack, so nothing was seen to come back.
  - id: values-heap-ring
    unproven: true
    for: {cyclic: 6, cyclic-data: 2.5, wrapper-chain: -1}
    advice: {cyclic-data: *cycle}

  # Objects reach each other through listeners or functions. Those always point back, so the calls are at fault.
  - id: values-callbacks
    unproven: true
    for: {code: 3.5, deep: -3, listener-reentry: 2.5, wrapper-chain: -3}

  - id: values-collaborators
    unproven: true
    for: {code: 2.6, deep: -3, wrapper-chain: -3}

  # A chain was followed to its end.
  - id: values-chain
    for: {deep: 12, deep-input: 4, wrapper-chain: -4, wrong-target: -3}
    advice:
      deep-input:
        summary: "{blame} takes a call for each of {length} linked objects"
        why: The data has no cycle. It is only longer than the stack is deep.
        fix: >-
          Walk {fields|the chain} with a loop, or with a stack of your own.
          [[Until then, `{xss}` holds this chain, but not one that keeps growing.]]

  - id: values-long-chain
    unproven: true
    for: {deep: 6, deep-input: 4, wrapper-chain: -4, wrong-target: -3}

  - id: values-wrappers
    for: {deep: 12, wrapper-chain: 6, wrong-target: -3}
    advice:
      wrapper-chain:
        summary: one call passes through {length} wrappers, each held by the one before
        fix: >-
          Find the code that wraps {holder|the object} again and again, and wrap it only once or keep the parts in a list.
          [[Until then, `{xss}` holds this chain, but not one that keeps growing.]]

  - id: values-long-wrappers
    unproven: true
    for: {deep: 6, wrapper-chain: 4.5, wrong-target: -3}

  # Each turn moves toward an end: a counter, a position, a queue, or keys that do not come back.
  - id: values-progress
    unproven: true
    for: {deep: 6.5, deep-input: 3.5, wrapper-chain: -4, wrong-target: -3}

  - id: values-passed-exit
    for: {code: 12, wrapper-chain: -3, wrong-target: -3}
    advice:
      self-call: &passed
        summary: "{counter} is past the value at which {blame} stops"
        why: The exit tests for one exact value, and {counter} never has it.
        fix: In {blame}, test {counter} with `<=` or `>=` instead of `==`, or refuse a value that cannot reach the exit.
        blame-why: stops at one exact value
      mutual-recursion: *passed

  # Something changes, but not toward any exit.
  - id: values-no-exit
    unproven: true
    for: {code: 6, deep: -2, wrapper-chain: -3, wrong-target: -3}

  # Nothing changes. A cycle whose fields could not be followed looks the same, so where one is usual this says less.
  - id: values-same
    unproven: true
    for: {code: 4.5, deep: -4, wrapper-chain: -3, tostring-cycle/code: -2, equality-cycle/code: -2, serialization-cycle/code: -2}

  # The same, but the method has an exit that it was meant to reach, so it does mean to call itself.
  - id: values-stuck
    unproven: true
    for: {code: 4.5, deep: -4, wrapper-chain: -3, wrong-target: -2.5, tostring-cycle/code: -2, equality-cycle/code: -2, serialization-cycle/code: -2}

  - id: values-construction
    unproven: true
    for: {code: 4, deep: -3}
