guess: constructors that create each other
check: >-
  Open {place}: see whether it creates a new object whatever its arguments are.
summary: >-
  [[constructing {class} creates a new {nextclass}, which leads back to it|constructing {class} creates another]]
why: A constructor or a field initialiser asks for a new object before its own is finished, and building that one comes back to it.
fix: At {place}, take the existing {nextclass|object} as a parameter instead of creating one, or create it later, on first use.
blame: ["@constructs"]
blame-why: creates the next object of the cycle
fault: code
