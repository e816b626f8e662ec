guess: objects that refer to each other
check: >-
  Print `System.identityHashCode(this)` in {blame}: a number that comes again means a cycle.
summary: >-
  [[{class} and {nextclass} print each other|{class} prints an object that leads back to it]]
why: Each `toString` includes an object whose own `toString` leads back to the first, so the text never ends.
fix: In {blame}, leave out [[{ownfield}|the field that leads back to the {nextclass}|the field that leads back]], or print only its id or name.
fix-in:
  kotlin: >-
    Give {class} a `toString` of its own that leaves out the property that leads back[[ to the {nextclass}]], or move that property
    out of the primary constructor of the data class.
  scala: Override `toString` in {class}, and leave out the field that leads back[[ to the {nextclass}]].
  groovy: >-
    On {class}, name the property that leads back[[ to the {nextclass}]] in `@ToString(excludes = '...')`, or print only its id or
    name.
blame-why: follows the back-reference
fault: data
