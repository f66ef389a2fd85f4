package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@link TraceTest} for two worlds whose encoded columns differ in all that their encodings hide.
 * Both have as many different groups and shelves, but in other rows.
 */
class DictionaryTraceTest extends TwoWorldsTest {
  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(World.FIRST, firstHome);
    second = new TracedWorld(World.SECOND, secondHome);
    answers(
        """
        CREATE TABLE item (id INT, place INT ENCODING ED8, grp INT ENCODING ED3,
          shelf SMALLINT ENCODING ED2, note TEXT ENCODING ED9, price DECIMAL(12,2) ENCODING ED7,
          weight DOUBLE PRECISION, made DATE ENCODING ED9,
          half DECIMAL(20,3) GENERATED ALWAYS AS (price * 0.5) STORED)
          WITH (protection = 'encrypted')
        """);
    List<TracedWorld.Views> load =
        first.assertLooksLike(
            second,
            (world, connection) ->
                Sql.batch(
                    connection, "INSERT INTO item VALUES (?, ?, ?, ?, ?, ?, ?, ?)", world.items()));
    assertThat(load.get(0).host())
        .filteredOn(line -> line.contains("dictionary_entries"))
        .hasSize(6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM item ORDER BY note, price, id LIMIT 5",
        "SELECT id FROM item ORDER BY half DESC, made LIMIT 5",
        "SELECT note, count(*) FROM item GROUP BY note ORDER BY 2 DESC, 1 LIMIT 3",
        "SELECT count(DISTINCT made) FROM item",
        "SELECT sum(a.id) FROM item a WHERE note IN (SELECT note FROM item)",
        "SELECT max(r) FROM (SELECT rank() OVER (ORDER BY price) r FROM item) ranked"
      })
  void aSortAGroupingOrAJoinShowsNothingOfTheColumn(String query) throws Exception {
    List<String> answers = answers(query.replaceFirst("SELECT", "SELECT /*+ NoReveal */"));

    assertThat(answers).noneMatch(answer -> answer.startsWith("ERROR"));
    assertThat(answers.get(0)).isNotEqualTo(answers.get(1));
  }

  @Test
  void aWriteAndItsMergeShowNeitherOrderNorFrequency() throws Exception {
    assertThat(
            answers("INSERT INTO item (id, note, made) VALUES (1, $word, $day), (2, $maybe, $day)"))
        .containsOnly("2");
    assertThat(answers("VACUUM item")).containsOnly("0");
  }

  /** The control. It leaves the two servers with different files, so it comes last. */
  @AfterAll
  static void aDictionaryThatRevealsFrequenciesShowsHowManyValuesThereAre() throws Exception {
    TracedWorld.Action encode = sql("ALTER TABLE item ALTER note SET ENCODING ED3");

    assertThat(entries(first.watch(encode)))
        .isNotEmpty()
        .isNotEqualTo(entries(second.watch(encode)));
  }

  private static List<String> entries(TracedWorld.Views views) {
    return views.host().stream().filter(line -> line.contains("dictionary_entries")).toList();
  }
}
