guess: objects that refer to each other
check: >-
  Print `System.identityHashCode(this)` in {blame}: a number that comes again means a cycle.
summary: >-
  [[{class} and {nextclass} include each other in {method}|{blame} includes an object that leads back to it]]
why: Each object is compared or hashed by its fields, and one of them leads back to the first.
fix: >-
  Base {blame} on an id or on plain fields, and leave out [[{ownfield}|the field that leads back to the {nextclass}|the field that leads back]].
  Keep `equals` and `hashCode` to the same fields.
fix-in:
  kotlin: >-
    Move the property that leads back[[ to the {nextclass}]] out of the primary constructor of {class}, or write `equals` and
    `hashCode` by its id.
  scala: >-
    Move the field that leads back[[ to the {nextclass}]] to a second parameter list of {class}, or override `equals` and `hashCode`
    by its id.
  groovy: On {class}, name the property that leads back[[ to the {nextclass}]] in `@EqualsAndHashCode(excludes = '...')`.
blame-why: follows the back-reference
fault: data
