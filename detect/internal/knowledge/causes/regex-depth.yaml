guess: a regular expression on a long input
check: >-
  Try the same pattern on a short input: it will match without error.
summary: a regular expression recurses once for each repetition over a long input
why: java.util.regex matches a repeated group by recursion, so the depth grows with the length of the text.
fix: >-
  In the pattern[[ that {caller} matches]], replace the repeated group with a character class (`[ab]*` for `(a|b)*`), make it
  possessive (`(?:a|b)*+`), or split the text first.
fault: setup
