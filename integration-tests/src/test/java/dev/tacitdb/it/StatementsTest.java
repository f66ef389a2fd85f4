package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest extends ConnectedTest {
  private static final String INSERT = "INSERT INTO ward VALUES (?, ?)";
  private static final String ALL = "SELECT * FROM ward ORDER BY id";

  @BeforeEach
  void createWards() throws SQLException {
    run(
        "CREATE TABLE ward (id INTEGER PRIMARY KEY, name VARCHAR(5) NOT NULL)",
        "INSERT INTO ward VALUES (1, 'North'), (2, 'East')");
  }

  @Test
  void aStatementHasOneResultAndThenNoMore() throws SQLException {
    Statement statement = connection.createStatement();

    assertThat(statement.execute("UPDATE ward SET name = 'x' WHERE id > 1")).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(1);
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(statement.execute(ALL)).isTrue();
    assertThat(Sql.rows(statement.getResultSet())).containsExactly("1|North", "2|x");
  }

  @Test
  void theWrongExecuteMethodRunsNothing() throws SQLException {
    Statement statement = connection.createStatement();

    assertFails("02000", () -> statement.executeQuery("DELETE FROM ward"));
    assertFails("0100E", () -> statement.executeUpdate(ALL));
    assertThat(rows(ALL)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      INSERT INTO ward VALUES (3, 'a'), (1, 'b')    | 23505 | (id) in table "ward"
      UPDATE ward SET id = 7                        | 23505 | (id) in table "ward"
      INSERT INTO ward VALUES (3, 'a'), (4, NULL)   | 23502 | "name"
      UPDATE ward SET name = nullif(name, 'East')   | 23502 | column "name" of table "ward"
      ~UPDATE ward SET name = name || 'x'~          | 22001 | too long
      UPDATE ward SET id = id * 2000000000          | 22003 | out of range
      DELETE FROM ward WHERE 1 / (id - 2) < 0       | 22012 | Division by zero
      SELECT (SELECT id FROM ward)                  | 21000 | more than one row
      SELECT storey FROM ward                       | 42703 | storey
      DELETE FROM wards                             | 42P01 | wards
      DELETE FORM ward                              | 42601 | column 8: expected FROM
      CREATE TABLE ward (a INTEGER)                 | 42P07 | ward
      """)
  void anErrorSaysWhatIsWrongAndChangesNothing(String sql, String state, String words)
      throws SQLException {
    assertFails(state, () -> run(sql)).hasMessageContaining(words);
    assertThat(rows(ALL)).containsExactly("1|North", "2|East");
  }

  @Test
  void aPreparedStatementKeepsItsArgumentsUntilTheyAreCleared() throws SQLException {
    PreparedStatement select =
        connection.prepareStatement("SELECT '?', name FROM ward WHERE id = ? + ? -- why?");
    select.setInt(1, 1);
    select.setInt(2, 0);
    assertThat(Sql.rows(select.executeQuery())).containsExactly("?|North");
    select.setLong(2, 1);
    assertThat(Sql.rows(select.executeQuery())).containsExactly("?|East");

    select.clearParameters();
    assertFails("22023", select::executeQuery).hasMessageContaining("Parameter 1");
    assertFails("22023", () -> select.setInt(3, 0));
  }

  @Test
  void aBatchCountsTheRowsOfEachEntry() throws SQLException {
    assertThat(
            Sql.batch(
                connection,
                INSERT + ", (?, 'z')",
                Stream.of(List.of(3, "a", 4), List.of(5, "b", 6))))
        .containsExactly(2, 2);
    assertThat(
            Sql.batch(
                connection,
                "DELETE FROM ward WHERE id > ?",
                Stream.of(List.of(3), List.of(4), List.of(2))))
        .containsExactly(3, 0, 1);
    assertThat(Sql.batch(connection, INSERT, Stream.empty())).isEmpty();
  }

  @Test
  void aBatchThatFailsLeavesNoneOfItsRows() throws SQLException {
    Statement mixed = connection.createStatement();
    mixed.addBatch("DELETE FROM ward WHERE id = 1");
    mixed.addBatch("INSERT INTO ward VALUES (2, 'again')");

    assertFails("23505", mixed::executeBatch).isInstanceOf(BatchUpdateException.class);
    assertFails(
            "23505",
            () -> Sql.batch(connection, INSERT, Stream.of(List.of(3, "a"), List.of(3, "b"))))
        .hasFieldOrPropertyWithValue(
            "updateCounts", new int[] {Statement.EXECUTE_FAILED, Statement.EXECUTE_FAILED});
    assertThat(rows(ALL)).containsExactly("1|North", "2|East");
  }

  @Test
  void aBatchTooLargeForOneMessageIsStillAllOrNothing() throws SQLException {
    run("CREATE TABLE scan (id INTEGER PRIMARY KEY, image TEXT)");
    // One long value pads all 4,100 to 64 KiB. The duplicate is in the second message.
    Stream<List<Object>> scans =
        IntStream.range(0, 4100)
            .mapToObj(id -> List.of(id % 4099, id == 0 ? "x".repeat(40_000) : ""));

    assertFails("23505", () -> Sql.batch(connection, "INSERT INTO scan VALUES (?, ?)", scans));
    assertThat(rows("SELECT count(*) FROM scan")).containsExactly("0");
  }

  @Test
  void aCachedPlanFollowsAnotherConnectionsChangeOfSchema() throws SQLException {
    PreparedStatement select = connection.prepareStatement(ALL);
    assertThat(Sql.rows(select.executeQuery())).hasSize(2);
    try (Connection other = server.connect()) {
      Sql.run(
          other,
          "DROP TABLE ward",
          "CREATE TABLE ward (open BOOLEAN, id DATE)",
          "INSERT INTO ward VALUES (TRUE, '2024-01-01')");
      assertThat(Sql.rows(select.executeQuery())).containsExactly("t|2024-01-01");

      Sql.run(other, "DROP TABLE ward");
      assertFails("42P01", select::executeQuery);
    }
  }

  @Test
  void aResultSetKnowsWhereItIsAndStopsAtMaxRows() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setMaxRows(1);
    ResultSet result = statement.executeQuery(ALL);

    assertThat(result.isBeforeFirst()).isTrue();
    assertFails("24000", () -> result.getInt(1));
    assertThat(List.of(result.next(), result.isFirst(), result.isLast(), result.getRow()))
        .isEqualTo(List.of(true, true, true, 1));
    assertFails("22023", () -> result.getInt(3));
    assertFails("42703", () -> result.getInt("storey"));
    assertThat(List.of(result.next(), result.isAfterLast())).containsExactly(false, true);
  }

  @Test
  void closingSpreadsToWhatWasOpenedFromIt() throws SQLException {
    Statement statement = connection.createStatement();
    statement.closeOnCompletion();
    ResultSet first = statement.executeQuery(ALL);
    ResultSet second = statement.executeQuery(ALL);
    assertThat(List.of(first.isClosed(), statement.isClosed())).containsExactly(true, false);
    second.close();
    assertFails("55000", () -> statement.execute(ALL));

    ResultSet third = Sql.firstRow(connection, ALL);
    connection.close();
    assertThat(List.of(third.isClosed(), connection.isValid(1))).containsExactly(true, false);
    assertFails("08003", connection::createStatement);
  }

  @Test
  void aCachedPlanDoesNotRefuseWhatAnotherConnectionsNewTableTakes() throws SQLException {
    try (Connection other = server.connect()) {
      Sql.run(other, "DROP TABLE ward", "CREATE TABLE ward (id TEXT PRIMARY KEY, name TEXT)");
    }
    run("INSERT INTO ward VALUES ('a', NULL), ('b', 'North-east')");

    assertThat(rows(ALL)).containsExactly("a|null", "b|North-east");
  }

  @Test
  void aNullHasTheTypeThatItsSetterNames() throws SQLException {
    PreparedStatement select =
        connection.prepareStatement("SELECT ? + ?, extract(year FROM DATE '2020-01-01' - ?), ?");
    select.setNull(1, Types.BIGINT);
    select.setBigDecimal(2, null);
    select.setObject(3, null, Types.INTEGER);
    select.setNull(4, Types.NULL);

    assertThat(Sql.rows(select.executeQuery())).containsExactly("null|null|null");
  }
}
