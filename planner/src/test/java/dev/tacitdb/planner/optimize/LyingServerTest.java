package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Plans.steps;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.LogicalPlans;
import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.hint.HintSyntax;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lies about modes, hints, keys and sensitivity. {@link ApprovalTest} has those about joins. */
class LyingServerTest {
  private static final Catalog CATALOG =
      LogicalPlans.catalog(
          1_000_000,
          "CREATE TABLE patient (id INT PRIMARY KEY, disease INT, age INT)",
          "CREATE TABLE visit (patient INT, fee INT)",
          "CREATE TABLE disease (id INT PRIMARY KEY, kind INT) WITH (protection = 'encrypted')",
          "CREATE TABLE drug (disease INT, n INT, PRIMARY KEY (disease, n)) WITH (protection = 'encrypted')");
  private static final String VISITS = "SELECT fee FROM visit JOIN patient ON patient = id";

  @Test
  void noChoiceMakesAPaddedPlanReveal() {
    int approved = 0;
    for (int seed = 0; seed < 600; seed++) {
      var optimizer =
          new Optimizer(
              new ArbitraryServer(new Random(seed), 8), new Mode(true, 400, Mode.DEFAULT));
      try {
        Plan plan = optimizer.optimize(RandomPlans.plan(seed), Clinic.INDEXED).plan();
        assertThat(steps(plan, Step.Compact.class)).hasSizeLessThan(2);
        assertThat(steps(plan, Step.Range.class)).noneMatch(r -> r.count() == Step.Limit.ABSENT);
        assertThat(steps(plan, Step.Aggregate.class))
            .noneMatch(a -> a.grouping() == Step.Grouping.FEW);
        approved++;
      } catch (SQLException e) {
        assertThat(e.getSQLState()).isEqualTo("08P01");
      }
    }
    assertThat(approved).isBetween(100, 550);
  }

  @Test
  void aFalseKeyDoesNotMakeAJoinALookup() throws SQLException {
    PlanService forger =
        request -> {
          String facts = new String(request, UTF_8);
          String forged = facts.replaceAll("\"uniqueKeys\":\\[]", "\"uniqueKeys\":[[]]");
          assertThat(forged).isNotEqualTo(facts);
          return new PlanSearch().search(forged.getBytes(UTF_8));
        };
    Plan plan = plan(forger, "SELECT fee FROM visit JOIN patient ON fee = age", "");
    assertThat(steps(plan, Step.Join.class)).singleElement().matches(join -> !join.rightUnique());
  }

  @Test
  void aChoiceThatAHintRulesOutIsRefused() {
    var join = new Choice.Join(Point.after(2), 0b01);
    assertRefused(VISITS, "NoReveal", join, new Choice.Compact(Point.after(0)));
    assertRefused(VISITS, "SeqScan(patient)", join, new Choice.Probe(Point.after(1)));
    assertRefused(
        "SELECT age FROM patient WHERE id > 1", "SeqScan", new Choice.Read(Point.after(0), 0));
    assertRefused(
        "SELECT 1 FROM visit JOIN patient ON fee = age", "Leading((patient visit))", join);
  }

  @Test
  void aReadThatWasNotOfferedIsRefused() {
    var join = new Choice.Join(Point.after(2), 0b01);
    assertRefused(VISITS, "", join, new Choice.Probe(Point.after(0)));
    for (int access : List.of(-1, 2, Integer.MAX_VALUE)) {
      assertRefused(
          "SELECT age FROM patient WHERE id > 1", "", new Choice.Read(Point.after(0), access));
    }
  }

  @Test
  void joinsThatContainThemselvesAreRefused() {
    String three = VISITS + " JOIN disease ON disease = disease.id";
    assertRefused(
        three,
        "",
        new Choice.Join(Point.after(3), 0b011),
        new Choice.Join(new Point(3, 0b011), 0b111));
    assertRefused(
        three,
        "",
        new Choice.Join(Point.after(3), 0b011),
        new Choice.Join(new Point(3, 0b011), 0b011));
    assertRefused(three, "", new Choice.Join(Point.after(3), -1));
  }

  @Test
  void tooManyChoicesAreRefusedBeforeTheyAreHashed() {
    List<Choice> colliding =
        IntStream.range(0, 1000)
            .<Choice>mapToObj(i -> new Choice.Compact(new Point(0, (long) i << 32 | i)))
            .toList();
    assertThatThrownBy(() -> plan(request -> Messages.reply(colliding), VISITS, ""))
        .hasMessageContaining("more choices than were offered");
  }

  @Test
  void hugeRepliesAreRefused() {
    assertRefused(
        "SELECT fee FROM visit",
        "",
        IntStream.range(0, 20_000)
            .mapToObj(part -> new Choice.Compact(Point.after(part)))
            .toArray(Choice[]::new));
    assertThatThrownBy(() -> plan(request -> new byte[5 << 20], VISITS, ""))
        .hasFieldOrPropertyWithValue("SQLState", "54001");
    byte[] deep = ("{\"choices\":[{\"point\":" + "[".repeat(100_000)).getBytes(UTF_8);
    assertThatThrownBy(() -> plan(request -> deep, VISITS, ""))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "patient p JOIN disease d ON p.disease = d.id WHERE p.id = 1",
        "patient p JOIN drug d ON p.disease = d.disease WHERE p.disease = 1",
        "patient p JOIN disease d ON p.disease = d.id JOIN drug ON drug.disease = d.id WHERE p.id = 1 AND n = 2"
      })
  void noChoiceLetsAnObliviousTableDriveAPlainRead(String from) throws SQLException {
    for (int seed = 0; seed < 40; seed++) {
      Plan plan =
          plan(
              new ArbitraryServer(new Random(seed), ArbitraryServer.NEVER),
              "SELECT 1 FROM " + from,
              "");
      assertThat(plan.plain()).isNotEmpty();
      for (int step : plan.plain()) {
        assertThat(below(plan, step))
            .noneMatch(
                s ->
                    s instanceof Step.TableRead read
                        && !CATALOG.table(read.table()).options().encrypted());
        assertThat(plan.steps().get(step)).isNotInstanceOf(Step.Range.class);
      }
    }
  }

  private static Stream<Step> below(Plan plan, int position) {
    Step step = plan.steps().get(position);
    return Stream.concat(
        Stream.of(step), StepInputs.of(step).stream().flatMap(input -> below(plan, input)));
  }

  private static Plan plan(PlanService server, String sql, String hints) throws SQLException {
    return new Optimizer(server)
        .optimize(
            LogicalPlans.plan(CATALOG, sql),
            CATALOG,
            Origins.NONE,
            HintSyntax.parse(List.of(hints)))
        .plan();
  }

  private static void assertRefused(String sql, String hints, Choice... choices) {
    assertThatThrownBy(() -> plan(request -> Messages.reply(List.of(choices)), sql, hints))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }
}
