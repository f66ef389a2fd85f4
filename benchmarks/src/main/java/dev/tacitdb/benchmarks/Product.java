package dev.tacitdb.benchmarks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.stream.Stream;

/** The databases that are compared. */
public enum Product {
  TACIT("Tacit"),
  POSTGRESQL("PostgreSQL"),
  DUCKDB("DuckDB");

  private final String title;

  Product(String title) {
    this.title = title;
  }

  public static Product of(Connection connection) throws SQLException {
    String url = connection.getMetaData().getURL();
    return Stream.of(POSTGRESQL, DUCKDB)
        .filter(rival -> url.startsWith("jdbc:" + rival.key() + ":"))
        .findAny()
        .orElse(TACIT);
  }

  public String title() {
    return title;
  }

  /** As URLs and {@code -p rivals} name it. */
  String key() {
    return title.toLowerCase(Locale.ROOT);
  }
}
