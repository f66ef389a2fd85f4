package dev.tacitdb.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What an executor asks of the server, over Spark's own connection. An executor reads the answer
 * without this jar, so that holds only the JDK's classes.
 */
@SuppressWarnings("ArrayRecordComponent") // Calls are never compared.
sealed interface Call extends Serializable {
  /** The answer is {@link WorkerSettings#fields}. */
  record Settings() implements Call {}

  /**
   * A step of the handshake for a job's key. The answer is the server's engine's bytes, or none.
   */
  record Knock(long job, long caller, byte[] message) implements Call {}

  /** The answer is the set of those that have ended. */
  record Ended(Set<Long> jobs) implements Call {}

  /** All that the host saw of a task. */
  record Traced(long job, int stage, int partition, List<String> lines) implements Call {}
}
