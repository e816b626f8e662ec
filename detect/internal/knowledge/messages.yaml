# What the messages of a trace show, besides those that the catalogue's rules know.
kinds:
  - id: two-way-properties
    shape: [two-way]
    for: {cyclic: 2}
    says: in the reference chain, {suspects} lead to each other, and one is named after the other's class

  - id: input-too-large
    message: [statement is too large, too deeply nested, nested too deeply, is too complex]
    for: {deep-input: 3}
    says: a message says that the input is too large

  - id: clojure-report-file
    message: ["Execution error (", "Syntax error ("]
    shape: ["!frames"]
    for: {no-loop: 0.6}
    rule: frames-cut
    advice:
      no-loop:
        fix: Clojure has written the frames to the .edn file that it names under "Full report at". Run whyloop on that file.
