guess: an error whose handling fails in the same way
check: >-
  Print the exception that {blame} is given in the first two turns: see whether the second arises from handling the first.
summary: handling an error in {blame} raises it again
why: The error handler uses the very thing that failed, and the new failure goes to the same handler.
fix: In {blame}, catch a failure of the handling itself and give up. Do not hand it to the same handler.
blame: ["@errs"]
blame-why: handles the error in a way that fails again
fault: code
