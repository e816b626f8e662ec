guess: logging that logs
check: >-
  Turn off the logger of {class}: if the overflow goes, its records lead back to it.
summary: >-
  {blame} logs while a log record is being handled
why: Handling one record leads to a logging call in {blame}, and that record takes the same way.
fix: >-
  Keep the records of {class} away from the appender or handler that leads to it, or make that return at once when its thread is
  already inside it.
blame-why: logs from inside the logging system
fault: setup
