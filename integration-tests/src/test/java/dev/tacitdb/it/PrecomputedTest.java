package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The planner reads a generated column in place of its expression, where that is the same. */
class PrecomputedTest extends InMemoryTest {
  @BeforeEach
  void load() throws SQLException {
    run(
        "CREATE TABLE twin (id INT PRIMARY KEY, price DECIMAL(9,2), n INT, mail TEXT)",
        "INSERT INTO twin VALUES (1, 1.25, 3, 'Al@x'), (2, 9.99, NULL, NULL), (3, 0.01, 7, 'BO@y')",
        "CREATE TABLE sale AS SELECT * FROM twin",
        """
        ALTER TABLE sale ADD g_total DECIMAL(30,4) GENERATED ALWAYS AS (price * n) STORED,
          ADD g_rounded INT GENERATED ALWAYS AS (price + price) STORED,
          ADD g_lower TEXT GENERATED ALWAYS AS (lower(mail)) STORED,
          ADD g_count INT GENERATED ALWAYS AS (coalesce(n, id, 0)) STORED,
          ADD g_more INT GENERATED ALWAYS AS (n + 10) STORED
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT sum(price * n) FROM #                                             | g_total
          SELECT id FROM # WHERE lower(mail) = 'bo@y'                              | g_lower
          SELECT lower(mail), count(*) FROM # GROUP BY lower(mail) ORDER BY 1      | g_lower
          SELECT a.id FROM # a JOIN # b ON a.n + 10 = b.id * 13                    | g_more
          SELECT b.n + 10 FROM # a LEFT JOIN # b ON a.id = b.id + 1 ORDER BY a.id  | g_more
          SELECT coalesce(n, id, 0) FROM # ORDER BY id                             | g_count
          SELECT coalesce(b.n, b.id, 0) FROM # a LEFT JOIN # b ON a.id = b.id + 1 ORDER BY a.id |
          SELECT a.price * b.n FROM # a JOIN # b ON a.id = b.id + 2                |
          SELECT price + price FROM # ORDER BY id                                  |
          SELECT n + 10 FROM # GROUP BY n ORDER BY n                               |
          SELECT n + 11 FROM # ORDER BY id                                         |
          """)
  void theAnswerIsTheSame(String query, String column) throws SQLException {
    String plan = plan(connection, query.replace("#", "sale"));

    assertThat(rows(query.replace("#", "sale")))
        .isNotEmpty()
        .isEqualTo(rows(query.replace("#", "twin")));
    List<String> operators = plan.lines().filter(line -> line.contains("\"operation\"")).toList();
    if (column == null) {
      assertThat(operators).isNotEmpty().noneMatch(line -> line.contains("g_"));
    } else {
      assertThat(operators).anyMatch(line -> line.contains(column));
    }
  }

  @Test
  void constantsAreCheckedOnEveryRun() throws SQLException {
    try (PreparedStatement sum = connection.prepareStatement("SELECT sum(n + ?) FROM sale")) {
      for (int added : List.of(10, 11, 10, 0, 10)) {
        sum.setInt(1, added);
        assertThat(Sql.rows(sum.executeQuery())).containsExactly(Integer.toString(10 + 2 * added));
      }
      sum.setNull(1, Types.INTEGER);
      assertThat(Sql.rows(sum.executeQuery())).containsExactly("null");
    }
  }

  @Test
  void explainListsTheOutcomeAsLeakage() throws SQLException {
    assertThat(plan(connection, "SELECT n + 10 FROM sale"))
        .contains("constants match those of generated column g_more");
    assertThat(plan(connection, "SELECT n + 11 FROM sale"))
        .contains("constants do not match those of generated column g_more");
    assertThat(plan(connection, "SELECT price * n FROM sale")).doesNotContain("generated column");
  }

  @Test
  void inPaddedModeNoConstantDecidesAPlan() throws SQLException {
    try (Connection padded = DriverManager.getConnection(url + "?mode=padded")) {
      assertThat(plan(padded, "SELECT n + 10 FROM sale"))
          .isEqualTo(plan(padded, "SELECT n + 11 FROM sale"))
          .doesNotContain("g_more");
      assertThat(plan(padded, "SELECT price * n FROM sale")).contains("g_total");
    }
  }

  @Test
  void aPaddedWriteWidensAGeneratedText() throws SQLException {
    run("ALTER TABLE sale ADD PRIMARY KEY (id)");
    try (Connection padded = DriverManager.getConnection(url + "?mode=padded")) {
      Sql.run(
          padded,
          "INSERT INTO sale (id, mail) VALUES (4, '%s')".formatted("A".repeat(50)),
          "UPDATE sale SET mail = '%s' WHERE id = 1".formatted("B".repeat(100)),
          "INSERT INTO sale (id) VALUES (2) ON CONFLICT (id) DO UPDATE SET mail = '%s'"
              .formatted("C".repeat(200)));
    }

    assertThat(rows("SELECT g_lower FROM sale ORDER BY id"))
        .containsExactly("b".repeat(100), "c".repeat(200), "bo@y", "a".repeat(50));
  }

  @Test
  void aCastToTextAsDumpsHaveItIsNoDifference() throws SQLException {
    run(
        """
        CREATE TABLE t (n VARCHAR(9), g_low TEXT GENERATED ALWAYS AS (lower((n)::text)) STORED,
          g_cut TEXT GENERATED ALWAYS AS (upper(n::varchar(2))) STORED)
        """,
        "INSERT INTO t VALUES ('AbCd')");

    assertThat(plan(connection, "SELECT 1 FROM t WHERE lower(n) = 'x'")).contains("g_low");
    assertThat(rows("SELECT lower(n), upper(n), upper(n::varchar(3)) FROM t"))
        .containsExactly("abcd|ABCD|ABC");
  }

  @Test
  void aGeneratedColumnsEncodingHidesAsMuchAsThoseOfItsInputs() throws SQLException {
    run(
        """
        CREATE TABLE t (n INT ENCODING ED5, g INT GENERATED ALWAYS AS (n) STORED ENCODING ED8)
          WITH (protection = 'encrypted')
        """);

    for (String weaker :
        List.of("g SET ENCODING ED7", "g SET ENCODING ED5(11)", "n SET ENCODING ED3")) {
      Sql.assertFails("42P16", () -> run("ALTER TABLE t ALTER " + weaker));
    }
  }

  @Test
  void anIndexOnAGeneratedColumnServesItsExpression() throws SQLException {
    run("CREATE UNIQUE INDEX ON sale (g_lower)");

    assertThat(plan(connection, "SELECT id FROM sale WHERE lower(mail) = 'al@x'"))
        .contains("Probe sale by (g_lower)");
    Sql.assertFails("23505", () -> run("UPDATE sale SET mail = 'AL@X' WHERE id = 3"));
  }

  @Test
  void aBatchOfUpsertsCannotReadAGeneratedColumnThatItChanges() throws SQLException {
    run("ALTER TABLE sale ADD PRIMARY KEY (id)");
    String upsert = "INSERT INTO sale (id, n) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET n = ";

    Sql.batch(connection, upsert + "excluded.g_more", Stream.of(List.of(1, 1), List.of(1, 2)));
    Sql.assertFails(
        "0A000",
        () ->
            Sql.batch(connection, upsert + "sale.g_more", Stream.of(List.of(1, 0), List.of(1, 0))));

    assertThat(rows("SELECT n, g_more FROM sale WHERE id = 1")).containsExactly("12|22");
  }

  private static String plan(Connection on, String query) throws SQLException {
    return Sql.rows(on, "EXPLAIN (FORMAT JSON) " + query).get(0);
  }
}
