package dev.tacitdb.it;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs scripts whose answers were recorded from PostgreSQL 15, each in a database of its own. Each
 * paragraph is a statement, followed by its labels and rows, its update count or its SQLSTATE.
 */
class PostgresqlAnswersTest {
  private static final Path SCRIPTS =
      TacitProcess.ROOT.resolve("integration-tests/src/test/resources/postgresql");
  private static final String ENCRYPTED = " WITH (protection = 'encrypted')";

  @TempDir Path home;

  /** The property {@code scripts} may give the start of their names. */
  static List<String> scripts() throws IOException {
    try (Stream<Path> files = Files.list(SCRIPTS)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.startsWith(System.getProperty("scripts", "")))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void everyStatementAnswersAsPostgresqlDid(String script) throws Exception {
    play(script, sql -> sql);
  }

  @Test
  void soDoesEveryStatementOnEncryptedTables() throws Exception {
    play("core.txt", sql -> sql.replaceFirst("^CREATE TABLE .*\\)$", "$0" + ENCRYPTED));
  }

  private void play(String script, UnaryOperator<String> rewrite) throws Exception {
    var softly = new SoftAssertions();
    try (var server = new TestServer(home);
        Connection connection = server.connect()) {
      for (String paragraph : Files.readString(SCRIPTS.resolve(script)).split("\n\n", -1)) {
        List<String> lines = paragraph.lines().toList();
        softly
            .assertThat(answer(connection, rewrite.apply(lines.get(0))))
            .as(lines.get(0))
            .isEqualTo(lines.subList(1, lines.size()));
      }
    }
    softly.assertAll();
  }

  private static List<String> answer(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql)
          ? table(statement.getResultSet())
          : List.of("count " + statement.getUpdateCount());
    } catch (SQLException e) {
      return List.of("error " + e.getSQLState());
    }
  }

  private static List<String> table(ResultSet result) throws SQLException {
    List<String> lines = new ArrayList<>();
    do {
      var line = new StringJoiner("|", "|", "|");
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        line.add(lines.isEmpty() ? result.getMetaData().getColumnLabel(i) : text(result, i));
      }
      lines.add(line.toString());
    } while (result.next());
    return lines;
  }

  /** Exact numbers agree to six places, and a float's zero has no sign. */
  private static String text(ResultSet result, int column) throws SQLException {
    Object value = result.getObject(column);
    if (value instanceof BigDecimal number) {
      return number.setScale(6, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString();
    }
    if (value instanceof Double number) {
      return String.valueOf(number + 0.0);
    }
    boolean isLocal = result.getMetaData().getColumnTypeName(column).equalsIgnoreCase("timestamp");
    return value == null || value instanceof Number || value instanceof Boolean || isLocal
        ? String.valueOf(value)
        : result.getString(column);
  }
}
