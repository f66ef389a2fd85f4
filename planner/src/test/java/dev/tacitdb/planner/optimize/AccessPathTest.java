package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Plans.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.LogicalPlans;
import dev.tacitdb.planner.Tpch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Catalog.Index;
import dev.tacitdb.protocol.Catalog.Storage;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import dev.tacitdb.protocol.plan.StepInputs;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which statements ask for rows by key, and how. */
class AccessPathTest {
  private static final Catalog CATALOG = catalog();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id = 1                                | probe item(id)
          1 = id AND grp > 2                    | probe item(id)
          id = 1 + 2 * 3                        | probe item(id)
          id = 1.5                              | probe item(id)
          id IN (1, 2, 3000000000)              | probe item(id)
          id = 1 OR (id = 2 AND grp = 3)        | probe item(id)
          code = 'a'                            | probe item(code)
          code = 'a' AND id IN (1, 2)           | probe item(code)
          id BETWEEN 1 AND 2                    | range item(id) [ ]
          id > 1.5 AND id < 7                   | range item(id) [ )
          grp = 1                               | range item(grp,seq) =
          grp = 1 AND 2 < seq                   | range item(grp,seq) = (
          grp = 1 AND seq = 2 AND price < 3     | range item(grp,seq) = =
          grp > 1 AND price BETWEEN 1 AND 2     | range item(price) [ ]
          made < TIMESTAMP '2020-01-01 10:00:00' | range item(made) ]
          id > 1                                | range item(id) (
          id > 1 AND seq = 2                    | scan item
          seq = 1                               | scan item
          id <> 1                               | scan item
          id = grp                              | scan item
          id + 1 = 2                            | scan item
          id = 1 OR grp = 2                     | scan item
          id = 1 / 2                            | scan item
          id = CAST(1 AS DOUBLE PRECISION)      | scan item
          id IS NOT DISTINCT FROM 1             | scan item
          """)
  void aFilterChoosesItsKey(String condition, String expected) throws SQLException {
    assertThat(reads("SELECT * FROM item WHERE " + condition)).isEqualTo(expected);
    assertThat(reads("UPDATE item SET seq = 0 WHERE " + condition)).isEqualTo(expected);
    assertThat(reads("DELETE FROM item WHERE " + condition)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          item WHERE id >= 1 ORDER BY id                          | range item(id) [ first
          item WHERE id < 1 ORDER BY id DESC, grp                 | range item(id) ) last
          item                                                    | range item(id) first
          item ORDER BY price DESC                                | range item(price) last
          item WHERE grp = 1 ORDER BY grp DESC, seq, id           | range item(grp,seq) = first
          item WHERE price > 1 ORDER BY price NULLS FIRST         | range item(price) ( first
          line WHERE item = 1 ORDER BY n DESC                     | range line(item,n) = last
          item WHERE id = 1 ORDER BY id                           | probe item(id)
          item ORDER BY price NULLS FIRST                         | scan item
          item ORDER BY grp, seq DESC                             | scan item
          item ORDER BY -id                                       | scan item
          item WHERE seq = 1 ORDER BY id                          | scan item
          item WHERE id > 1 AND id > 2 ORDER BY id                | scan item
          item WHERE price > 1.005 ORDER BY price                 | range item(price) [
          item WHERE grp = 1 ORDER BY id                          | range item(grp,seq) =
          item WHERE grp = 1 AND price > 2 ORDER BY seq           | range item(grp,seq) =
          (SELECT DISTINCT grp FROM item) g ORDER BY grp          | scan item
          """)
  void aLimitEntersARangeOnlyIfItsRowsComeFirstThere(String from, String expected)
      throws SQLException {
    assertThat(reads("SELECT * FROM " + from + " LIMIT 5 OFFSET 1")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          line WHERE item = 1 AND n IN (1, 2)                           | probe line(item,n)
          line WHERE (item, n) IN ((1, 2), (3, 4))                      | probe line(item,n)
          item JOIN line ON id = qty WHERE item = 1 AND n = 2           | probe item(id), probe line(item,n)
          line LEFT JOIN item ON id = qty WHERE item = 1 AND n = 2      | probe item(id), probe line(item,n)
          item JOIN line ON item = grp AND n = 1 WHERE id = 2           | probe item(id), probe line(item,n)
          item JOIN line ON item = id WHERE id = 1                      | probe item(id), range line(item,n) =
          item WHERE id IN (SELECT k FROM tiny)                         | probe item(id), scan tiny
          tiny WHERE NOT EXISTS (SELECT 1 FROM item WHERE id = k)       | probe item(id), scan tiny
          item WHERE NOT EXISTS (SELECT 1 FROM tiny WHERE id = k)       | scan item, scan tiny
          item LEFT JOIN tiny ON id = k                                 | scan item, scan tiny
          tiny FULL JOIN item ON id = k                                 | scan item, scan tiny
          tiny JOIN item ON grp = k                                     | scan item, scan tiny
          tiny JOIN item ON id IS NOT DISTINCT FROM k                   | scan item, scan tiny
          item JOIN line ON id = qty                                    | scan item, scan line
          """)
  void aJoinProbesAUniqueKeyFromASmallSide(String from, String expected) throws SQLException {
    assertThat(reads("SELECT * FROM " + from)).isEqualTo(expected);
  }

  @Test
  void theLastRowsAreStillARangeWhereTheyAreReadTwice() throws SQLException {
    assertThat(
            reads(
                "WITH c AS (SELECT id, grp FROM item ORDER BY price DESC LIMIT 5) TABLE c UNION ALL TABLE c"))
        .isEqualTo("range item(price) last");
  }

  @Test
  void aLinearTableIsNotProbed() throws SQLException {
    assertThat(reads("SELECT * FROM flat WHERE id = 1")).isEqualTo("scan flat");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          * FROM item WHERE id BETWEEN 1 AND 2        | [INDEX, CONTINUOUS, SCAN]
          * FROM flat WHERE id BETWEEN 1 AND 2        | [CONTINUOUS, SCAN]
          * FROM flat ORDER BY id LIMIT 1             | [CONTINUOUS, SCAN]
          * FROM item WHERE grp = 1                   | [INDEX, SCAN]
          """)
  void aContinuousSelectIsOnlyOfThePrimaryKey(String rest, String paths) throws SQLException {
    assertThat(steps(optimize("SELECT " + rest).plan(), Step.Range.class).get(0).paths())
        .hasToString(paths);
  }

  @Test
  void anOpenRangeGetsItsIndexOnceItHasProvedShort() throws SQLException {
    Optimized first = optimize("SELECT * FROM item WHERE id > 1");
    assertThat(steps(first.plan(), Step.Range.class).get(0).paths()).doesNotContain(Path.INDEX);
    first.observe(first.plan().steps().size() - 1, 64);
    assertThat(first.isStale()).isTrue();
    Plan second = new Optimizer(new PlanSearch()).reoptimize(first, CATALOG).plan();
    assertThat(steps(second, Step.Range.class).get(0).paths()).contains(Path.INDEX);
  }

  @ParameterizedTest
  @CsvSource({"10, probe item(id)", "5000000, scan item"})
  void theSlotsOfTheOtherSideDecideBetweenProbingAndScanning(long slots, String read)
      throws SQLException {
    Catalog sized =
        CATALOG.withTables(
            CATALOG.tables().stream()
                .map(t -> t.name().equals("tiny") ? t.withSlots(slots) : t)
                .toList());
    Plan logical = LogicalPlans.plan(sized, "SELECT code FROM tiny JOIN item ON id = k");
    assertThat(
            steps(
                new Optimizer(new PlanSearch()).optimize(logical, sized).plan(),
                Step.TableRead.class))
        .map(AccessPathTest::describe)
        .containsExactlyInAnyOrder(read, "scan tiny");
  }

  /** That would count the rows that pass the filter and also have a partner. */
  @Test
  void noServerCanCompactAProbedSideOfAJoin() throws SQLException {
    Plan logical =
        LogicalPlans.plan(CATALOG, "SELECT * FROM tiny LEFT JOIN item ON id = k AND seq > 1");
    int probed = 0;
    for (int seed = 0; seed < 30; seed++) {
      var server = new ArbitraryServer(new Random(seed), ArbitraryServer.NEVER);
      Plan plan = new Optimizer(server).optimize(logical, CATALOG).plan();
      Step step = plan.steps().get(steps(plan, Step.Join.class).get(0).right());
      while (step instanceof Step.Filter || step instanceof Step.Project) {
        step = plan.steps().get(StepInputs.of(step).get(0));
      }
      if (!steps(plan, Step.Probe.class).isEmpty()) {
        assertThat(step).isInstanceOf(Step.Probe.class);
        probed++;
      }
    }
    assertThat(probed).isGreaterThan(5);
  }

  @Test
  void onlyAProbeOfOver64KeysIsCompacted() throws SQLException {
    String keys = "SELECT grp FROM item WHERE id IN (1" + ", 1".repeat(63);
    assertThat(steps(optimize(keys + ")").plan(), Step.Compact.class)).isEmpty();
    assertThat(steps(optimize(keys + ", 1)").plan(), Step.Compact.class)).hasSize(1);
  }

  @Test
  void aPageInKeyOrderIsNeitherSortedNorCountedBeforeItsLimit() throws SQLException {
    Plan plan = optimize("SELECT id, grp FROM item WHERE id >= 1 ORDER BY id LIMIT 50").plan();
    assertThat(plan.steps().stream().map(step -> step.getClass().getSimpleName()))
        .containsExactly("OneRow", "Project", "Range", "Filter", "Limit", "Compact");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id = 1", "code = 'a'", "grp = 1 ORDER BY seq DESC LIMIT 5"})
  void theSizesOfAKeyedReadPromptNoNewSearch(String rest) throws SQLException {
    Optimized optimized = optimize("SELECT * FROM item WHERE " + rest);
    for (int step = 0; step < optimized.plan().steps().size(); step++) {
      if (optimized.plan().steps().get(step) instanceof Step.Compact) {
        optimized.observe(step, 1);
      }
    }
    assertThat(optimized.isStale()).isFalse();
  }

  @Test
  void tpchRevealsNoRange() throws SQLException {
    for (int query = 1; query <= Tpch.QUERIES; query++) {
      Plan plan =
          new Optimizer(new PlanSearch()).optimize(Tpch.logicalPlan(query), Tpch.catalog()).plan();
      assertThat(steps(plan, Step.TableRead.class))
          .as("query %d", query)
          .noneMatch(Step.Range.class::isInstance);
    }
  }

  private static Optimized optimize(String sql) throws SQLException {
    return new Optimizer(new PlanSearch()).optimize(LogicalPlans.plan(CATALOG, sql), CATALOG);
  }

  private static String reads(String sql) throws SQLException {
    return steps(optimize(sql).plan(), Step.TableRead.class).stream()
        .map(AccessPathTest::describe)
        .sorted()
        .collect(Collectors.joining(", "));
  }

  /**
   * A range has a sign for each equality, brackets for its ends, and the end that a limit takes.
   */
  private static String describe(Step.TableRead read) {
    Catalog.Table table = CATALOG.table(read.table());
    if (read instanceof Step.Probe probe) {
      return "probe " + key(table, probe.key());
    } else if (read instanceof Step.Range range) {
      Step.RangeShape shape = range.shape();
      return "range "
          + key(table, shape.key())
          + " =".repeat(shape.equalities())
          + end(shape.lower(), " [", " (")
          + end(shape.upper(), " ]", " )")
          + (range.count() == Step.Limit.ABSENT ? "" : shape.descending() ? " last" : " first");
    }
    return "scan " + table.name();
  }

  private static String end(Step.End end, String inclusive, String exclusive) {
    return switch (end) {
      case OPEN -> "";
      case INCLUSIVE -> inclusive;
      case EXCLUSIVE -> exclusive;
    };
  }

  private static String key(Catalog.Table table, List<Integer> columns) {
    return table.name() + "(" + String.join(",", table.columnNames(columns)) + ")";
  }

  private static Catalog catalog() {
    List<Catalog.Table> tables =
        LogicalPlans.catalog(
                10_000_000,
                "CREATE TABLE item (id BIGINT PRIMARY KEY, code TEXT, grp INT, seq INT,"
                    + " price DECIMAL(9,2), made DATE)",
                "CREATE TABLE line (item BIGINT, n INT, qty INT, PRIMARY KEY (item, n))",
                "CREATE TABLE tiny (k INT)",
                "CREATE TABLE flat (id INT PRIMARY KEY)")
            .tables();
    List<Index> indexes =
        List.of(
            new Index("by_code", List.of(1), true),
            new Index("by_group", List.of(2, 3), false),
            new Index("by_price", List.of(4), false),
            new Index("by_made", List.of(5), false));
    return new Catalog(
        1,
        List.of(
            Clinic.withIndexes(tables.get(0), Storage.AUTO, indexes),
            tables.get(1),
            tables.get(2).withSlots(100),
            Clinic.withIndexes(tables.get(3), Storage.LINEAR, List.of())));
  }
}
