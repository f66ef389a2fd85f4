package dev.tacitdb.planner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each hint does to a plan, and which hints are refused. */
class HintsTest {
  private static final Mode PADDED = new Mode(true, 400, Mode.DEFAULT);
  private static final Catalog CATALOG =
      LogicalPlans.catalog(
          1_000_000,
          "CREATE TABLE ward (id INT PRIMARY KEY, storey INT)",
          "CREATE TABLE stay (id INT PRIMARY KEY, ward INT, fee INT, nights INT)",
          "CREATE INDEX by_fee ON stay (fee)",
          "CREATE INDEX by_nights ON stay (nights)",
          "CREATE TABLE dose (stay INT, drug INT, mg INT)",
          "CREATE TABLE drug (id INT PRIMARY KEY, price INT) WITH (protection = 'encrypted')");
  private static final Map<String, String> QUERIES =
      Map.of(
          "range", "SELECT fee FROM stay s WHERE id BETWEEN 1 AND 9",
          "two keys", "SELECT id FROM stay WHERE fee = 1 AND nights > 2",
          "point", "SELECT fee FROM stay WHERE id = 1",
          "total", "SELECT sum(mg) FROM dose WHERE drug = 1",
          "groups",
              "SELECT drug, count(*) FROM dose WHERE mg > 1 GROUP BY drug HAVING count(*) > 1 LIMIT 3",
          "chain",
              "SELECT count(*) FROM dose d, stay s, ward w WHERE d.stay = s.id AND s.ward = w.id AND storey = 1",
          "self", "SELECT count(*) FROM stay a JOIN stay b ON a.ward = b.id",
          "twice", "SELECT 1 FROM stay a JOIN stay b USING (ward) JOIN ward ON ward.id = a.ward",
          "product", "SELECT count(*) FROM ward w JOIN dose d ON storey < mg",
          "drugs", "SELECT price FROM drug WHERE price > 1");

