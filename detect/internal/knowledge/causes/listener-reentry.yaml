guess: a listener that causes its own event
check: >-
  Open {place}: see whether it changes the thing whose change it is handling.
summary: >-
  {blame} raises the event that it handles
why: The listener changes the thing that it listens to, and is told of its own change before it has returned.
fix: >-
  In {blame}, return early for a change that it made itself: skip the update when the value is unchanged, or set a flag while it
  writes.
blame: ["@handles"]
blame-why: is the listener that causes its own event
fault: code
