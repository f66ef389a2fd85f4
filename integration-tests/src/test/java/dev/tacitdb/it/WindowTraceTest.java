package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@link TraceTest} for windows and what is built on them. The two worlds differ in their
 * partitions, their peers and their offsets.
 */
class WindowTraceTest extends TwoWorldsTest {

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    startWithItems(firstHome, secondHome);
    first.reconnect("mode=padded");
    second.reconnect("mode=padded");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rank() OVER (PARTITION BY note ORDER BY price)",
        "ntile($few) OVER (PARTITION BY place / $many ORDER BY made)",
        "lag(place, $some, 0) OVER (PARTITION BY note ORDER BY id)",
        "max(weight) OVER (ORDER BY made ROWS BETWEEN $few PRECEDING AND $step FOLLOWING)",
        "count(*) OVER (ORDER BY price RANGE $price PRECEDING EXCLUDE TIES)",
        "nth_value(place, $few) OVER (ORDER BY note GROUPS $some PRECEDING)",
        "stddev(weight) OVER (PARTITION BY shelf ORDER BY id ROWS $many PRECEDING)"
      })
  void aWindowLooksTheSameWhateverItsPartitionsAndOffsets(String call) throws Exception {
    assertDiffer("SELECT sum(w) FROM (SELECT " + call + " AS w FROM item) t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT DISTINCT ON (note) place FROM item ORDER BY note, price",
        "SELECT place FROM item ORDER BY price DESC FETCH FIRST $few ROWS WITH TIES",
        "SELECT place % $some AS place FROM item EXCEPT ALL SELECT place / $few FROM item",
        "SELECT bit_or(place) AS place FROM item GROUP BY ROLLUP (note, shelf)",
        "SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY place) AS place FROM item GROUP BY note",
        "SELECT (SELECT place FROM item WHERE grp = i.grp ORDER BY note LIMIT 1) AS place FROM item i"
      })
  void soDoTheQueriesThatAreBuiltOnOne(String query) throws Exception {
    assertDiffer("SELECT sum(place) FROM (" + query + ") t");
  }

  @Test
  void aBadOffsetFailsWithNoSignOfIt() throws Exception {
    List<String> answers =
        answers("SELECT max(w) FROM (SELECT count(*) OVER (ROWS $id PRECEDING) AS w FROM item) t");

    assertThat(answers.get(0)).isEqualTo("[18]");
    assertThat(answers.get(1)).startsWith("ERROR 22013");
  }

  private static void assertDiffer(String query) throws IOException, SQLException {
    assertThat(answers(query)).doesNotHaveDuplicates().noneMatch(one -> one.startsWith("ERROR"));
  }
}
