package dev.tacitdb.spark;

/** Why a job has failed, with the SQLSTATE that its statement is to get. */
final class JobFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final String SYSTEM_ERROR = "58000";
  private static final String OUT_OF_MEMORY = "53200";

  private final String state;

  JobFailure(String state, String message) {
    super(message);
    this.state = state;
  }

  JobFailure(String message) {
    this(SYSTEM_ERROR, message);
  }

  /** Spark wraps a task's failure in others, whose messages hold stack traces. */
  static JobFailure behind(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof JobFailure failure) {
        return failure;
      } else if (cause instanceof OutOfMemoryError) {
        return new JobFailure(
            OUT_OF_MEMORY, "A JVM has no room for its blocks. Lower --partition-size");
      }
    }
    return new JobFailure(thrown.toString().lines().findFirst().orElseThrow());
  }

  String state() {
    return state;
  }
}
