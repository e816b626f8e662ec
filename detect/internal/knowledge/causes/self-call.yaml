guess: a base case that is never reached
check: >-
  Print the arguments of {blame} for a few turns: values that stay the same, or run past their end, mean that it never stops.
summary: >-
  {blame} calls itself and never reaches a base case
why: The arguments do not move towards the test that ends the recursion, or they step over it.
fix: At {place}, make each call move towards a base case that it cannot step over, whatever the arguments.
fault: code
