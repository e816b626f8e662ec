guess: things that depend on each other in a circle
check: >-
  Print what {blame} is asked for in each turn: a name that comes again shows the circle.
summary: >-
  {blame} follows dependencies that form a circle
why: Resolving one thing first resolves what it depends on, and the dependencies lead back to the first.
fix: >-
  Remove or defer one of the dependencies. To see the circle, keep the names in progress in {blame}, and fail with that list when
  one comes up again.
blame: ["@depends"]
blame-why: resolves the next dependency
fault: data
