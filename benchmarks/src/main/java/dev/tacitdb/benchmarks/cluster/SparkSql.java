package dev.tacitdb.benchmarks.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.benchmarks.Jvm;
import dev.tacitdb.benchmarks.Rows;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Plain Spark SQL in a process of its own, with its tables cached in the executors' memory. */
final class SparkSql implements AutoCloseable {
  private final Path folder;
  private final Process process;
  private final PrintWriter statements;
  private final BufferedReader answers;

  SparkSql(LocalCluster cluster, Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    List<String> arguments = new ArrayList<>();
    LocalCluster.SHARE.forEach(setting -> arguments.add("-D" + setting));
    arguments.addAll(
        List.of(
            // Its default of 200 suits a far larger cluster.
            "-Dspark.sql.shuffle.partitions=" + LocalCluster.WORKERS,
            "-Dspark.sql.warehouse.dir=" + folder,
            "-Dspark.ui.enabled=false",
            "dev.tacitdb.spark.PlainSql",
            cluster.url()));
    process = Jvm.start(true, arguments);
    statements = new PrintWriter(process.outputWriter(UTF_8), true);
    answers = process.inputReader(UTF_8);
  }

  /** The table's text must hold no tab, quote or line break. */
  void copy(Connection from, String table) throws IOException, SQLException {
    Path file = folder.resolve(table + ".tsv");
    var columns = new StringJoiner(", ");
    try (Statement statement = from.createStatement();
        var out = new PrintWriter(Files.newBufferedWriter(file))) {
      statement.setFetchSize(10_000);
      ResultSet rows = statement.executeQuery("SELECT * FROM " + table);
      ResultSetMetaData shape = rows.getMetaData();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        columns.add(shape.getColumnName(column) + " " + typeOf(shape.getColumnType(column)));
      }
      while (rows.next()) {
        var line = new StringJoiner("\t");
        for (int column = 1; column <= shape.getColumnCount(); column++) {
          line.add(rows.getString(column));
        }
        out.println(line);
      }
    }
    String path = file.toUri().toString().replace("'", "%27");
    count(
        "CREATE TEMPORARY VIEW %s (%s) USING csv OPTIONS (path '%s', sep '\\t')"
            .formatted(table, columns, path));
    count("CACHE TABLE " + table);
  }

  /** The rows reach Spark's driver, and go no further. */
  int count(String sql) throws SQLException {
    statements.println(sql.replace('\n', ' '));
    return Integer.parseInt(line());
  }

  Rows rows(String sql) throws SQLException {
    int count = count(sql);
    statements.println();
    List<List<Object>> rows = new ArrayList<>();
    while (rows.size() < count) {
      rows.add(Arrays.stream(line().split("\t", -1)).map(SparkSql::cell).toList());
    }
    return new Rows(rows);
  }

  @Override
  public void close() {
    statements.close();
    process.onExit().join();
  }

  private String line() throws SQLException {
    try {
      String line = answers.readLine();
      if (line == null) {
        throw new IOException("It has ended");
      }
      return line;
    } catch (IOException e) {
      throw new SQLException("Spark SQL gave no answer", e);
    }
  }

  private static Object cell(String text) {
    return text.startsWith("#") ? Double.valueOf(text.substring(1)) : text.substring(1);
  }

  private static String typeOf(int jdbcType) {
    return switch (jdbcType) {
      case Types.INTEGER -> "INT";
      case Types.DOUBLE -> "DOUBLE";
      case Types.DATE -> "DATE";
      default -> "STRING";
    };
  }
}
