guess: a value that is asked for while it is being computed
check: >-
  Open {place}: see whether it runs while a value is first computed, and asks for that same value.
summary: >-
  {blame} asks for a value that is still being computed
why: The value is stored only once its computation has returned, so asking for it meanwhile starts the computation again.
fix: >-
  In {blame}, do not ask for that value while it is computed: pass in what is needed, or look it up later, on first use. Or store
  the object before it is set up.
blame-why: asks for the value while it is being computed
fault: code
