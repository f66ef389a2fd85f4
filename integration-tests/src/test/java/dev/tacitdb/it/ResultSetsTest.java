package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static java.sql.ResultSet.CLOSE_CURSORS_AT_COMMIT;
import static java.sql.ResultSet.CONCUR_READ_ONLY;
import static java.sql.ResultSet.CONCUR_UPDATABLE;
import static java.sql.ResultSet.TYPE_FORWARD_ONLY;
import static java.sql.ResultSet.TYPE_SCROLL_INSENSITIVE;
import static java.sql.ResultSet.TYPE_SCROLL_SENSITIVE;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResultSetsTest extends InMemoryTest {
  private static final String ALL = "SELECT * FROM ward ORDER BY id";

  @BeforeEach
  void createWards() throws SQLException {
    run(
        "CREATE TABLE ward (id SERIAL PRIMARY KEY, name TEXT, code CHAR(4))",
        "INSERT INTO ward (name, code) VALUES ('North', 'N'), ('😀😀😀', 'SE'), (NULL, 'WEST')");
  }

  @Test
  void aScrollingResultMovesEveryWayAndStopsJustOutsideItsRows() throws SQLException {
    ResultSet result = scrolling(ALL);

    assertThat(List.of(result.absolute(2), result.getInt(1), result.isLast()))
        .isEqualTo(List.of(true, 2, false));
    assertThat(List.of(result.last(), result.getRow(), result.isLast()))
        .isEqualTo(List.of(true, 3, true));
    assertThat(List.of(result.relative(-2), result.getInt(1))).isEqualTo(List.of(true, 1));
    assertThat(List.of(result.relative(9), result.isAfterLast(), result.getRow()))
        .isEqualTo(List.of(false, true, 0));
    assertThat(List.of(result.previous(), result.getInt(1))).isEqualTo(List.of(true, 3));
    assertThat(List.of(result.absolute(-3), result.isFirst())).containsOnly(true);
    assertThat(List.of(result.absolute(-9), result.isBeforeFirst())).containsExactly(false, true);
    run("DELETE FROM ward");
    assertThat(Sql.rows(result, "id")).containsExactly("1", "2", "3");
  }

  @Test
  void anEmptyResultIsNeitherBeforeNorAfterItsRows() throws SQLException {
    ResultSet result = scrolling("SELECT * FROM ward WHERE id < 0");

    assertThat(List.of(result.isBeforeFirst(), result.last(), result.first(), result.isAfterLast()))
        .containsOnly(false);
  }

  @Test
  void aKindOfResultThatCannotBeGivenIsRefusedOrWarnedOf() throws SQLException {
    assertFails("24000", Sql.firstRow(connection, ALL)::previous);
    assertFails("0A000", () -> connection.createStatement(TYPE_FORWARD_ONLY, CONCUR_UPDATABLE));
    assertFails("22023", () -> connection.createStatement(7, CONCUR_READ_ONLY));

    Statement sensitive = connection.createStatement(TYPE_SCROLL_SENSITIVE, CONCUR_READ_ONLY);
    assertThat(sensitive.executeQuery(ALL).getType()).isEqualTo(TYPE_SCROLL_INSENSITIVE);
    assertThat(connection.getWarnings().getMessage()).contains("TYPE_SCROLL_INSENSITIVE");
  }

  @Test
  void aCommitClosesOnlyTheResultsThatAskedForIt() throws SQLException {
    connection.setAutoCommit(false);
    ResultSet held = scrolling(ALL);
    ResultSet brief =
        connection
            .createStatement(TYPE_FORWARD_ONLY, CONCUR_READ_ONLY, CLOSE_CURSORS_AT_COMMIT)
            .executeQuery(ALL);
    assertThat(brief.next()).isTrue();

    connection.commit();

    assertThat(List.of(held.isClosed(), brief.isClosed())).containsExactly(false, true);
  }

  @Test
  void aMaximumFieldSizeCutsTextAlone() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setMaxFieldSize(2);

    assertThat(Sql.rows(statement.executeQuery("SELECT id * 100, name, code FROM ward ORDER BY 1")))
        .containsExactly("100|No|N ", "200|😀😀|SE", "300|null|WE");
  }

  @Test
  void metadataKnowsWhichColumnsCountThemselves() throws SQLException {
    ResultSetMetaData columns = scrolling("SELECT id AS n, name, id + 1 FROM ward").getMetaData();

    assertThat(
            List.of(
                columns.isAutoIncrement(1), columns.isAutoIncrement(2), columns.isAutoIncrement(3)))
        .containsExactly(true, false, false);
  }

  private ResultSet scrolling(String query) throws SQLException {
    return connection
        .prepareStatement(query, TYPE_SCROLL_INSENSITIVE, CONCUR_READ_ONLY)
        .executeQuery();
  }
}
