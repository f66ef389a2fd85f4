package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Several statements in one string. */
class ScriptsTest extends InMemoryTest {
  private static final String ALL = "SELECT a FROM t ORDER BY a";

  @BeforeEach
  void createTable() throws SQLException {
    run("CREATE TABLE t (a INTEGER PRIMARY KEY)");
  }

  @Test
  void eachStatementHasItsResultInTurn() throws SQLException {
    Statement statement = connection.createStatement();

    assertThat(statement.execute("INSERT INTO t VALUES (1), (2); SELECT ';';; " + ALL + "; -- ;"))
        .isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(2);
    assertThat(statement.getMoreResults()).isTrue();
    ResultSet kept = statement.getResultSet();
    assertThat(statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)).isTrue();
    assertThat(Sql.rows(statement.getResultSet())).containsExactly("1", "2");
    assertThat(Sql.rows(kept)).containsExactly(";");
    assertThat(List.of(statement.getMoreResults(Statement.CLOSE_ALL_RESULTS), kept.isClosed()))
        .containsExactly(false, true);
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
  }

  @Test
  void anErrorUndoesAllSinceTheLastCommit() throws SQLException {
    assertFails(
        "23505",
        () ->
            run(
                "INSERT INTO t VALUES (1); COMMIT; CREATE TABLE u (b INT);"
                    + " INSERT INTO t VALUES (2); INSERT INTO t VALUES (1)"));
    assertFails("42601", () -> run("INSERT INTO t VALUES (3); SELEC 1"));
    assertFails("25P01", () -> run("INSERT INTO t VALUES (4); SAVEPOINT s"));

    assertThat(rows(ALL)).containsExactly("1");
    assertFails("42P01", () -> run("SELECT b FROM u"));
  }

  @Test
  void beginTakesInWhatCameBeforeItAndOutlastsTheString() throws SQLException {
    run("INSERT INTO t VALUES (1); BEGIN; INSERT INTO t VALUES (2)");
    assertThat(rows(ALL)).containsExactly("1", "2");

    run("ROLLBACK");
    assertThat(rows(ALL)).isEmpty();
  }

  @Test
  void parametersAreNumberedThroughAllTheStatements() throws SQLException {
    PreparedStatement script =
        connection.prepareStatement("INSERT INTO t VALUES (?), (?); SELECT sum(a) * ? FROM t");
    script.setInt(1, 3);
    script.setInt(2, 4);
    script.setInt(3, 10);

    assertThat(script.getParameterMetaData().getParameterCount()).isEqualTo(3);
    assertThat(List.of(script.execute(), script.getMoreResults())).containsExactly(false, true);
    assertThat(Sql.rows(script.getResultSet())).containsExactly("70");
  }

  @Test
  void aNeedlessCommitIsAWarningUntilTheNextStatement() throws SQLException {
    Statement statement = connection.createStatement();

    statement.execute("COMMIT");
    assertThat(statement.getWarnings().getSQLState()).isEqualTo("25P01");
    statement.execute(";");
    assertThat((Throwable) statement.getWarnings()).isNull();
  }
}
