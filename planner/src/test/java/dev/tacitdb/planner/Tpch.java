package dev.tacitdb.planner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Plan;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The TPC-H schema and its 22 queries. */
public final class Tpch {
  public static final int QUERIES = 22;

  private static final Map<String, Long> ROWS_AT_SCALE_1 =
      Map.of(
          "region",
          5L,
          "nation",
          25L,
          "part",
          200_000L,
          "supplier",
          10_000L,
          "partsupp",
          800_000L,
          "customer",
          150_000L,
          "orders",
          1_500_000L,
          "lineitem",
          6_001_215L);
  private static final Map<String, List<Integer>> COMPOSITE_KEYS =
      Map.of("partsupp", List.of(0, 1), "lineitem", List.of(0, 3));

  private Tpch() {}

  /** With the sizes of scale factor 1. */
  public static Catalog catalog() {
    List<Catalog.Table> tables = new ArrayList<>();
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      tables.add(
          new Catalog.Table(
              tables.size(),
              name,
              table.getColumns().stream().map(Tpch::column).toList(),
              COMPOSITE_KEYS.getOrDefault(name, List.of(0)),
              ROWS_AT_SCALE_1.get(name)));
    }
    return new Catalog(1, tables);
  }

  /** A query, from 1 to 22, in PostgreSQL's dialect. */
  public static String sql(int query) {
    try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + query + ".sql")) {
      return new String(in.readAllBytes(), UTF_8)
          .replaceAll("(?m)^--.*$", "")
          .replaceAll("decimal '([0-9.]+)'", "$1")
          .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Plan logicalPlan(int query) {
    return LogicalPlans.plan(catalog(), sql(query));
  }

  private static Catalog.Column column(TpchColumn<?> column) {
    SqlType type =
        switch (column.getType().getBase()) {
          case IDENTIFIER, INTEGER -> SqlType.INTEGER;
          case DOUBLE -> SqlType.decimal(15, 2);
          case DATE -> SqlType.DATE;
          case VARCHAR -> SqlType.varchar(column.getType().getPrecision().orElseThrow().intValue());
        };
    int words = type.kind().isText() ? (type.precision() + 3) / 4 : type.words();
    return new Catalog.Column(column.getColumnName(), type, false, words);
  }
}
