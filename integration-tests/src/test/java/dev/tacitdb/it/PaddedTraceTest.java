package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@link TraceTest} in padded mode, where the two worlds agree on no size but the bounds: not even
 * on how many rows their tables have. The engine's own tests compare the leaves of the indexes.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PaddedTraceTest extends TwoWorldsTest {
  private static final World FIRST =
      world(
          Map.of(
              "rows", "40", "teams", "4", "n", "2", "id", "3", "word", "'a'", "depth", "2", "wide",
              "5", "spread", "1", "cause", "1"));
  private static final World SECOND =
      world(
          Map.of(
              "rows",
              "900",
              "teams",
              "150",
              "n",
              "280",
              "id",
              "-8",
              "word",
              "'twenty_bytes_of_text'",
              "depth",
              "90",
              "wide",
              "800",
              "spread",
              "0",
              "cause",
              "2"));

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(FIRST, firstHome, "256m");
    second = new TracedWorld(SECOND, secondHome, "256m");
    reconnect("mode=padded");
    succeed("CREATE TABLE number (i INT PRIMARY KEY)");
    assertLooksAlike(
        (world, connection) ->
            Sql.batch(
                connection,
                "INSERT INTO number VALUES (?)",
                IntStream.range(0, 1000).mapToObj(List::of)));
    succeed("CREATE TABLE team (id INT PRIMARY KEY, label TEXT) WITH (capacity = 200)");
    succeed(
        """
        CREATE TABLE person (id INT PRIMARY KEY,
          team INT REFERENCES team ON DELETE SET NULL ON UPDATE CASCADE,
          boss INT REFERENCES person ON DELETE CASCADE, note TEXT, serial SERIAL UNIQUE)
          WITH (capacity = 1200, storage = 'indexed', mode = 'padded')
        """);
    succeed("CREATE INDEX ON person (team)");
    succeed("INSERT INTO team SELECT i, $word FROM number WHERE i < $teams");
    succeed(
        """
        INSERT INTO person (id, team, boss, note)
          SELECT i, i % $teams, CASE WHEN i > 20 AND i < 20 + $depth THEN i - 1 END, $word
          FROM number WHERE i < $rows
        """);
    reconnect("mode=padded&maxResultRows=300&maxJoinRows=6000");
  }

  @Order(1)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM person WHERE id = $id",
        "SELECT * FROM person WHERE id < $n",
        "SELECT id FROM person WHERE team = 1",
        "SELECT id, note FROM person WHERE id > $n ORDER BY id LIMIT 10",
        "SELECT team, count(*), max(note) FROM person GROUP BY team",
        "SELECT DISTINCT boss FROM person",
        "SELECT p.id, t.label FROM person p JOIN team t ON t.id = p.team WHERE p.id < $n",
        "SELECT count(*) FROM person a JOIN person b ON a.team = b.team",
        "SELECT count(*) FROM team t FULL JOIN person p ON p.team = t.id AND p.id < $n",
        "SELECT count(*) FROM team a JOIN team b ON a.id > b.id + 100",
        "SELECT count(*) FROM team, person WHERE person.id < 3",
        "SELECT id, (SELECT count(*) FROM person WHERE team = t.id) FROM team t",
        "SELECT id FROM team t WHERE NOT EXISTS (SELECT 1 FROM person WHERE team = t.id AND id < $n)"
      })
  void aQueryLooksTheSameWhateverItsSizes(String query) throws Exception {
    assertThat(succeed(query)).doesNotHaveDuplicates();
  }

  @Order(2)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM person",
        "SELECT id FROM person WHERE id BETWEEN 0 AND $wide",
        "SELECT 1 / count(*) FROM person a JOIN person b ON a.team * $spread = b.team * $spread",
        "SELECT count(*) FROM team a JOIN team b ON a.id <> b.id"
      })
  void aQueryThatPassesABoundLooksLikeOneThatDoesNot(String query) throws Exception {
    assertThat(assertLooksAlike(sql(query)))
        .satisfiesExactly(
            outcome -> assertThat(outcome).doesNotStartWith("ERROR"),
            outcome -> assertThat(outcome).matches("ERROR 54000 .*max(Result|Join)Rows = .*"));
  }

  @Order(3)
  @Test
  void aFailedWriteDoesNotShowWhetherABoundWasWhy() throws Exception {
    assertFailsAlike("UPDATE person SET team = -1 WHERE id < $wide", "23503", "maxResultRows");
    assertFailsAlike(
        "INSERT INTO team SELECT i + 1000 * ($cause - 1), 'x' FROM number WHERE i < $n",
        "23505",
        "capacity");
    assertFailsAlike(
        "UPDATE team SET label = label || $word, id = id * ($cause - 1)", "23505", "widen");
  }

  @Order(4)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE person SET note = $word WHERE id = $id",
        "UPDATE person SET note = substring(note || $word FROM 1 FOR 30) WHERE id < $n",
        "UPDATE team SET label = 'a constant of over thirty-two bytes' WHERE id = $id",
        "INSERT INTO person (id) SELECT 5000 + i FROM number WHERE i < $n",
        "UPDATE team SET id = id + 500 WHERE id < 2",
        "BEGIN",
        "DELETE FROM team WHERE id = $id",
        "DELETE FROM person WHERE id = 20",
        "CREATE TABLE copy (note TEXT)",
        "INSERT INTO copy SELECT label FROM team",
        "COMMIT",
        "ALTER TABLE copy SET (capacity = 160)",
        "DELETE FROM person WHERE id >= 5000",
        "VACUUM"
      })
  void aWriteLooksTheSameWhateverItChanges(String statement) throws Exception {
    succeed(statement);
  }

  @Order(5)
  @Test
  void recoveryLooksTheSame() throws Exception {
    first.crashAndRestart();
    second.crashAndRestart();

    assertThat(succeed("SELECT count(*), (SELECT count(*) FROM copy) FROM person"))
        .containsExactly("[38|3]", "[810|150]");
  }

  /** The control. */
  @Order(6)
  @Test
  void withoutPaddingTheWorldsAreToldApart() throws Exception {
    reconnect("mode=oblivious");

    assertThatThrownBy(() -> first.assertLooksLike(second, sql("SELECT * FROM team")))
        .hasMessageContainingAll("the host's trace", "reveal live_rows");
  }

  private static void reconnect(String properties) throws Exception {
    first.reconnect(properties);
    second.reconnect(properties);
  }

  private static void assertFailsAlike(String statement, String firstState, String secondBound)
      throws Exception {
    assertThat(assertLooksAlike(sql(statement)))
        .satisfiesExactly(
            outcome -> assertThat(outcome).startsWith("ERROR " + firstState),
            outcome -> assertThat(outcome).startsWith("ERROR 54000").contains(secondBound));
  }

  private static List<String> succeed(String statement) throws IOException, SQLException {
    List<String> outcomes = assertLooksAlike(sql(statement));
    assertThat(outcomes).as(statement).noneMatch(outcome -> outcome.startsWith("ERROR"));
    return outcomes;
  }

  private static List<String> assertLooksAlike(TracedWorld.Action action)
      throws IOException, SQLException {
    List<TracedWorld.Views> views = first.assertLooksLike(second, action);
    assertThat(views.get(0).host())
        .filteredOn(line -> line.startsWith("reveal "))
        .allMatch(line -> line.matches("reveal (write_failed|stash_overflow|wrong_key) .*"));
    return views.stream().map(TracedWorld.Views::application).toList();
  }

  private static World world(Map<String, String> words) {
    return new World(0, 0, 0, 0, words);
  }
}
