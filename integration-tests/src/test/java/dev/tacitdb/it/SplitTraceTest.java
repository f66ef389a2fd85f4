package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.it.TracedWorld.Action;
import dev.tacitdb.it.TracedWorld.Views;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
 * {@link TraceTest} for split statements. The worlds agree on the rounded sizes of what the engine
 * filters, and on nothing that the driver finds: matches, depths, lengths or errors.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SplitTraceTest extends TwoWorldsTest {
  private static final int ROWS = 300;

  /**
   * The narrow pattern lets up to 64 rows through the engine's filter, and the wide one all. The
   * seed is the length of a chain of nodes.
   */
  private static final World FIRST =
      world(1, "prefix=a narrow='^a1.$' wide='[0-4]$' word='x' few=3 zero=-1 some=130");

  private static final World SECOND =
      world(
          90,
          "prefix=long_name_ narrow='e_2[0-3]$' wide='q|77' word='twelve_bytes' few=60 zero=7 some=140");

  private static World world(int seed, String words) {
    Map<String, String> meanings =
        Pattern.compile(" ")
            .splitAsStream(words.replace("$", "\\$"))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    return new World(seed, 0, 0, 0, meanings);
  }

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(FIRST, firstHome, "64m");
    second = new TracedWorld(SECOND, secondHome, "64m");
    looksAlike(
        sql("CREATE TABLE node (id INT PRIMARY KEY, up INT, name TEXT) WITH (storage = 'linear')"));
    looksAlike(sql("CREATE TABLE copy (id SERIAL, name TEXT)"));
    looksAlike(
        (world, connection) ->
            Sql.batch(
                connection,
                "INSERT INTO node VALUES (?, ?, ?)",
                IntStream.range(0, ROWS)
                    .mapToObj(
                        id ->
                            List.of(
                                id,
                                id % world.seed() == 0 ? -1 : id - 1,
                                world.fill("$prefix") + id))));
  }

  @Order(1)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM node WHERE name ~ $narrow",
        "SELECT id FROM node WHERE name ~ $wide ORDER BY name LIMIT 5",
        "SELECT regexp_replace(name, $wide, $word) FROM node WHERE id < $few",
        "SELECT a.name FROM node a JOIN node b ON b.name ~ (a.id || '$') WHERE a.id < $few AND b.id < $some",
        "SELECT string_agg(name, $word) FROM node WHERE id < $some",
        "WITH RECURSIVE r AS (SELECT id, up FROM node WHERE id = $few UNION ALL SELECT n.id, n.up FROM node n JOIN r ON n.id = r.up) SELECT count(*) FROM r",
        "SELECT 1 / (id - $zero) FROM node WHERE name !~ $narrow",
        "SELECT nextval('copy_id_seq'), repeat($word, g) FROM generate_series(1, 2 * $few) g",
        "SELECT nextval('copy_id_seq'), 1 / (id - $zero) FROM node WHERE name !~ $narrow",
        "SELECT count(*) FROM (SELECT 1 / (id - $zero) AS q FROM node ORDER BY 1 LIMIT 9) a JOIN (SELECT 1 / (id - $zero) AS q FROM node ORDER BY 1 LIMIT 8) b ON md5(a.q::text) > md5(b.q::text)"
      })
  void aQueryShowsOnlyTheEnginesSizes(String query) throws Exception {
    assertAnswersDiffer(looksAlike(sql(query)));
  }

  @Order(2)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE node SET name = regexp_replace(name, $wide, $word) WHERE name ~ $wide",
        "DELETE FROM node WHERE name ~ $narrow",
        "INSERT INTO copy (name) SELECT $word || g FROM generate_series(1, $some) g"
      })
  void aWritesBatchShowsNeitherItsRowsNorTheirLengths(String write) throws Exception {
    assertAnswersDiffer(rolledBack(write));
  }

  @Order(2)
  @ParameterizedTest
  @ValueSource(strings = {"id < 9", "id < 9 AND name !~ 'z'", "id < 200"})
  void aWriteThatFailsInTheDriverLooksLikeOneThatFailsInTheEngine(String rows) throws Exception {
    assertEngineThenDriverFails(
        "22012",
        "UPDATE node SET id = 299 + 0 / (length(md5(name)) + id - 32 - $zero) WHERE " + rows);
  }

  @Order(3)
  @Test
  void passingMaxClientRowsDoesNotShow() throws Exception {
    reconnect("maxClientRows=135");
    List<Views> views =
        looksAlike(sql("SELECT count(*) FROM node WHERE id < $some AND name !~ 'z'"));
    assertThat(views.get(0).application()).isEqualTo("[130]");
    assertThat(views.get(1).application()).startsWith("ERROR 54000");
  }

  @Order(4)
  @Test
  void theEnginesShareOfAFilterIsCountedAsDeclared() throws Exception {
    Action query = sql("SELECT id FROM node WHERE id < 2 * $few AND name !~ 'z'");
    assertThat(first.watch(query).host()).isNotEqualTo(second.watch(query).host());
  }

  @Order(5)
  @Test
  void paddedModeHidesThatCountToo() throws Exception {
    reconnect("mode=padded&maxResultRows=200");
    assertAnswersDiffer(looksAlike(sql("SELECT id FROM node WHERE id < 2 * $few AND name !~ 'z'")));
    assertAnswersDiffer(looksAlike(sql("SELECT id FROM node WHERE id < 4 * $few AND name !~ 'z'")));
    assertAnswersDiffer(rolledBack("DELETE FROM node WHERE id < 2 * $few AND name !~ 'z'"));
    assertAnswersDiffer(
        rolledBack("INSERT INTO copy (name) SELECT g FROM generate_series(1, 3 * $few) g"));
    assertEngineThenDriverFails(
        "54000", "UPDATE node SET id = 299, name = repeat('x', $few + id * 0) WHERE id < 9");
    assertEngineThenDriverFails(
        "54000", "INSERT INTO node SELECT g FROM generate_series(1, 4 * $few) g");
  }

  @Order(6)
  @ParameterizedTest
  @ValueSource(strings = {"oblivious", "padded"})
  void informationSchemaDoesNotShowWhichUserAsks(String mode) throws Exception {
    reconnect("mode=oblivious");
    String few = "few_" + mode;
    String all = "all_" + mode;
    for (String user : List.of(few, all)) {
      looksAlike(sql("CREATE USER " + user + " PASSWORD 'long enough'"));
      looksAlike(sql("GRANT ALL ON copy TO " + user));
    }
    looksAlike(sql("GRANT SELECT ON node TO " + all));
    first.reconnect("mode=%s&user=%s&password=long%%20enough".formatted(mode, few));
    second.reconnect("mode=%s&user=%s&password=long%%20enough".formatted(mode, all));
    first.watch(sql("SELECT 1"));
    second.watch(sql("SELECT 1"));
    assertAnswersDiffer(
        looksAlike(
            sql(
                "SELECT column_name FROM information_schema.columns LEFT JOIN copy ON name = data_type")));
    // Only one of them sees a constraint.
    assertAnswersDiffer(
        rolledBack(
            "INSERT INTO copy (name) SELECT constraint_name FROM information_schema.key_column_usage"));
  }

  /** In the first world the engine finds a duplicate key, and in the second the driver fails. */
  private static void assertEngineThenDriverFails(String state, String write) throws Exception {
    List<Views> views = looksAlike(sql(write));
    assertThat(views.get(0).application()).startsWith("ERROR 23505");
    assertThat(views.get(1).application()).startsWith("ERROR " + state);
  }

  private static List<Views> rolledBack(String write) throws Exception {
    return looksAlike(
        (world, connection) -> {
          connection.setAutoCommit(false);
          try {
            return sql(write).perform(world, connection);
          } finally {
            connection.rollback();
            connection.setAutoCommit(true);
          }
        });
  }

  private static void assertAnswersDiffer(List<Views> views) {
    assertThat(views.get(0).application())
        .doesNotStartWith("ERROR")
        .isNotEqualTo(views.get(1).application());
  }

  private static List<Views> looksAlike(Action action) throws Exception {
    return first.assertLooksLike(second, action);
  }

  private static void reconnect(String properties) throws SQLException {
    first.reconnect(properties);
    second.reconnect(properties);
  }
}
