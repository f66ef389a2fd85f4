package dev.tacitdb.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** TPC-H at scale factor 0.01: the data, queries and answers that come with Trino's generator. */
final class Tpch {
  private static final double SCALE = 0.01;

  private Tpch() {}

  static void load(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    for (TpchTable<?> table : TpchTable.getTables()) {
      load(connection, table);
    }
    connection.setAutoCommit(true);
    Sql.run(connection, "VACUUM", "ANALYZE");
  }

  /** In PostgreSQL's dialect, with the one view as a WITH. */
  static String query(int number) throws IOException {
    return resource("q" + number + ".sql")
        .collect(joining("\n"))
        .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS([^;]*);", "WITH $1 AS ($2)")
        .replaceAll("decimal '(.*?)'", "$1")
        .replaceAll("date\\(('.*?')\\)", "CAST($1 AS DATE)");
  }

  static List<List<String>> answer(int number) throws IOException {
    return resource("q" + number + ".result").map(Tpch::cells).toList();
  }

  static List<String> cells(String row) {
    return Pattern.compile("\\|").splitAsStream(row).map(String::strip).toList();
  }

  private static Stream<String> resource(String name) throws IOException {
    try (InputStream in = TpchTable.class.getResourceAsStream("queries/" + name)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--") && !line.isBlank());
    }
  }

  private static <E extends TpchEntity> void load(Connection connection, TpchTable<E> table)
      throws SQLException {
    List<TpchColumn<E>> columns = table.getColumns();
    String key =
        switch (table.getTableName()) {
          case "lineitem" -> "l_orderkey, l_linenumber";
          case "partsupp" -> "ps_partkey, ps_suppkey";
          default -> columns.get(0).getColumnName();
        };
    Sql.run(
        connection,
        "CREATE TABLE %s (%s, PRIMARY KEY (%s))"
            .formatted(
                table.getTableName(),
                columns.stream().map(Tpch::definition).collect(joining(", ")),
                key));
    Sql.batch(
        connection,
        "INSERT INTO %s VALUES (%s)"
            .formatted(
                table.getTableName(), String.join(", ", Collections.nCopies(columns.size(), "?"))),
        StreamSupport.stream(table.createGenerator(SCALE, 1, 1).spliterator(), false)
            .map(row -> columns.stream().map(column -> value(column, row)).toList()));
  }

  private static String definition(TpchColumn<?> column) {
    String type =
        switch (column.getType().getBase()) {
          case IDENTIFIER -> "BIGINT";
          case INTEGER -> "INTEGER";
          case DATE -> "DATE";
          case DOUBLE -> "DECIMAL(12,2)";
          case VARCHAR -> "VARCHAR(%d)".formatted(column.getType().getPrecision().orElseThrow());
        };
    return column.getColumnName() + " " + type + " NOT NULL";
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(row);
      case INTEGER -> column.getInteger(row);
      case DATE -> LocalDate.EPOCH.plusDays(column.getDate(row));
      case DOUBLE -> BigDecimal.valueOf(column.getDouble(row)).setScale(2, RoundingMode.HALF_UP);
      case VARCHAR -> column.getString(row);
    };
  }
}
