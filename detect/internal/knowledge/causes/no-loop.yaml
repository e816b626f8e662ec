guess: a stack that is too small
check: >-
  Run it once with a larger stack (`-Xss16m`): if it then ends, there is no loop.
summary: the stack is too small for a chain of calls that has no loop in it
why: >-
  No call repeats enough to matter, so the work is finite: the thread's stack is small, or the chain of calls very long.
fix: Give the thread a larger stack (`-Xss`, or the stackSize argument of Thread's constructor), or run the steps from a loop.
fault: code
