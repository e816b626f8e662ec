guess: a retry without a limit
check: >-
  Open {place}: see whether it makes the call after a failure or a pause, with nothing that counts the attempts.
summary: >-
  {blame} tries again by calling itself
why: Each attempt is made from inside the last, so the stack grows for as long as the failure lasts.
fix: Turn the retry in {blame} into a loop with a limit on attempts, and find out why every attempt fails.
blame-why: starts the next attempt
fault: code
