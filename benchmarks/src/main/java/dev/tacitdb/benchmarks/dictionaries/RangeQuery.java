package dev.tacitdb.benchmarks.dictionaries;

import dev.tacitdb.benchmarks.Task;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.SplittableRandom;

/** Fetches the rows of so many neighbouring values, from a new place each time. */
final class RangeQuery implements Task, AutoCloseable {
  private final Values values;
  private final int size;
  private final PreparedStatement statement;
  private final SplittableRandom random = new SplittableRandom(1);
  private int first;
  private long digest;

  RangeQuery(Connection connection, Values values, int size) throws SQLException {
    this.values = values;
    this.size = size;
    statement = connection.prepareStatement("SELECT c FROM t WHERE c BETWEEN ? AND ?");
  }

  @Override
  public void before() throws SQLException {
    first = random.nextInt(values.distinct() - size + 1);
    statement.setString(1, values.text(first));
    statement.setString(2, values.text(first + size - 1));
    digest = 0;
  }

  @Override
  public void run() throws SQLException {
    try (ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        digest += rows.getString(1).hashCode();
      }
    }
  }

  @Override
  public void after() {
    if (digest != values.digest(first, size)) {
      throw new IllegalStateException("The range from " + values.text(first) + " is wrong");
    }
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
