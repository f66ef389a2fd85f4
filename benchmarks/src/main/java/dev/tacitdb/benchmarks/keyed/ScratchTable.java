package dev.tacitdb.benchmarks.keyed;

import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.openjdk.jmh.runner.options.CommandLineOptionException;

/** A name that none of the user's tables has. Its table is dropped at the end, or at Ctrl-C. */
final class ScratchTable implements AutoCloseable {
  private final String url;
  private final Connection connection;
  private final String name = "tacit_bench_" + UUID.randomUUID().toString().replace("-", "");
  private final Thread onExit = new Thread(this::dropOrSay);

  ScratchTable(String url) throws CommandLineOptionException {
    this.url = url;
    try {
      connection = DriverManager.getConnection(url);
    } catch (SQLException e) {
      throw new CommandLineOptionException("cannot connect: " + e.getMessage(), e);
    }
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  String name() {
    return name;
  }

  Connection connection() {
    return connection;
  }

  @Override
  public void close() {
    dropOrSay();
    Runtime.getRuntime().removeShutdownHook(onExit);
  }

  /** The first connection may be broken, or in the middle of loading. */
  private synchronized void dropOrSay() {
    try (Connection fresh = DriverManager.getConnection(url)) {
      connection.abort(Runnable::run);
      Sql.run(fresh, "DROP TABLE IF EXISTS " + name);
    } catch (SQLException e) {
      System.err.println("tacit: drop the table " + name + " yourself. " + e.getMessage());
    }
  }
}
