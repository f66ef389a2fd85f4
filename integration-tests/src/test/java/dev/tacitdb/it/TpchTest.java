package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tacitdb.benchmarks.Tpch;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpchTest {
  @TempDir static Path home;

  @BeforeAll
  static void load() throws Exception {
    try (TestServer server = new TestServer(home);
        Connection connection = server.connect()) {
      Tpch.load(connection, Tpch.ANSWERED_SCALE, "protection = 'oblivious'");
    }
  }

  @Test
  void allQueriesGiveTheirPublishedAnswers() throws Exception {
    try (TestServer server = new TestServer(home, "--threads", "2")) {
      assertAnswers(server);
    }
  }

  @Test
  void theAnswersAreTheSameWhenTheEngineSpills() throws Exception {
    Path trace = home.resolve("trace");
    try (TestServer server =
        new TestServer(
            home,
            "--threads",
            "2",
            "--isa",
            "portable",
            "--enclave-memory",
            "8m",
            "--trace",
            trace.toString())) {
      assertAnswers(server);
    }
    try (Stream<String> lines = Files.lines(trace)) {
      assertThat(lines.filter(line -> line.startsWith("read spill-")).count()).isPositive();
    }
  }

  private static void assertAnswers(TestServer server) throws IOException, SQLException {
    try (Connection connection = server.connect()) {
      for (int query = 1; query <= Tpch.QUERIES; query++) {
        List<String> rows = Sql.rows(connection, Tpch.query(query));
        List<List<String>> answer = Tpch.answer(query);
        assertThat(rows).as("Q%d", query).hasSameSizeAs(answer);
        for (int row = 0; row < rows.size(); row++) {
          assertRow("Q" + query + ", row " + (row + 1), Tpch.cells(rows.get(row)), answer.get(row));
        }
      }
    }
  }

  /** A published number is rounded to the places that it shows. */
  private static void assertRow(String where, List<String> row, List<String> answer) {
    assertThat(row).as(where).hasSameSizeAs(answer);
    for (int column = 0; column < row.size(); column++) {
      String expected = answer.get(column);
      if (expected.matches("-?\\d+(\\.\\d+)?")) {
        var number = new BigDecimal(expected);
        assertThat(new BigDecimal(row.get(column)))
            .as(where)
            .isCloseTo(
                number,
                within(BigDecimal.valueOf(5, Math.min(Math.max(number.scale(), 2), 6) + 1)));
      } else {
        assertThat(row.get(column)).as(where).isEqualTo(expected);
      }
    }
  }
}
