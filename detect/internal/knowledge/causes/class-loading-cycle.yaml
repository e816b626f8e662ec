guess: class loaders that ask each other
check: >-
  Print the name that {blame} is asked for: the same name in every turn means that the look-up goes round.
summary: a look-up that {blame} passes on comes back to it
why: A class loader asks another for what it lacks, or needs a class in order to load one, and the request comes round to it again.
fix: >-
  In {blame}, give up on a name that the thread is already looking up. Let a loader ask others only for what they hold themselves,
  and load its own helpers before it is used.
blame-why: sends the look-up round again
fault: code
