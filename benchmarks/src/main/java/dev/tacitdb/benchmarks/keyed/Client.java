package dev.tacitdb.benchmarks.keyed;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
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
  @Param(KeyedSuite.ROWS)
  public int rows;

  private @Nullable Connection connection;
  private @Nullable Accounts accounts;

  @Setup
  public void connect() throws SQLException {
    connection = DriverManager.getConnection(System.getProperty(URL_PROPERTY));
    accounts = new Accounts(connection, KeyedSuite.TABLE);
  }

  @TearDown
  public void disconnect() throws SQLException {
    Objects.requireNonNull(connection).close();
  }

  Accounts accounts() {
    return Objects.requireNonNull(accounts);
  }

  long storedId() {
    return Accounts.storedId(rows);
  }
}
