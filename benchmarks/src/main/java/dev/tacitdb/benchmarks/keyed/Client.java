package dev.tacitdb.benchmarks.keyed;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One thread's connection to the server that {@link KeyedSuite} has prepared. */
@State(Scope.Thread)
public class Client {
  static final String URL_PROPERTY = "tacit.benchmark.url";

  /** Of the table. */
  @Param({KeyedSuite.SMALL, KeyedSuite.LARGE})
  public int rows;

  /** The engine's budget, such as {@code 128m}, or else enough for the whole index. */
  @Param(KeyedSuite.RESIDENT)
  public String memory = KeyedSuite.RESIDENT;

  private @Nullable Accounts accounts;

  @Setup
  public void connect() throws SQLException {
    accounts = new Accounts(DriverManager.getConnection(System.getProperty(URL_PROPERTY)));
  }

  @TearDown
  public void disconnect() throws SQLException {
    accounts().close();
  }

  Accounts accounts() {
    return Objects.requireNonNull(accounts);
  }

  /** A stored id with a whole page after it. */
  long storedId() {
    return 2L * ThreadLocalRandom.current().nextInt(rows - Accounts.PAGE_ROWS);
  }

  long freeId() {
    return storedId() + 1;
  }
}
