# How facts are weighed.
# docs/engine.md explains the keys, and docs/accuracy.md says how often each level of confidence is right.

thresholds:
  high: 3.4            # lead over the next cause; without the facts that only lean, over one that differs only in its reason
  high-over-all: 2.2   # for high, from a trace alone: lead over all other causes together
  proven: 0.8          # for high: lead over any other cause, without the facts that only lean
  support: 4           # of the score, from more than names
  medium: 0.6          # lead
  medium-by-names: 3.1 # for medium without that support: lead over all other causes together
  medium-beside-code: 0.1 # the same, where source, class files or values lean one way
  odds: 4              # points that multiply a cause's odds by e, as in the vocabulary's slope
  reason: 2.5          # lead over the next reason
  one-turn: 0.2        # taken off the lead where the loop is inferred from one turn

caps: {names: 4.6, shape: 4, roles: 7, tip: 3.9}

# A built-in rule that holds speaks for its cause, and a little for that cause's usual reason.
# It takes up to `explains` from the weight of roles and names, by the share of the loop that it names.
rule: {base: 5, condition: 0.5, share: 1, reason: 1.3, explains: 0.5}

# What the vocabulary gives to a general cause, less the margin, it gives also to each exact one that other facts give more than `shown`.
# Where source, class files or values lean one way, it keeps only a part of its weight.
usual: {general: [self-call, mutual-recursion], shown: 2, margin: 1.5, beside-code: 0.16}

# What a loop does, and the cause that this is for each reason why it does not stop.
# Where the trace shows an activity plainly, what code and values say for the one that it refines speaks for it too.
activities:
  - {id: instrumentation-reentry, outcomes: [{reason: code}, {reason: cyclic, prior: -3}]}
  - {id: regex-depth, outcomes: [{reason: deep}]}
  - {id: logging-reentry, outcomes: [{reason: code}, {reason: cyclic}]}
  - {id: class-loading-cycle, refines: cyclic-data, outcomes: [{reason: cyclic}, {reason: code}, {reason: deep, cause: deep-input, prior: -4.5}]}
  - {id: exception-cycle, refines: cyclic-data, outcomes: [{reason: cyclic}, {reason: code}, {reason: deep, cause: deep-input, prior: -3}]}
  - {id: tostring-cycle, refines: cyclic-data, outcomes: [{reason: cyclic}, {reason: code, prior: -1}, {reason: deep, cause: deep-input, prior: -2}]}
  - {id: equality-cycle, refines: cyclic-data, outcomes: [{reason: cyclic}, {reason: code, prior: -1}, {reason: deep, cause: deep-input, prior: -2}]}
  - {id: serialization-cycle, refines: cyclic-data, outcomes: [{reason: cyclic}, {reason: code, prior: -1}, {reason: deep, cause: deep-input, prior: -2}]}
  - {id: constructor-cycle, outcomes: [{reason: code}, {reason: cyclic, cause: cyclic-data, prior: -4}, {reason: deep, cause: deep-input, prior: -4}]}
  - {id: lazy-init-reentry, outcomes: [{reason: code}, {reason: cyclic, prior: -1.5}, {reason: deep, cause: deep-input, prior: -4}]}
  - {id: proxy-reentry, outcomes: [{reason: cyclic}, {reason: code}, {reason: deep, cause: wrapper-chain, prior: -3}]}
  - {id: recursive-type, refines: cyclic-data, outcomes: [{reason: cyclic}, {reason: code, prior: -2.5}, {reason: deep, cause: deep-input, prior: -2.5}]}
  - {id: dependency-cycle, refines: cyclic-data, outcomes: [{reason: cyclic}, {reason: code, prior: -2.5}, {reason: deep, cause: deep-input, prior: -2.5}]}
  - {id: layout-feedback, outcomes: [{reason: code}, {reason: cyclic, prior: -2.5}, {reason: deep, cause: deep-input, prior: -3.5}]}
  - {id: listener-reentry, outcomes: [{reason: code}, {reason: cyclic, prior: -2.5}, {reason: deep, cause: async-chain, prior: -4.5}]}
  - {id: dispatch-loop, outcomes: [{reason: code}, {reason: cyclic}, {reason: deep, cause: deep-input, prior: -4.5}]}
  - {id: retry-recursion, outcomes: [{reason: code}, {reason: cyclic, cause: cyclic-data, prior: -3.5}, {reason: deep, cause: deep-input, prior: -3}]}
  - {id: async-chain, outcomes: [{reason: deep}, {reason: code, prior: -2}, {reason: cyclic, cause: listener-reentry, prior: -3.5}]}
  - {id: wrapper-chain, outcomes: [{reason: deep}, {reason: cyclic, cause: proxy-reentry, prior: -1.2}]}
  - {id: wrong-target, outcomes: [{reason: code}, {reason: cyclic, cause: proxy-reentry, prior: -3}]}
  - {id: cyclic-data, outcomes: [{reason: cyclic}, {reason: deep, cause: deep-input, prior: -0.8}]}
  - {id: deep-input, outcomes: [{reason: deep}, {reason: cyclic, cause: cyclic-data, prior: -1.8}]}
  - {id: self-call, outcomes: [{reason: code}, {reason: cyclic, cause: cyclic-data, prior: -0.8}, {reason: deep, cause: deep-input, prior: -0.8}]}
  - {id: mutual-recursion, outcomes: [{reason: code}, {reason: cyclic, cause: cyclic-data, prior: -0.8}, {reason: deep, cause: deep-input, prior: -1}]}
  - {id: no-loop, outcomes: [{reason: deep}]} # the last is the answer where no fact speaks

wordings:
  medium-summary: probably because {summary}
  reason-open: But the frames would look the same for {other}.
  fix-if: "If so, {fix}"
  low-why: The evidence does not settle the cause. The likeliest is {guess}[[; the next is {other}]].
  library-code: The loop is all inside {library|a library}, and its code is likelier at fault than what it was given. Look for a release that fixes it.
  library-data: The loop is all inside {library|a library}, and the data that it was given is likelier at fault than its code.
  library-setup: The loop is all inside {library|a library}, and the way that it is set up is likelier at fault than its code.
  blame-closer: makes a call that closes the loop
  blame-member: is part of the loop
  blame-caller: is the nearest caller below the loop
  blame-library: closes the loop inside {library|the library}
