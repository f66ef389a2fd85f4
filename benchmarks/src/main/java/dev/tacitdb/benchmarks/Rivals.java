package dev.tacitdb.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/** The plaintext databases that run beside Tacit, each new and empty. */
public final class Rivals implements AutoCloseable {
  public static final String ALL = "postgresql,duckdb";
  public static final String NONE = "none";

  /** Durable, with room for all data in memory, and without a JIT that costs more than it gains. */
  private static final List<String> POSTGRES_SETTINGS =
      List.of(
          "shared_buffers=3GB",
          "work_mem=256MB",
          "maintenance_work_mem=512MB",
          "max_wal_size=8GB",
          "random_page_cost=1.1",
          "jit=off");

  private final List<Contender> contenders = new ArrayList<>();
  private @Nullable LocalPostgres postgres;

  /** Those that {@code -p rivals} names. */
  public Rivals(Options options, String byDefault, Path folder)
      throws IOException, SQLException, CommandLineOptionException {
    List<String> names =
        Parameters.among(options, "rivals", List.of((ALL + "," + NONE).split(",")), byDefault);
    if (names.contains(Product.DUCKDB.key())) {
      add(Product.DUCKDB, DuckDb.open(folder.resolve("rival.duckdb")));
    }
    if (names.contains(Product.POSTGRESQL.key())) {
      postgres = new LocalPostgres(POSTGRES_SETTINGS.toArray(String[]::new));
      String url = postgres.createDatabase() + "&reWriteBatchedInserts=true";
      add(Product.POSTGRESQL, DriverManager.getConnection(url));
    }
  }

  public List<Contender> contenders() {
    return contenders;
  }

  /** The given one, and then the rivals. */
  public List<Contender> beside(Contender tacit) {
    return Stream.concat(Stream.of(tacit), contenders.stream()).toList();
  }

  /** Writes out what loading has left, which would otherwise be done while another is timed. */
  public void checkpoint() throws SQLException {
    for (Contender rival : contenders) {
      Sql.run(rival.connection(), "CHECKPOINT");
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      for (Contender rival : contenders) {
        rival.connection().close();
      }
    } finally {
      if (postgres != null) {
        postgres.close();
      }
    }
  }

  private void add(Product product, Connection connection) {
    contenders.add(0, new Contender(product.title(), product, connection));
  }
}
