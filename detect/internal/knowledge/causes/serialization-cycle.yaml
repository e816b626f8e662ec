guess: a cycle in the objects that are converted
check: >-
  Follow [[{suspects}|the fields of the object that is converted]] in a debugger: an object that comes again means a cycle.
summary: >-
  {blame} converts objects that refer to each other
why: The conversion follows every reference, and one of them leads back to an object that is still being converted.
fix: >-
  Leave out the field that leads back to its owner and write an id in its place, or let {blame} remember the objects that it has
  converted (an IdentityHashMap).
blame: ["@converts"]
blame-why: follows the back-reference
fault: data
obeys: true
