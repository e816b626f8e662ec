guess: a layout or paint pass that sets itself off again
check: >-
  Open {place}: see whether it changes a size, a position or a scroll offset while one is being worked out.
summary: >-
  {blame} sets off the layout or paint pass that it runs in
why: >-
  Measuring, painting or scrolling changes something that the same pass depends on, and the toolkit starts the pass again before it
  has ended.
fix: >-
  In {blame}, change nothing that the running pass depends on: skip the change when the value is the same, set a flag while it runs,
  or post it to run afterwards.
blame: ["@lays-out"]
blame-why: sets the pass off again
fault: code
