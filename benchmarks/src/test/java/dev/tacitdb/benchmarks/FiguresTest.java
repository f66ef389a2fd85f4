package dev.tacitdb.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class FiguresTest {
  @Test
  void ratiosAreToPostgresql() {
    var grid = new Grid("ms");
    grid.put("a", "PostgreSQL", 8);
    grid.put("a", "Tacit", 1);
    grid.put("b", "PostgreSQL", 2);
    grid.put("b", "Tacit", 4);

    assertThat(grid.withSummary())
        .contains(
            "| a | 1 (0.125) | 8 (1) |",
            "| **Geometric mean** | 2 (0.5) | 4 (1) |",
            "| **Worst ratio** | 2, b |");
  }

  @Test
  void answersMayDifferOnlyInOrderAndRounding() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      Rows answer = rows(connection, "('a', 1 / 3), ('b', 2)");

      assertThat(answer.differenceFrom(rows(connection, "('b', 2), ('a', 0.333333)"))).isEmpty();
      for (String wrong :
          List.of("('a', 0.3333), ('b', 2)", "('a', 2), ('b', 1 / 3)", "('b', 2)")) {
        assertThat(answer.differenceFrom(rows(connection, wrong))).isPresent();
      }
    }
  }

  private static Rows rows(Connection connection, String values) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return new Rows(statement.executeQuery("VALUES " + values));
    }
  }
}
