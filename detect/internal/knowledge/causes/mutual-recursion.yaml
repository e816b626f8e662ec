guess: methods that each leave the work to the other
check: >-
  Print the arguments of {blame} for a few turns: the same values each time mean that no method does the work.
summary: >-
  {methods} each leave the work to the next
why: Nothing on the way round does the work or stops it.
fix: >-
  Break the circle at one call: let {place} answer from its own data[[ instead of calling {next}]].
fault: code
