package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** As {@link TraceTest}, for rewrites, views, comments and renames. */
class SchemaTraceTest {
  private static final World FIRST = world("t", "c", "v", "'a'", "3", "1", "'x'");
  private static final World SECOND =
      world(
          "oncology_patients",
          "diagnosis",
          "terminal_cases",
          "'a much longer constant'",
          "7",
          "-7777",
          "'" + "secret ".repeat(40) + "'");

  private TracedWorld first;
  private TracedWorld second;

  @Test
  void changesOfTheSchemaLookTheSameInBothWorlds(@TempDir Path one, @TempDir Path other)
      throws Exception {
    try (var firstWorld = new TracedWorld(FIRST, one);
        var secondWorld = new TracedWorld(SECOND, other)) {
      first = firstWorld;
      second = secondWorld;
      rewrite();
      describe();
      first.crashAndRestart();
      second.crashAndRestart();
      assertThat(succeed("SELECT count(*) FROM $view")).containsExactly("[197]", "[193]");
      assertThat(
              succeed(
                  "SELECT column_name FROM information_schema.columns WHERE table_name = '$view'"))
          .containsExactly("[c]", "[diagnosis]");
      succeed("CREATE TABLE copy AS SELECT * FROM $table WHERE id < $few");
      succeed("TRUNCATE $table RESTART IDENTITY");

      // The control: a longer comment is in another class.
      assertThatThrownBy(
              () ->
                  first.assertLooksLike(
                      second,
                      (world, connection) ->
                          sql("COMMENT ON TABLE copy IS '" + world.fill("$table").repeat(200) + "'")
                              .perform(world, connection)))
          .hasMessageContaining("the host's trace");
    }
  }

  private void rewrite() throws Exception {
    succeed("CREATE TABLE draft (id INT, n INT, spare INT) WITH (storage = 'linear')");
    first.assertLooksLike(
        second,
        (world, connection) ->
            Sql.batch(
                connection,
                "INSERT INTO draft VALUES (?)",
                IntStream.range(0, 200).mapToObj(List::of)));
    succeed("UPDATE draft SET n = id * $step");
    succeed("DELETE FROM draft WHERE id >= 200 - $few");
    succeed(
        "ALTER TABLE draft ADD word TEXT NOT NULL DEFAULT $word, ADD serial SERIAL, DROP spare");
    succeed("ALTER TABLE draft ADD PRIMARY KEY (n)");
    succeed("ALTER TABLE draft ALTER n TYPE BIGINT USING n + $step, ALTER word TYPE VARCHAR(99)");
    succeed("ALTER SEQUENCE draft_serial_seq INCREMENT $few");
    succeed("ALTER SEQUENCE draft_serial_seq RESTART $few");
    assertThat(outcomes("ALTER TABLE draft ALTER n TYPE BIGINT USING id / (id - $few + 3)"))
        .allMatch(outcome -> outcome.startsWith("ERROR 22012"));
    succeed("ALTER TABLE draft DROP CONSTRAINT draft_pkey");
  }

  private void describe() throws Exception {
    succeed("ALTER TABLE draft RENAME TO $table");
    succeed("ALTER TABLE $table RENAME word TO $column");
    succeed("CREATE VIEW $view AS SELECT $column FROM $table WHERE $column = $word");
    succeed("COMMENT ON COLUMN $table.$column IS $comment");
  }

  private List<String> succeed(String statement) throws Exception {
    List<String> outcomes = outcomes(statement);
    assertThat(outcomes).as(statement).noneMatch(outcome -> outcome.startsWith("ERROR"));
    return outcomes;
  }

  private List<String> outcomes(String statement) throws Exception {
    return first.assertLooksLike(second, sql(statement)).stream()
        .map(TracedWorld.Views::application)
        .toList();
  }

  private static World world(
      String table,
      String column,
      String view,
      String word,
      String few,
      String step,
      String comment) {
    return new World(
        0,
        0,
        0,
        0,
        Map.of(
            "table", table, "column", column, "view", view, "word", word, "few", few, "step", step,
            "comment", comment));
  }
}
