package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@link TraceTest} for statements that use an index. {@code $id} is a hit in the first world and a
 * miss in the second. The trees are in memory, since the pages that spill follow their random
 * leaves.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class IndexTraceTest extends TwoWorldsTest {
  private static final String USES_INDEX = "reveal stash_overflow";

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(World.FIRST, firstHome, "256m");
    second = new TracedWorld(World.SECOND, secondHome, "256m");
    sharedTrace(
        sql(
            """
        CREATE TABLE $item (id INTEGER PRIMARY KEY, $rank INTEGER NOT NULL UNIQUE, grp INTEGER,
          shelf SMALLINT, $text TEXT, price DECIMAL(12,2), weight DOUBLE PRECISION, made DATE)
          WITH (storage = 'indexed')
        """));
    sharedTrace(
        (world, connection) ->
            Sql.batch(
                connection,
                world.fill("INSERT INTO $item VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
                world.items()));
    sharedTrace(sql("CREATE INDEX ON $item ($text, made)"));
  }

  @Order(1)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM $item WHERE id = $id",
        "SELECT price FROM $item WHERE id IN ($id, $key, $few)",
        "SELECT id FROM $item WHERE $rank = $step",
        "/*+ IndexScan($item) */ SELECT id, price FROM $item WHERE id >= $id ORDER BY id LIMIT 50",
        "/*+ IndexScan($item) */ SELECT id FROM $item WHERE id < $id ORDER BY id DESC LIMIT 20 OFFSET 3",
        "/*+ IndexScan($item) */ SELECT id FROM $item WHERE $rank BETWEEN 0 AND $some",
        "/*+ IndexScan($item) */ SELECT id FROM $item WHERE $text = $word AND made > DATE $day ORDER BY made LIMIT 5",
        "SELECT b.price FROM $item a JOIN $item b ON b.id = a.grp WHERE a.id = $id",
        "UPDATE $item SET $text = $word WHERE id = $id",
        "INSERT INTO $item (id, $rank) VALUES (-10 - $step, 20000 + $step)",
        "DELETE FROM $item WHERE id = $id"
      })
  void aKeyedStatementLooksTheSameWhateverItFinds(String statement) throws Exception {
    assertThat(sharedTrace(sql(statement))).anyMatch(line -> line.startsWith(USES_INDEX));
  }

  @Order(2)
  @Test
  void soDoReadsOfATransactionsOwnWrites() throws Exception {
    sharedTrace(sql("BEGIN"));
    sharedTrace(sql("UPDATE $item SET id = -500000 - $step WHERE id = $id + 1"));
    for (String query :
        List.of(
            "SELECT * FROM $item WHERE id = $id + 1",
            "SELECT id FROM $item WHERE $rank = $step",
            "/*+ IndexScan($item) */ SELECT id FROM $item ORDER BY id LIMIT 3")) {
      assertThat(sharedTrace(sql(query))).anyMatch(line -> line.startsWith(USES_INDEX));
    }
    sharedTrace(sql("COMMIT"));
  }

  /** The control: these two ranges differ in their rounded size, which is declared. */
  @Order(3)
  @Test
  void theSizeOfARangeIsSeen() throws Exception {
    TracedWorld.Action range =
        sql("/*+ IndexScan($item) */ SELECT count(*) FROM $item WHERE $rank BETWEEN 0 AND $many");

    assertThat(first.watch(range).host())
        .anyMatch(line -> line.matches("reveal index_range.*=512"));
    assertThat(second.watch(range).host())
        .anyMatch(line -> line.matches("reveal index_range.*=5120"));
  }

  private static List<String> sharedTrace(TracedWorld.Action action)
      throws IOException, SQLException {
    List<TracedWorld.Views> views = first.assertLooksLike(second, action);
    assertThat(views).noneMatch(view -> view.application().startsWith("ERROR"));
    return views.get(0).host();
  }
}
