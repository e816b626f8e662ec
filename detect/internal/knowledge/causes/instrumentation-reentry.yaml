guess: a hook that re-enters the code that it watches
check: >-
  Run once without the agent or mod: if the overflow goes, its hook is the cause.
summary: the hook {blame} re-enters the code that it watches
why: >-
  {blame} runs whenever the instrumented code does, and itself calls that code, so each run starts another.
fix: >-
  Leave the classes that {blame} calls out of what {agent|the agent} instruments, or make it return at once when its thread is
  already inside it (a ThreadLocal flag, cleared in finally).
blame-why: is the hook, and calls what it was woven into
fault: code