  private final List<String> requests = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          range    | SeqScan(s)                      | stay?!
          range    | SeqScan(stay) SmallSelect       | stay?![SMALL]
          range    | SeqScan NoReveal(s)             | stay?
          range    | NoReveal HashSelect(s)          | stay?![HASH]
          range    | IndexScan(s) LargeSelect        | stay[0][INDEX]?![LARGE]
          range    | ContinuousScan(s) NaiveSelect   | stay[0][CONTINUOUS]?![NAIVE]
          two keys | IndexScan(stay)                 | stay[2][INDEX]?!
          two keys | IndexScan(stay by_nights)       | stay[3][INDEX]?!
          point    | SeqScan(stay) RoutingSelect     | stay?![ROUTING]
          point    | IndexScan(stay stay_pkey)       | stay@[INDEX]?
          point    | ContinuousScan(stay)            | stay[0][CONTINUOUS]?!
          total    | Reveal(dose)                    | dose?! FUSED
          total    | NoReveal FusedAggregate(dose)   | dose? FUSED
          total    | NoReveal NoFusedAggregate       | dose? SORT
          groups   | NoReveal                        | dose? SORT? limit!
          groups   | Reveal SortGroup                | dose?! SORT?! limit!
          groups   | NoReveal FewGroups(dose)        | dose? FEW? limit!
          groups   | NoReveal Reveal(dose AFTER GROUP) | dose? SORT?! limit!
          groups   | NoReveal NoReveal(dose AFTER LIMIT) | dose? SORT? limit
          chain    | NoReveal Leading(d s w)         | ((dose stay) ward?) FUSED
          chain    | NoReveal Leading(w, s, d)       | (dose (stay ward?)) FUSED
          chain    | NoReveal Leading((d (s w)))     | (dose (stay ward?)) FUSED
          chain    | NoReveal Reveal(d s) Reveal(w)  | ((dose stay)! ward?!) FUSED
          chain    | Reveal NoReveal(s w) Leading(s w) SeqScan | (dose! (stay! ward?!))! FUSED
          chain    | NoReveal NestLoop MergeJoin(s w) | (dose (stay ward?)MERGE)ALL_PAIRS FUSED
          chain    | NoReveal Leading(d s) IndexScan(w) | ((dose stay) ward@[INDEX]?) FUSED
          self     | NoReveal IndexScan(b)           | (stay stay@[INDEX]) FUSED
          self     | NoReveal Reveal(a)              | (stay! stay) FUSED
          self     | NoReveal NoOrderReuse           | (stay~ stay~) FUSED
          self     | NoReveal OrderReuse             | (stay stay) FUSED
          """)
  void aHintForcesItsAlternative(String query, String hints, String expected) throws SQLException {
    assertThat(sketch(plan(Mode.OBLIVIOUS, hints, query))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          range   | SeqScan(s                          | 42601 | takes names
          range   | SeqScan(1)                         | 42601 | takes names
          range   | SeqScan(s s)                       | 42601 | one table
          range   | IndexScan                          | 42601 | one table
          range   | SeqScn(s)                          | 42601 | no hint SeqScn
          range   | no reveal                          | 42601 | misspelled
          range   | No Reveal                          | 42601 | misspelled
          range   | NOREVEAL(s)                        | 42601 | misspelled
          range   | no_plain                           | 42601 | misspelled
          range   | NoPlain(s)                         | 42601 | no arguments
          range   | Reveal(s AFTER)                    | 42601 | AFTER GROUP
          range   | Reveal((s))                        | 42601 | inner parentheses
          range   | SeqScan(s) IndexScan(stay)         | 42601 | contradicts SeqScan(s)
          range   | NoReveal(s) SmallSelect(s)         | 42601 | contradicts
          range   | Reveal NoReveal                    | 42601 | contradicts
          chain   | Leading(d)                         | 42601 | two tables
          chain   | Leading(d d)                       | 42601 | each table once
          chain   | Leading((d s w))                   | 42601 | two sides
          chain   | Leading((d) s)                     | 42601 | two sides
          chain   | Leading((d s)) Leading((s d))      | 42601 | contradicts
          range   | SeqScan(ward)                      | 42P01 | "ward"
          range   | SeqScan("S")                       | 42P01 | "S"
          range   | IndexScan(s nothing)               | 42704 | no index
          twice   | Leading(stay ward)                 | 42712 | alias
          range   | IndexScan(s by_fee)                | 0A000 | leads to such an index
          two keys | ContinuousScan(stay)              | 0A000 | primary key
          range   | SortGroup(s)                       | 0A000 | no such GROUP
          total   | FewGroups(dose)                    | 0A000 | needs a GROUP BY
          total   | Reveal(dose AFTER GROUP)           | 0A000 | all live
          groups  | FusedAggregate(dose)               | 0A000 | neither GROUP BY
          chain   | Leading(d w s)                     | 0A000 | no permitted order
          chain   | Reveal(d w)                        | 0A000 | no permitted order
          chain   | Leading((w s))                     | 0A000 | no permitted order
          chain   | Leading(d s) MergeJoin(s w)        | 0A000 | with MergeJoin(s w)
          product | MergeJoin(w d)                     | 0A000 | no equality
          range   | Plain                              | 0A000 | encrypted tables
          drugs   | SmallSelect(drug)                  | 0A000 | NoPlain
          """)
  void aHintThatIsMalformedOrCannotBeObeyedIsRefused(
      String query, String hints, String state, String message) {
    assertThatThrownBy(() -> plan(Mode.OBLIVIOUS, hints, query))
        .hasMessageContaining(message)
        .hasFieldOrPropertyWithValue("SQLState", state);
  }

  @ParameterizedTest
  @CsvSource({
    "total, Reveal",
    "total, Reveal(dose)",
    "total, SmallSelect(dose)",
    "groups, FewGroups",
    "groups, FewGroups(dose)",
    "chain, Reveal(d s)",
    "two keys, ContinuousScan(stay)",
    "two keys, IndexScan(stay)",
    "drugs, Plain"
  })
  void noHintMakesPaddedModeReveal(String query, String hints) {
    assertThatThrownBy(() -> plan(PADDED, hints, query))
        .hasFieldOrPropertyWithValue("SQLState", "0A000");
  }

  @Test
  void noHintLiftsTheBoundOnAPaddedResult() throws SQLException {
    assertThat(sketch(plan(PADDED, "SeqScan NoReveal(s) RoutingSelect", "range")))
        .isEqualTo("stay?![ROUTING]");
  }

  @ParameterizedTest
  @CsvSource({"ContinuousScan(stay), CONTINUOUS", "NoOrderReuse IndexScan(stay), INDEX"})
  void aForcedPathTakesInALimitInEitherMode(String hints, Path path) throws SQLException {
    for (Mode mode : List.of(Mode.OBLIVIOUS, PADDED)) {
      Plan plan =
          plan(
              planner(mode),
              "/*+ " + hints + " */ SELECT fee FROM stay WHERE id > 1 ORDER BY id LIMIT 5");
      assertThat(plan.steps())
          .filteredOn(Step.Range.class::isInstance)
          .map(Step.Range.class::cast)
          .singleElement()
          .matches(range -> range.count() >= 0 && range.paths().equals(List.of(path)));
    }
  }

  @Test
  void plainOperatorsCanBeTurnedOff() throws SQLException {
    assertThat(plan(Mode.OBLIVIOUS, "Plain", "drugs").plain()).isNotEmpty();
    assertThat(plan(Mode.OBLIVIOUS, "NoPlain", "drugs").plain()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "INDEX(s by_fee) FIRST_ROWS(10) LEADING(x@sel$1 y)",
        "SET_VAR(sort_buffer_size = 16M)",
        "BitmapScan(s) HashJoin(a b) Rows(a b #10) Set(work_mem \"1 MB\")",
        "MERGEJOIN(t), BROADCAST(t)",
        "keep it plain, leading or not, and reveal nothing",
        "it's ` just ) a (remark; ? $1 \" --"
      })
  void hintsForOtherDatabasesDoNoHarm(String hints) throws SQLException {
    assertThat(sketch(plan(Mode.OBLIVIOUS, hints, "range")))
        .isEqualTo("stay[0][INDEX, CONTINUOUS, SCAN]?!");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/*+ SeqScan(stay) */ DELETE FROM stay WHERE id = 1",
        "UPDATE /*+SeqScan(S)*/ stay s SET fee = 1 WHERE id = 1",
        "SELECT fee FROM stay WHERE id = 1 /*+ PARALLEL */ /*+ SeqScan */;",
        "/*+ SeqScan(stay) */ EXPLAIN SELECT fee FROM stay WHERE id = 1",
        "EXPLAIN /*+ SeqScan(x) */ WITH t AS (SELECT * FROM stay x) SELECT fee FROM t WHERE id = 1"
      })
  void aHintMayStandAnywhere(String sql) throws SQLException {
    assertThat(sketch(plan(planner(Mode.OBLIVIOUS), sql))).isEqualTo("stay?!");
  }

  @Test
  void aHintInAStringIsNoHintAndAnOpenOneIsAnError() throws SQLException {
    StatementPlanner planner = planner(Mode.OBLIVIOUS);
    assertThat(sketch(plan(planner, "SELECT '/*+ SeqScan */' FROM stay WHERE id = 1")))
        .contains("@");
    assertThatThrownBy(() -> planner.parse("SELECT 1 /*+ SeqScan *"))
        .hasFieldOrPropertyWithValue("SQLState", "42601");
    assertThatThrownBy(() -> planner.parse("SELECT 1 /*+" + " SeqScan".repeat(300) + "*/"))
        .hasFieldOrPropertyWithValue("SQLState", "54001");
  }

  @Test
  void hintsArePartOfTheKeyOfTheCache() throws SQLException {
    StatementPlanner planner = planner(Mode.OBLIVIOUS);
    Plan free = plan(planner, "SELECT fee FROM stay WHERE id = 1");
    Plan forced = plan(planner, "/*+ SeqScan */ SELECT fee FROM stay WHERE id = 1");
    assertThat(forced)
        .isNotEqualTo(free)
        .isSameAs(plan(planner, "/*+ SeqScan */ SELECT fee FROM stay WHERE id = 2"));
    assertThat(plan(planner, "SELECT fee FROM stay WHERE id = 3")).isSameAs(free);
  }

  @Test
  void noNameInAHintReachesTheServer() throws SQLException {
    plan(
        planner(Mode.OBLIVIOUS),
        "/*+ Leading(oncology ward) IndexScan(oncology by_fee) Reveal(ward) */"
            + " SELECT nights FROM stay oncology JOIN ward ON ward = ward.id WHERE fee = 1");
    assertThat(requests)
        .singleElement()
        .asString()
        .doesNotContain("oncology", "ward", "by_fee", "stay");
  }

  private Plan plan(Mode mode, String hints, String query) throws SQLException {
    return plan(planner(mode), "/*+ " + hints + " */ " + QUERIES.get(query));
  }

  private static Plan plan(StatementPlanner planner, String sql) throws SQLException {
    Command command = planner.plan(planner.parse(sql), List.of());
    return (command instanceof Command.Explain explain ? explain.run() : (Command.Run) command)
        .plan();
  }

  private StatementPlanner planner(Mode mode) {
    var connection = new FakeConnection();
    connection.catalog = CATALOG;
    PlanService spy =
        request -> {
          requests.add(new String(request, UTF_8));
          return new PlanSearch().search(request);
        };
    return new StatementPlanner(connection, spy, "owner", mode);
  }

  private static String sketch(Plan plan) {
    return new Sketch(plan, CATALOG).toString();
  }
}
