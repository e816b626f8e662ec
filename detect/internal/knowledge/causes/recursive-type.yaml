guess: a type that refers to itself
check: >-
  Print the type that {blame} is given in each turn: one that comes again, or grows, refers to itself.
summary: >-
  {blame} expands a type that refers to itself
why: A type mentions itself, in a field or in a bound such as `T extends Comparable<T>`, and each mention is expanded anew.
fix: >-
  Let {blame} record a type before it expands its parts, and return that record when the type comes up again. Until then, break the
  self-reference in the type that it is given.
blame: ["commonest !@shared", "@types"]
blame-why: expands the type again
fault: code
