package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static java.sql.Statement.RETURN_GENERATED_KEYS;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedKeysTest extends InMemoryTest {
  @BeforeEach
  void createTickets() throws SQLException {
    run("CREATE TABLE ticket (id SERIAL, \"Note\" TEXT PRIMARY KEY)");
  }

  @Test
  void theKeysAreAllColumnsOrThoseNamedOrNumberedOrReturned() throws SQLException {
    Statement statement = connection.createStatement();
    String insert = "INSERT INTO ticket (\"Note\") VALUES ('%s') -- one";

    assertThat(statement.executeUpdate(insert.formatted("a"), RETURN_GENERATED_KEYS)).isEqualTo(1);
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly("1|a");
    assertThat(statement.execute(insert.formatted("b"), new String[] {"Note", "id"})).isFalse();
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly("b|2");
    statement.executeLargeUpdate(insert.formatted("c"), new int[] {1});
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly("3");
    statement.execute("DELETE FROM ticket WHERE id = 2 RETURNING -id", RETURN_GENERATED_KEYS);
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly("-2");

    assertThat(statement.execute("SELECT id FROM ticket", RETURN_GENERATED_KEYS)).isTrue();
    assertThat(Sql.rows(statement.getGeneratedKeys())).isEmpty();
  }

  @Test
  void aKeyThatDoesNotExistWritesNothing() throws SQLException {
    Statement statement = connection.createStatement();
    String insert = "INSERT INTO ticket VALUES (1, 'a')";

    assertFails("42703", () -> statement.execute(insert, new String[] {"id; --"}));
    assertFails("22023", () -> statement.execute(insert, new int[] {3}));
    assertThat(rows("SELECT id FROM ticket")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"VALUES (?)", "SELECT lower(?)"})
  void aBatchGivesItsKeysInItsOwnOrder(String source) throws SQLException {
    PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO ticket (\"Note\") " + source, RETURN_GENERATED_KEYS);
    for (String note : List.of("z", "a", "m")) {
      insert.setString(1, note);
      insert.addBatch();
    }

    assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
    assertThat(Sql.rows(insert.getGeneratedKeys())).containsExactly("1|z", "2|a", "3|m");
  }
}
