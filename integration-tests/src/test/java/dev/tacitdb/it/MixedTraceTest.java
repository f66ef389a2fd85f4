package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@link TraceTest} for two worlds that have the same encrypted tables and different oblivious
 * ones. Under {@code $few} and {@code $some} they have different numbers of items, which round
 * alike. A plain step that an item had reached would show the difference.
 */
class MixedTraceTest extends TwoWorldsTest {
  private static final String PLAIN = "reveal encrypted_access";
  private static final int KINDS = 9000;

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(World.FIRST, firstHome);
    second = new TracedWorld(World.SECOND, secondHome);
    for (String definition :
        List.of(
            "shelf (id INT PRIMARY KEY, room INT) WITH (protection = 'encrypted')",
            "kind (id INT PRIMARY KEY, shelf INT, size INT) WITH (protection = 'encrypted')",
            "$item (id INT PRIMARY KEY, $rank INT REFERENCES kind, grp INT, shelf SMALLINT,"
                + " $text TEXT, price DECIMAL(12,2), weight DOUBLE PRECISION, made DATE)")) {
      sharedTrace(sql("CREATE TABLE " + definition));
    }
    sharedTrace(sql("INSERT INTO shelf VALUES (0, 1), (1, 1), (2, 2), (3, NULL), (4, 3)"));
    sharedTrace(
        (world, connection) ->
            Sql.batch(
                connection,
                "INSERT INTO kind VALUES (?, ?, ?)",
                IntStream.range(0, KINDS).mapToObj(id -> List.of(id, id % 5, id % 700))));
    sharedTrace(
        (world, connection) ->
            Sql.batch(
                connection,
                world.fill("INSERT INTO $item VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
                world.items()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT i.price, room FROM $item i JOIN kind k ON k.id = $rank"
            + " JOIN shelf s ON s.id = k.shelf WHERE $rank < $few AND room > 0",
        "SELECT size, max($text) FROM $item JOIN kind k ON k.id = $rank"
            + " WHERE $rank < $some GROUP BY size ORDER BY 2",
        "SELECT size FROM kind WHERE id IN (SELECT $rank FROM $item WHERE $rank < $some)",
        "SELECT size FROM kind WHERE id < (SELECT count(*) FROM $item WHERE $rank < $few)",
        "SELECT made FROM $item WHERE $rank < $few AND shelf IN (SELECT max(shelf) FROM kind)",
        "SELECT size FROM kind WHERE id = 3 UNION ALL SELECT id FROM $item WHERE $rank < $few"
      })
  void aMixedQueryLooksTheSameWhateverTheObliviousTableHolds(String query) throws Exception {
    List<TracedWorld.Views> views = first.assertLooksLike(second, sql(query));

    assertThat(views).noneMatch(view -> view.application().startsWith("ERROR"));
    assertThat(views.get(0).application()).isNotEqualTo(views.get(1).application());
    assertThat(views.get(0).host()).anyMatch(line -> line.startsWith(PLAIN));
  }

  /** The first world has the id, and the second has not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT size FROM $item i JOIN kind k ON k.id = $rank WHERE i.id = $id",
        "SELECT size FROM $item JOIN kind k ON k.id = $rank WHERE $rank = $id",
        "UPDATE $item SET price = 1 WHERE $rank IN (SELECT id FROM kind WHERE id = $id)",
        "UPDATE $item SET $rank = $rank + 0 WHERE id = $id"
      })
  void aKeyThatComesFromTheObliviousTableOrMeetsItIsNotShown(String statement) throws Exception {
    sharedTrace(sql(statement));
  }

  /** The control. */
  @Test
  void whatAnEncryptedTableAloneIsAskedIsSeenExactly() throws Exception {
    TracedWorld.Action count = sql("SELECT count(*) FROM kind WHERE size + 0 < $few");

    assertThat(first.watch(count).host()).anyMatch(line -> line.matches(PLAIN + ".*=39"));
    assertThat(second.watch(count).host()).anyMatch(line -> line.matches(PLAIN + ".*=780"));
  }

  private static void sharedTrace(TracedWorld.Action action) throws IOException, SQLException {
    assertThat(first.assertLooksLike(second, action))
        .noneMatch(view -> view.application().startsWith("ERROR"));
  }
}
