package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link TraceTest} for each select algorithm, forced by a hint. */
class SelectTraceTest extends TwoWorldsTest {
  /** From the id 16 in the first world, and from the thirteenth id in the second. */
  private static final String RANGE = "id >= $id + $key AND id < $id + $key + $some";

  private static final int SECOND_START = 1_000_000_012;

  @BeforeAll
  static void load(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    startWithItems(firstHome, secondHome);
  }

  @ParameterizedTest
  @CsvSource({"Small, small", "Large, large", "Routing, routing", "Hash, hash", "Naive, naive"})
  void aSelectLooksTheSameWhereverItsRowsAre(String hint, String method) throws Exception {
    String query =
        "/*+ %sSelect(item) */ SELECT place FROM item WHERE place < $some ORDER BY place"
            .formatted(hint);

    assertThat(answers(query)).containsExactly(numbers(0, 130), numbers(0, 140));
    assertThat(explained(query)).contains(method + " select");
  }

  @Test
  void aContinuousSelectLooksTheSameWhereverItsRangeIs() throws Exception {
    String query = "/*+ ContinuousScan(item) */ SELECT id FROM item WHERE " + RANGE;

    assertThat(answers(query)).containsExactly(numbers(16, 130), numbers(SECOND_START, 140));
    assertThat(explained(query)).contains("INDEX_RANGE");
  }

  @Test
  void aLimitedContinuousSelectSeesATransactionsOwnWrites() throws Exception {
    answers("BEGIN");
    answers("DELETE FROM item WHERE id = $id + $key");

    assertThat(
            answers(
                "/*+ ContinuousScan(item) */ SELECT id FROM item WHERE id >= $id + $key ORDER BY id LIMIT 9"))
        .containsExactly(numbers(17, 9), numbers(SECOND_START + 1, 9));
    answers("ROLLBACK");
  }

  @Test
  void aFusedAggregateLooksTheSameHoweverManyRowsPass() throws Exception {
    String query = "/*+ FusedAggregate */ SELECT sum(2 * place + 1) FROM item WHERE place < $many";

    assertThat(answers(query)).containsExactly(numbers(500 * 500, 1), numbers(5000 * 5000, 1));
  }

  @Test
  void theTopRowsLookTheSameWhereverTheyAre() throws Exception {
    String query = "SELECT place, note FROM item ORDER BY place LIMIT 3";

    assertThat(answers(query)).allMatch(rows -> rows.matches("\\[0\\|.*, 1\\|.*, 2\\|[^,]*]"));
    assertThat(explained(query)).contains("by top rows");
  }

  @Test
  void aSearchOfASmallSideLooksTheSameWhateverItHolds() throws Exception {
    String query =
        """
        /*+ NestLoop */ SELECT count(*) FROM item
        WHERE place IN (SELECT 2 * place FROM (SELECT place FROM item ORDER BY place LIMIT 200) s
          WHERE place < $few)""";

    assertThat(answers(query)).containsExactly("[3]", "[60]");
  }

  /** In both worlds, so that their histories stay alike. */
  private static String explained(String query) throws IOException, SQLException {
    second.watch(sql("EXPLAIN ANALYZE " + query));
    return first.watch(sql("EXPLAIN ANALYZE " + query)).application();
  }

  private static String numbers(int start, int count) {
    return IntStream.range(start, start + count).boxed().toList().toString();
  }
}
