package dev.tacitdb.server;

/** Numbers a session's frames, so that a cancel reaches only those that came before it. */
final class FrameCount {
  private long arrived;
  private long canceled;
  private long begun;
  private boolean working;

  synchronized void arrive(boolean cancels) {
    canceled = cancels ? arrived : canceled;
    arrived++;
  }

  synchronized void begin() {
    begun++;
    working = true;
  }

  synchronized void end() {
    working = false;
  }

  /** No later frame can begin while the action runs. */
  synchronized void ifWorkIsCanceled(Runnable action) {
    if (working && begun <= canceled) {
      action.run();
    }
  }
}
