guess: a cycle in the data that it walks
check: >-
  Print the object that {blame} is working on in each turn: one that comes again means a cycle.
summary: >-
  {blame} walks data that has a cycle
why: The walk follows [[{field}|links from one object to the next]]. Where that leads back to an object that it has passed, it never reaches an end.
fix: >-
  Keep the cycle out of the data where [[{field} is set|the link is made]]. If cycles are allowed, let {blame} keep a set of what it
  has visited, and skip those.
blame: ["commonest !@shared"]
blame-why: follows the link that leads back
fault: data
