guess: a wrapper that is wrapped again and again
check: >-
  Stop in {blame} and follow the wrapped object a few steps: ever new objects mean layer upon layer.
summary: one call passes through layer upon layer of {classes}
why: >-
  Something wraps an object that is already wrapped, on every request, refresh or round of a loop. The code that wraps has returned
  long ago, so it is not on this stack.
fix: >-
  Find the code that puts {classes} round an object that is already wrapped, as in `x = wrap(x)`. Wrap the original once, or copy
  the contents instead of wrapping again.
blame-why: is one of the layers; the code that creates it holds the fix
fault: data
