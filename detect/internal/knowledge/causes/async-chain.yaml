guess: callbacks that complete one another on one stack
check: >-
  Run it once with `-Xss512m`: if it then ends, a long series of steps is completing on one stack.
summary: callbacks complete one another on one stack, through {methods}
why: A step that finishes at once runs the next one inside its own callback, so a long series of steps never unwinds.
fix: In {blame}, go on in a loop when a step completes at once, or hand the next step to an executor so that the stack unwinds.
fix-in:
  kotlin: In {blame}, go on in a loop when a step completes at once, or hand the next step to an executor, or to a dispatcher other than `Dispatchers.Unconfined`, so that the stack unwinds.
blame-why: starts the next step from inside the last one's callback
fault: data
