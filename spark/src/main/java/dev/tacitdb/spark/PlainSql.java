package dev.tacitdb.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Plain Spark SQL, as the benchmarks' rival. It takes the master as its argument, and Spark's
 * settings as system properties. For each line of SQL it prints the number of rows. For an empty
 * line it prints the last statement's rows, with tabs, and with # before a number or ' before text.
 */
public final class PlainSql {
  private PlainSql() {}

  public static void main(String[] arguments) throws IOException {
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    var out = new PrintWriter(System.out, false, UTF_8);
    try (SparkSession spark =
        SparkSession.builder().config(Contexts.base(arguments[0], "Plain SQL")).getOrCreate()) {
      Contexts.quieten(spark.sparkContext());
      List<Row> rows = List.of();
      for (String sql = in.readLine(); sql != null; sql = in.readLine()) {
        if (sql.isEmpty()) {
          rows.forEach(row -> out.println(line(row)));
        } else {
          rows = spark.sql(sql).collectAsList();
          out.println(rows.size());
        }
        out.flush();
      }
    }
  }

  private static String line(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(row::get)
        .map(cell -> (cell instanceof Number ? "#" : "'") + cell)
        .collect(joining("\t"));
  }
}
