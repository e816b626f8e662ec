guess: a proxy or delegate that leads back to itself
check: >-
  Stop in {blame} and look at the object that it passes the call to: the same one in two turns means that it leads back to itself.
summary: >-
  {blame} hands the call to a proxy that hands it back
why: The target of the proxy or delegate is the proxy itself, or an object that passes the call back to it.
fix: Give the proxy the real object as its target, and in {blame} call that target, never the proxy.
blame-why: calls the proxy from inside its own handling
fault: code
