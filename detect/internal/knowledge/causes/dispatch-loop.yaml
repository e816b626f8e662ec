guess: a request that is sent back to itself
check: >-
  Print the target that {blame} picks: the same one in every turn means that the request goes round.
summary: >-
  {blame} sends a request on to a target that leads back to it
why: The request is forwarded, routed or rendered again from inside its own handling, and takes the same way each time.
fix: >-
  Look at the target that {place} picks: it must not match the mapping that leads here. Answer directly, or count the hops and stop.
blame-why: sends the request round again
fault: setup
