guess: data that is finite but very deep
check: >-
  Run it once with `-Xss512m`: if it then ends, the data is only deep, and needs a loop or a larger stack.
summary: >-
  {blame} descends once for each level of very deep data
why: The recursion follows the nesting or the length of its input, and this input goes deeper than the stack allows.
fix: >-
  Walk the data in {blame} with a loop or an explicit stack, or count the depth and reject deeper input. If such input is rare and
  legitimate, a larger stack (`-Xss`) will do.
blame: ["verb:visit", "commonest !@shared", "@algorithm"]
blame-why: descends one level of the data
fault: data
