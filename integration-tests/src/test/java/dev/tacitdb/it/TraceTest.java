package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Two servers hold different secrets, which agree on all that the host may learn, and run the same
 * statements. Their traces must be equal line for line. The tests share one history, in order.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TraceTest extends TwoWorldsTest {
  /** The first two words of each line that has been compared. */
  private static final Set<String> COMPARED_EVENTS = new HashSet<>();

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(World.FIRST, firstHome);
    second = new TracedWorld(World.SECOND, secondHome);
    assertSucceedsAlike(
        sql(
            """
        CREATE TABLE $item (id INTEGER PRIMARY KEY, $rank INTEGER NOT NULL, grp INTEGER,
          shelf SMALLINT, $text TEXT, price DECIMAL(12,2), weight DOUBLE PRECISION, made DATE)
        """));
    assertSucceedsAlike(sql("CREATE TABLE $group (id INTEGER PRIMARY KEY, label VARCHAR(32))"));
    assertSucceedsAlike(
        (world, connection) ->
            Sql.batch(
                connection,
                world.fill("INSERT INTO $item VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
                world.items()));
    assertSucceedsAlike(
        (world, connection) ->
            Sql.batch(connection, world.fill("INSERT INTO $group VALUES (?, ?)"), world.groups()));
  }

  @Order(1)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM $item",
        "SELECT * FROM $item WHERE id = $id",
        "SELECT id, $text FROM $item WHERE $rank < $few",
        "SELECT id, price FROM $item WHERE $rank < $some ORDER BY price DESC, $text",
        "SELECT id FROM $item WHERE $rank < $few AND ($text LIKE $pattern OR made > DATE $day OR price IS NULL)",
        "SELECT upper(substring($text FROM $few)), price * $price, extract(YEAR FROM made), CASE WHEN weight > $step THEN $word END FROM $item",
        "SELECT $text, weight FROM $item ORDER BY $text NULLS FIRST, weight DESC LIMIT 10 OFFSET 5",
        "SELECT count($text), sum(price), avg(weight), min($text), max(made), count(DISTINCT $text) FROM $item",
        "SELECT shelf, count(price), sum(price) FROM $item GROUP BY shelf ORDER BY shelf",
        "SELECT grp, max($text) FROM $item GROUP BY grp",
        "SELECT $text, count(*) FROM $item WHERE $rank < $few GROUP BY $text HAVING sum(price) > $price",
        "SELECT DISTINCT grp, shelf FROM $item",
        "SELECT i.id, g.label FROM $item i JOIN $group g ON g.id = i.grp WHERE i.$rank < $some",
        "SELECT g.id, i.price FROM $group g LEFT JOIN $item i ON i.grp = g.id AND i.$rank < $few",
        "SELECT g.label, i.price FROM $group g FULL JOIN $item i ON i.grp = g.id",
        "SELECT a.$text, b.price FROM $item a JOIN $item b ON a.grp = b.grp",
        "SELECT a.id, b.id FROM $item a JOIN $item b ON a.price < b.price WHERE a.$rank < $few AND b.$rank < 1",
        "SELECT label FROM $group g WHERE EXISTS (SELECT 1 FROM $item WHERE grp = g.id AND $rank < $few)",
        "SELECT id FROM $item i WHERE $rank < $few AND NOT EXISTS (SELECT 1 FROM $item WHERE grp = i.grp AND price > i.price)",
        "SELECT id, label IN (SELECT $text FROM $item WHERE $rank < $few) FROM $group",
        "SELECT id, (SELECT sum(price) FROM $item WHERE grp = g.id) FROM $group g",
        "WITH w AS (SELECT $text AS v FROM $item WHERE $rank < $some) SELECT v FROM w UNION ALL SELECT label FROM $group",
        "SELECT * FROM (VALUES ($step, $maybe), ($few, $word)) v (a, b) ORDER BY b"
      })
  void aQueryLooksTheSameWhateverItFinds(String query) throws Exception {
    List<String> answers = assertSucceedsAlike(sql(query));

    assertThat(answers).doesNotHaveDuplicates();
  }

  @Order(2)
  @Test
  void aFaultInAQueryLooksLikeAnAnswer() throws Exception {
    TracedWorld.Action divide = sql("SELECT id, 100 / ($rank - $divisor) FROM $item");
    List<String> outcomes = assertLooksAlike(divide);
    assertThat(outcomes.get(0)).doesNotStartWith("ERROR");
    assertThat(outcomes.get(1)).startsWith("ERROR 22012");

    assertSucceedsAlike(sql("BEGIN"));
    assertLooksAlike(divide);
    assertSucceedsAlike(sql("COMMIT"));
  }

  @Order(3)
  @Test
  void aFailedWriteDoesNotShowWhy() throws Exception {
    List<String> outcomes =
        assertLooksAlike(sql("INSERT INTO $item (id, $rank) SELECT $key, nullif($step, 1)"));

    assertThat(outcomes.get(0)).startsWith("ERROR 23502");
    assertThat(outcomes.get(1)).startsWith("ERROR 23505");
  }

  @Order(4)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE $item SET $text = $word, price = $price WHERE id = $id",
        "INSERT INTO $item (id, $rank, $text) VALUES (-10 - $step, 20000, $word), (-9 - $step, 20001, $word)",
        "INSERT INTO $group VALUES (-1, $maybe), (-2, $word)",
        "VACUUM",
        "BEGIN",
        "UPDATE $item SET id = id + 100000 WHERE $rank < $few",
        "CREATE TABLE $copy (v TEXT, price DECIMAL(12,2))",
        "INSERT INTO $copy SELECT $text, price FROM $item WHERE $rank < $some",
        "UPDATE $copy SET v = $word || substring(v FROM 1 FOR 5)",
        "DELETE FROM $item WHERE $rank < $few",
        "COMMIT",
        "SELECT count(*), sum(price) FROM $item",
        "BEGIN",
        "DELETE FROM $copy",
        "ROLLBACK",
        "VACUUM",
        "ANALYZE",
        "DROP TABLE $copy"
      })
  void aWriteLooksTheSameWhateverItChanges(String statement) throws Exception {
    assertSucceedsAlike(sql(statement));
  }

  @Order(5)
  @Test
  void recoveryLooksTheSame() throws Exception {
    first.crashAndRestart();
    second.crashAndRestart();

    assertThat(assertSucceedsAlike(sql("SELECT count(*) FROM $item")))
        .containsExactly("[8999]", "[8942]");
  }

  @Order(6)
  @Test
  void aRepeatedShapeIsOneRequestWithNoPlanning() throws Exception {
    List<String> planned = first.watch(sql("SELECT max(price) FROM $item WHERE weight > 1")).host();
    List<String> repeated =
        first.watch(sql("SELECT max(price) FROM $item WHERE weight > 2")).host();

    assertThat(planned).anyMatch(line -> line.startsWith("plan "));
    assertThat(repeated).noneMatch(line -> line.startsWith("plan "));
    // The second request is the ping that ends each watch.
    assertThat(repeated).filteredOn(line -> line.startsWith("receive ")).hasSize(2);
  }

  @Order(7)
  @Test
  void theComparisonHasCoveredSpillingAndEveryRevealOfAStatement() {
    assertThat(COMPARED_EVENTS)
        .contains(
            "write spill",
            "read spill",
            "read segment",
            "read log",
            "reveal live_rows",
            "reveal join_pairs",
            "reveal many_groups",
            "reveal text_width",
            "reveal vacuumed_rows",
            "reveal write_failed");
  }

  /** The controls. Each does depend on a secret, so the comparison must fail. */
  @Order(8)
  @Test
  void leaksAreCaught() throws Exception {
    TracedWorld.Action lookUpEachMatch =
        (world, connection) -> {
          for (String id :
              Sql.rows(connection, world.fill("SELECT id FROM $item WHERE id = $id"))) {
            Sql.rows(connection, world.fill("SELECT label FROM $group WHERE id = " + id));
          }
          return null;
        };
    TracedWorld.Action passALengthClass =
        (world, connection) ->
            Sql.rows(connection, "SELECT '" + "x".repeat(world.maxTextLength() + 1) + "'");
    TracedWorld.Action matchManyMore = sql("SELECT id FROM $item WHERE $rank < $many");

    for (TracedWorld.Action leak : List.of(passALengthClass, matchManyMore, lookUpEachMatch)) {
      assertThatThrownBy(() -> assertLooksAlike(leak)).hasMessageContaining("the host's trace");
    }
  }

  /** Returns what each world's application saw. */
  private static List<String> assertLooksAlike(TracedWorld.Action action)
      throws IOException, SQLException {
    List<TracedWorld.Views> views = first.assertLooksLike(second, action);
    views
        .get(0)
        .host()
        .forEach(line -> COMPARED_EVENTS.add(line.replaceFirst("(\\w+ \\w+).*", "$1")));
    return views.stream().map(TracedWorld.Views::application).toList();
  }

  private static List<String> assertSucceedsAlike(TracedWorld.Action action)
      throws IOException, SQLException {
    List<String> outcomes = assertLooksAlike(action);
    assertThat(outcomes).noneMatch(outcome -> outcome.startsWith("ERROR"));
    return outcomes;
  }
}
