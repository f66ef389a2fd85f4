package dev.tacitdb.fuzz;

import com.sun.management.ThreadMXBean;
import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;

/** What must hold of every parser, whatever its input. The fuzzer's timeout finds a hang. */
final class Oracle {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Oracle() {}

  /** Whatever this throws is a finding. */
  static void check(Target target, byte[] input) {
    long limit = target.maxAllocatedBytes();
    long bytes = bytesToRead(target, input);
    if (bytes > limit) {
      // The first reading may have loaded classes.
      bytes = bytesToRead(target, input);
    }
    if (bytes > limit) {
      throw new AssertionError("An input of %d bytes took over %d".formatted(input.length, limit));
    }
  }

  private static long bytesToRead(Target target, byte[] input) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    try {
      target.read(input);
    } catch (IOException refused) {
      // The driver gives it a state.
    } catch (SQLException refused) {
      if (SqlState.of(refused.getSQLState()) == SqlState.INTERNAL_ERROR
          && !target.allowsInternalError()) {
        throw new AssertionError("The state is " + refused.getSQLState(), refused);
      }
    }
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }
}
