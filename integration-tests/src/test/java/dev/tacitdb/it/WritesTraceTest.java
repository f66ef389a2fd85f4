package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@link TraceTest} for the fuller writes. Keys from {@code $key} on are taken in the first world
 * and free in the second, so that the two always give different answers.
 */
class WritesTraceTest extends TwoWorldsTest {
  private static final String USES_INDEX = "reveal stash_overflow";
  private static final String LONG = "'" + "a text that is wider than its column ".repeat(2) + "'";

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(world("0", "1"), firstHome, "256m");
    second = new TracedWorld(world("1000000", "0"), secondHome, "256m");
    create("tall", "storage = 'indexed'", 9000);
    create("flat", "storage = 'linear'", 400);
    create("fixed", "capacity = 1000", 400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=oblivious", "mode=padded"})
  void theHostCannotTellAnInsertFromAnUpdateOrASkip(String mode) throws Exception {
    first.reconnect(mode);
    second.reconnect(mode);
    for (String table : List.of("tall", "flat", "fixed")) {
      for (String statement :
          List.of(
              "INSERT INTO %s VALUES ($key + 1, 0, " + LONG + ") ON CONFLICT DO NOTHING",
              "INSERT INTO %s VALUES ($key + 1, 0), (1 + $key + $on, 0) ON CONFLICT (id) DO NOTHING",
              "INSERT INTO %s AS t VALUES ($key + 2, 0) ON CONFLICT (id) DO UPDATE SET note = "
                  + LONG
                  + " RETURNING *",
              "INSERT INTO %s AS t SELECT $key + id, 0 FROM flat WHERE id < 200"
                  + " ON CONFLICT (id) DO UPDATE SET n = t.n + 1 WHERE t.n < 50 RETURNING n",
              "UPDATE %s t SET n = s.n FROM flat s WHERE s.id < 9 AND t.id = $key + s.id / 2"
                  + " RETURNING s.id",
              "DELETE FROM %s t USING (VALUES (3), (3), (4)) v (i) WHERE id = $key + i RETURNING *",
              "SELECT n FROM %s WHERE id = $key FOR UPDATE")) {
        alike("BEGIN");
        List<TracedWorld.Views> views = alike(statement.formatted(table));
        assertThat(views.get(0).application()).isNotEqualTo(views.get(1).application());
        alike("SELECT count(note) FROM " + table);
        alike("ROLLBACK");
      }
    }
  }

  @Test
  void norCanItFromTheCommit() throws Exception {
    String upsert = " AS t VALUES ($key + 300, 0) ON CONFLICT (id) DO UPDATE SET n = t.n + 1";
    for (String table : List.of("tall", "fixed")) {
      assertThat(alike("INSERT INTO " + table + upsert + " RETURNING n"))
          .extracting(TracedWorld.Views::application)
          .containsExactly("[301]", "[0]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=oblivious", "mode=padded"})
  void norWhatAGeneratedColumnHolds(String mode) throws Exception {
    first.reconnect(mode);
    second.reconnect(mode);
    alike("BEGIN");
    alike(
        "ALTER TABLE flat ADD twice BIGINT GENERATED ALWAYS AS (n * 2) STORED,"
            + " ADD loud TEXT GENERATED ALWAYS AS (upper(note)) STORED");
    for (String statement :
        List.of(
            "INSERT INTO flat VALUES (-1, $key, " + LONG + ")",
            "UPDATE flat SET n = n + 1 WHERE id = $key + 3",
            "INSERT INTO flat AS t VALUES ($key + 4, 0) ON CONFLICT (id) DO UPDATE SET n = t.twice")) {
      List<TracedWorld.Views> views = alike(statement + " RETURNING twice, loud");
      assertThat(views.get(0).application()).isNotEqualTo(views.get(1).application());
    }
    alike("ROLLBACK");
  }

  @Test
  void norWhetherTheEntriesOfABatchMeet() throws Exception {
    String upsert = "INSERT INTO fixed VALUES (?, 0) ON CONFLICT (id) DO UPDATE SET n = excluded.n";
    alike("BEGIN");
    first.assertLooksLike(
        second,
        (world, connection) -> {
          int step = Integer.parseInt(world.fill("$on"));
          return Sql.batch(
                  connection, upsert, IntStream.range(0, 100).mapToObj(i -> List.of(-1 - i * step)))
              .length;
        });
    List<TracedWorld.Views> added = alike("SELECT count(*) FROM fixed WHERE id < 0");
    alike("ROLLBACK");

    assertThat(added).extracting(TracedWorld.Views::application).containsExactly("[100]", "[1]");
  }

  /** Before its commit, an upsert searches once, so a scan would leave no sign of the index. */
  @Test
  void aKeyedUpsertSearchesTheIndex() throws Exception {
    String upsert = " VALUES (5, 0) ON CONFLICT (id) DO UPDATE SET n = excluded.n";
    alike("BEGIN");
    List<String> indexed = alike("INSERT INTO tall" + upsert).get(0).host();
    List<String> scanned = alike("INSERT INTO flat" + upsert).get(0).host();
    alike("ROLLBACK");

    assertThat(indexed).anyMatch(line -> line.startsWith(USES_INDEX));
    assertThat(scanned).noneMatch(line -> line.startsWith(USES_INDEX));
  }

  private static World world(String key, String on) {
    return new World(0, 0, 0, 0, Map.of("key", key, "on", on));
  }

  private static void create(String table, String options, int rows) throws Exception {
    alike(
        "CREATE TABLE %s (id INT PRIMARY KEY, n INT, note TEXT) WITH (%s)"
            .formatted(table, options));
    first.assertLooksLike(
        second,
        (world, connection) ->
            Sql.batch(
                connection,
                "INSERT INTO " + table + " VALUES (?, ?)",
                IntStream.range(0, rows).mapToObj(i -> List.of(i, i))));
    alike("REINDEX TABLE " + table);
  }

  private static List<TracedWorld.Views> alike(String statement) throws IOException, SQLException {
    List<TracedWorld.Views> views = first.assertLooksLike(second, sql(statement));
    assertThat(views).as(statement).noneMatch(view -> view.application().startsWith("ERROR"));
    return views;
  }
}
