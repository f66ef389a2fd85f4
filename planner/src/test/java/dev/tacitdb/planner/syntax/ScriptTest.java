package dev.tacitdb.planner.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.error.Limits;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;''b\\'",
        "SELECT E'\\';'",
        "SELECT E'a' -- ;\n '\\';'",
        "SELECT \"a;\"\"b\"",
        "SELECT $$;$$, $a$ $$; $b$ $a$",
        "SELECT a$b$",
        "SELECT 1 /* /* ; */ ; */ -- ;\n",
        "SELECT (1; 2)",
        "/*+ hint; */ SELECT date'\\'"
      })
  void aSemicolonInsideSomethingEndsNoStatement(String statement) throws SQLException {
    assertThat(Script.split(statement + ";SELECT 2")).containsExactly(statement, "SELECT 2");
  }

  @Test
  void piecesComeWithTheirLinesAndWithoutWhatIsBlank() throws IOException, SQLException {
    var script =
        new Script(new StringReader("\uFEFF-- a\r\n;;\n\\d t;\r\nCOPY\n t;\n\n/* */ SELECT ';"));

    assertThat(script.next()).isEqualTo(new Script.Piece("\\d t;", 3, true));
    assertThat(script.next()).isEqualTo(new Script.Piece("COPY\n t", 4, true));
    assertThat(script.next()).isEqualTo(new Script.Piece("SELECT ';", 7, false));
    assertThat(script.next()).isNull();
  }

  @Test
  void aStatementComesWithoutWaitingForMoreInput() throws IOException, SQLException {
    var typed = new PipedWriter();
    var script = new Script(new PipedReader(typed));
    typed.write("SELECT 'a';");

    assertThat(script.next()).isEqualTo(new Script.Piece("SELECT 'a'", 1, true));
  }

  @Test
  void theGuardsOfADumpAreSkipped() throws SQLException {
    assertThat(Script.split("\\restrict k\nSELECT 1;\n\\unrestrict k\n"))
        .containsExactly("SELECT 1");
  }

  @Test
  void theLimitIsOnAStatementAndNotOnTheScript() throws SQLException {
    String half = "'" + "x".repeat(Limits.STATEMENT_CHARS / 2) + "'";

    assertThat(Script.split(half + ";" + half)).hasSize(2);
    assertThatThrownBy(() -> Script.split(half + half))
        .hasFieldOrPropertyWithValue("SQLState", "54000");
  }

  @Test
  void generatedKeysAreAskedForBeforeTheSemicolonAndComments() {
    assertThat(GeneratedKeys.asked("WITH w AS (TABLE u) DELETE FROM t; -- x", List.of("a\"b", "C")))
        .isEqualTo("WITH w AS (TABLE u) DELETE FROM t RETURNING \"a\"\"b\", \"C\"; -- x");
    assertThat(GeneratedKeys.asked("insert into t values ('returning') -- x", List.of()))
        .isEqualTo("insert into t values ('returning') RETURNING * -- x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"WITH update AS (TABLE u) SELECT 1 FOR UPDATE", "DELETE FROM t Returning a", ""})
  void theyAreNotAskedOfAQueryOrTwice(String sql) {
    assertThat(GeneratedKeys.asked(sql, List.of())).isSameAs(sql);
  }
}
