package dev.tacitdb.benchmarks.workloads;

import dev.tacitdb.benchmarks.Task;
import dev.tacitdb.benchmarks.keyed.Accounts;
import java.sql.SQLException;
import java.util.Random;

/** Plays a workload on one table. Every player of that workload makes the same statements. */
final class Player implements Task {
  static final int STATEMENTS_PER_RUN = 100;

  private static final int SMALL_READ_ROWS = 50;
  private static final double LARGE_READ_SHARE = 0.05;

  /** A prime above any number of rows, so that multiplying by it permutes them. */
  private static final long SHUFFLE = 1_000_000_007;

  private final Workload workload;
  private final Accounts accounts;
  private final int rows;
  private final Random random = new Random(1);
  private long inserts;
  private long deletes;
  private long digest;

  /** There must be a row for each statement that will be played. */
  Player(Workload workload, Accounts accounts, int rows) {
    this.workload = workload;
    this.accounts = accounts;
    this.rows = rows;
  }

  /** Point reads keep to the even rows and deletes to the odd, so that no read misses. */
  @Override
  public void run() throws SQLException {
    for (Workload.Kind kind : workload.hundred(random)) {
      switch (kind) {
        case POINT_READ -> accounts.select(4L * random.nextInt(rows / 2));
        case SMALL_READ -> read(SMALL_READ_ROWS);
        case LARGE_READ -> read((int) (LARGE_READ_SHARE * rows));
        case INSERT -> accounts.insert(2 * (++inserts * SHUFFLE % rows) + 1);
        case DELETE -> accounts.delete(4 * (++deletes * SHUFFLE % (rows / 2)) + 2);
      }
    }
  }

  /** Of all that it has read, and of the table as it is now. */
  long digest() throws SQLException {
    return digest + accounts.digest(0, 2L * rows);
  }

  private void read(int count) throws SQLException {
    long first = 2L * random.nextInt(rows - count);
    digest = 31 * digest + accounts.digest(first, first + 2L * count);
  }
}
