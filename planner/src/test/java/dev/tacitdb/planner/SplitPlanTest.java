package dev.tacitdb.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Where a statement is split, and what the engine is given. Plans are {@link Sketch}es. */
class SplitPlanTest {
  private static final Catalog CATALOG =
      LogicalPlans.catalog(
          100_000,
          "CREATE TABLE a (id INT PRIMARY KEY, k INT, name TEXT, note TEXT) WITH (storage = 'linear')",
          "CREATE TABLE b (id INT PRIMARY KEY, k INT, name TEXT) WITH (storage = 'linear')",
          "CREATE TABLE open (id INT PRIMARY KEY, name TEXT) WITH (protection = 'encrypted')");

  private int searches;
  private long maxClientRows = 1_000_000;

  @Test
  void theEngineFiltersByWhatItCanAndSendsOnlyTheNeededColumns() throws SQLException {
    Command.Split split = split("SELECT id FROM a WHERE name ~ '^Ad.*a$' AND k = 7");
    assertThat(sketches(split)).containsExactly("a?!");
    assertThat(FakeConnection.firstRow(split.fetches().get(0).parameters())).contains("Ad%a", 7);
    assertThat(split.plan().steps().get(0))
        .isInstanceOfSatisfying(Step.Values.class, sent -> assertThat(sent.types()).hasSize(2));
  }

  @Test
  void anOrIsWeakenedOnlyIfEachArmCanBe() throws SQLException {
    assertThat(sketches(split("SELECT id FROM a WHERE (md5(name) = 'x' AND k = 1) OR k = 2")))
        .containsExactly("a?!");
    assertThat(sketches(split("SELECT id FROM a WHERE md5(name) = 'x' OR k = 2")))
        .containsExactly("a!");
  }

  @Test
  void thePlanIsTheSameWhateverThePattern() throws SQLException {
    Command.Split first = split("SELECT id FROM a WHERE name ~ '^abc$'");
    Command.Split second = split("SELECT id FROM a WHERE name ~ 'a|b('");
    assertThat(second.fetches().get(0).plan()).isEqualTo(first.fetches().get(0).plan());
  }

  @Test
  void aJoinThatLeavesFewRowsRunsInTheEngine() throws SQLException {
    String sql = "SELECT a.id FROM a JOIN b ON b.id = a.k WHERE a.name !~ 'x' AND b.k = 3";
    assertThat(sketches(split(sql))).singleElement().asString().contains("a", "b?");
    assertThat(searches).as("the server is asked only about the chosen fetch").isOne();
  }

  @Test
  void bothSidesAreFetchedWhereTheJoinWouldMultiplyThem() throws SQLException {
    assertThat(sketches(split("SELECT a.id FROM a JOIN b ON b.k < a.k WHERE md5(a.name) = 'x'")))
        .containsExactlyInAnyOrder("a!", "b!");
  }

  @Test
  void tablesMeetInTheEngineBeforeTheyMeetTheDriversRows() throws SQLException {
    String sql = "SELECT b.name FROM a, generate_series(1, 9) g, b WHERE a.id = g AND a.k = b.id";
    assertThat(split(sql).fetches()).hasSize(1);
  }

  @Test
  void aSortAndALimitStayBelowTheDriversProjection() throws SQLException {
    assertThat(sketches(split("SELECT md5(name) FROM a ORDER BY k LIMIT 3")))
        .singleElement()
        .asString()
        .contains("limit");
  }

  @Test
  void aFilterOnAGroupsKeyReachesTheEngine() throws SQLException {
    String sql = "SELECT * FROM (SELECT k, string_agg(name, ',') FROM a GROUP BY k) g WHERE k = 1";
    assertThat(sketches(split(sql))).containsExactly("a?!");
  }

  @Test
  void aSubqueryFetchesOnlyWhatItsOuterRowsAskFor() throws SQLException {
    String sql = "SELECT (SELECT string_agg(name, ',') FROM a WHERE a.k = b.id) FROM b";
    assertThat(sketches(split(sql))).containsExactlyInAnyOrder("a!", "b!");
    assertThat(sketches(split(sql + " WHERE k = 1"))).anyMatch(plan -> plan.startsWith("(a b?"));
  }

  @Test
  void theEngineGivesSubtotalsOnlyOfATableThatIsTooLargeToFetch() throws SQLException {
    String sql = "SELECT md5(name), sum(k) FROM a GROUP BY 1";
    assertThat(sketches(split(sql))).containsExactly("a!");
    maxClientRows = 1000;
    assertThat(sketches(split(sql))).singleElement().asString().containsAnyOf("SORT", "FEW");
  }

  @Test
  void aFunctionOfConstantsBecomesAParameter() throws SQLException {
    var run =
        (Command.Run) command("SELECT id FROM a WHERE name = regexp_replace('cat', 'c', 'b')");
    assertThat(FakeConnection.firstRow(run.parameters())).contains("bat");
  }

  @Test
  void whatReadsNoTableAsksNothingOfTheServer() throws SQLException {
    assertThat(split("SELECT md5(g::text) FROM generate_series(1, 3) g").runs()).isEmpty();
    assertThat(searches).isZero();
  }

  @Test
  void aListThatOnlyTheDriverReadsIsNotSent() throws SQLException {
    String sql = "SELECT id FROM a JOIN (VALUES ('x'), ('y')) v (p) ON name ~ p";
    assertThat(split(sql).fetches().get(0).values()).containsExactly(Rows.NO_PARAMETERS);
  }

  @Test
  void anEncryptedTableIsReadObliviouslyBesideAnObliviousOne() throws SQLException {
    assertThat(split("SELECT id FROM open WHERE name ~ 'x'").fetches().get(0).plan().plain())
        .isNotEmpty();
    assertThat(split("INSERT INTO b (id) SELECT id FROM open WHERE name ~ 'x'").fetches())
        .singleElement()
        .satisfies(fetch -> assertThat(fetch.plan().plain()).isEmpty());
  }

  private Command command(String sql) throws SQLException {
    var connection = new FakeConnection();
    connection.catalog = CATALOG;
    PlanService server =
        request -> {
          searches++;
          return new PlanSearch().search(request);
        };
    var planner =
        new StatementPlanner(
            connection,
            server,
            "owner",
            Mode.OBLIVIOUS,
            Distribute.AUTO,
            new Allowance(maxClientRows, () -> {}));
    return planner.plan(planner.parse(sql), List.of());
  }

  private Command.Split split(String sql) throws SQLException {
    return (Command.Split) command(sql);
  }

  private static List<String> sketches(Command.Split split) {
    return split.fetches().stream().map(run -> new Sketch(run.plan(), CATALOG).toString()).toList();
  }
}
