package dev.tacitdb.cli.shell;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Runs the inserts that wait for more of a pipe, when its writer pauses. */
final class PausingReader extends FilterReader {
  /** A pipe from pg_dump is often empty for a moment. */
  private static final int POLLS = 200;

  private static final Duration POLL = Duration.ofMillis(1);

  private final InsertRun inserts;

  PausingReader(Reader pipe, InsertRun inserts) {
    super(pipe);
    this.inserts = inserts;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    for (int polls = 0; !inserts.isEmpty() && !ready(); polls++) {
      if (polls == POLLS) {
        inserts.flush();
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    return super.read(into, offset, length);
  }
}
