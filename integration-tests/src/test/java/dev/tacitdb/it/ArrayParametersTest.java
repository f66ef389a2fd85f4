package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArrayParametersTest extends InMemoryTest {
  @BeforeEach
  void fill() throws SQLException {
    run(
        "CREATE TABLE t (id BIGINT PRIMARY KEY, name TEXT)",
        "INSERT INTO t VALUES (1, 'a'), (2, 'b,?'), (3, NULL), (4, 'd')");
  }

  @Test
  void oneStatementTakesArraysOfAnyLengthAndForm() throws SQLException {
    PreparedStatement select =
        connection.prepareStatement(
            "SELECT id FROM t WHERE id > ? AND id = ANY (?) AND id < ? ORDER BY 1");
    assertThat(select.getParameterMetaData().getParameterCount()).isEqualTo(3);
    Array made = connection.createArrayOf("BIGINT", new Long[] {4L, null, 2L});
    assertThat(made.getBaseType()).isEqualTo(Types.BIGINT);

    assertThat(ids(select, 0, made, 9)).containsExactly("2", "4");
    assertThat(ids(select, 1, new int[] {1, 2, 3, 4, 5}, 4)).containsExactly("2", "3");
    assertThat(ids(select, 0, new long[0], 9)).isEmpty();
    assertThat(ids(select, 0, "{3,1}", 9)).containsExactly("1", "3");
    assertThat(ids(select, 0, IntStream.range(3, 1000).toArray(), 9)).containsExactly("3", "4");
    select.setArray(2, made);
    select.setMaxRows(1);
    assertThat(Sql.rows(select.executeQuery())).containsExactly("2");
  }

  @Test
  void allHoldsForNoItemsButNotForNull() throws SQLException {
    PreparedStatement select =
        connection.prepareStatement("SELECT ALL (?) FROM t WHERE id <> ALL (?::int[])");
    assertThat(ids(select, 7, new int[0])).hasSize(4);
    assertThat(ids(select, 7, new Integer[] {1, 2, 4})).containsExactly("7");
    assertThat(ids(select, 7, new Integer[] {1, null})).isEmpty();
    select.setNull(2, Types.ARRAY);
    assertThat(Sql.rows(select.executeQuery())).isEmpty();
  }

  @Test
  void writesTakeThemInBatchesAndWithGeneratedKeys() throws SQLException {
    assertThat(
            Sql.batch(
                connection,
                "UPDATE t SET name = name WHERE name <> '= any (?)' AND name LIKE ANY (?)",
                Stream.of(List.of((Object) new String[] {"a", "%,?"}), List.of("{d}"))))
        .containsExactly(2, 1);
    PreparedStatement delete =
        connection.prepareStatement(
            "DELETE FROM t WHERE id = ANY (CAST(? AS bigint[]))", Statement.RETURN_GENERATED_KEYS);
    delete.setObject(1, new Long[] {1L, 4L, 5L}, Types.ARRAY);
    assertThat(delete.executeUpdate()).isEqualTo(2);
    assertThat(Sql.rows(delete.getGeneratedKeys())).containsExactlyInAnyOrder("1|a", "4|d");
  }

  @Test
  void anArrayGoesNowhereElseAndNothingElseGoesThere() throws SQLException {
    PreparedStatement select = connection.prepareStatement("SELECT ? = ANY (?)");
    assertFails("0A000", () -> select.setObject(1, new int[] {1}));
    assertFails("0A000", () -> select.setObject(2, new int[][] {{1}}));
    assertFails("42809", () -> ids(select, 1, 1));
    assertFails("22P02", () -> ids(select, 1, "1"));
    assertFails("42704", () -> connection.createArrayOf("nonsense", new Object[0]));
  }

  private static List<String> ids(PreparedStatement select, Object... arguments)
      throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      select.setObject(i + 1, arguments[i]);
    }
    return Sql.rows(select.executeQuery());
  }
}
