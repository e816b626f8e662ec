package shop;

import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Helps a program to print its overflow, where a library catches or wraps it. */
final class Overflows {
  private Overflows() {}

  /** Initialises the classes that log an error, which would fail for good if first needed on a full stack. */
  static void prepareLogging() {
    LogRecord rehearsal = new LogRecord(Level.SEVERE, "");
    rehearsal.setThrown(Optional.<Throwable>empty().orElseGet(Throwable::new)); // with a frame of the JDK
    new SimpleFormatter().format(rehearsal);
    Logger.getLogger("").getHandlers();
  }

  /** Prints only the innermost cause of a failure, since each turn of the loop wraps it once more. */
  static void printRootCause(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException wrapped) {
      Throwable root = wrapped;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      root.printStackTrace();
      System.exit(1);
    }
  }
}
