package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Clinic.PATIENT;
import static dev.tacitdb.planner.optimize.Clinic.VISIT;
import static dev.tacitdb.planner.optimize.Clinic.WARD;
import static dev.tacitdb.planner.optimize.Plans.belowProjects;
import static dev.tacitdb.planner.optimize.Plans.steps;
import static dev.tacitdb.planner.optimize.Rel.aggregate;
import static dev.tacitdb.planner.optimize.Rel.and;
import static dev.tacitdb.planner.optimize.Rel.call;
import static dev.tacitdb.planner.optimize.Rel.column;
import static dev.tacitdb.planner.optimize.Rel.equal;
import static dev.tacitdb.planner.optimize.Rel.parameter;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server is told, and what it may choose. Parts are numbered from the tables upwards. */
class ApprovalTest {
  private final Rel start = Rel.start();

  @Test
  void theRequestHoldsNoNames() throws SQLException {
    List<String> requests = new ArrayList<>();
    PlanService spy =
        request -> {
          requests.add(new String(request, UTF_8));
          return new PlanSearch().search(request);
        };
    new Optimizer(spy).optimize(threeTables().plan(), Clinic.CATALOG);
    assertThat(requests).singleElement().asString().contains("2000000");
    for (Catalog.Table table : Clinic.CATALOG.tables()) {
      assertThat(requests.get(0)).doesNotContain(table.name(), table.columns().get(2).name());
    }
  }

  @Test
  void aTableIsCountedOnlyAfterAllOfItsFilters() throws SQLException {
    Rel total = start.scan(VISIT).filter(less(1)).project(column(2)).filter(less(0)).limit();
    Plan plan = approve(total, new Choice.Compact(Point.after(1)));
    Step.Compact count = steps(plan, Step.Compact.class).get(0);
    assertThat(steps(plan, Step.Filter.class))
        .containsExactly((Step.Filter) belowProjects(plan, count.input()));
    assertRefused(total, "not offered", new Choice.Compact(Point.after(0)));
  }

  @Test
  void aFilterThatCannotMoveDownForbidsCountingThoseBelowIt() {
    Rel visits = start.scan(VISIT).filter(less(1));
    Expr large = column(2);
    for (int term = 0; term < 40; term++) {
      large = call(Operator.ADD, large, column(1));
    }
    Rel both = visits.project(large).filter(less(0)).limit();
    assertRefused(both, "not offered", new Choice.Compact(Point.after(1)));
    assertRefused(both, "not offered", new Choice.Compact(Point.after(2)));
  }

  @Test
  void aNeedlessProductIsRefused() {
    assertRefused(
        threeTables(),
        "not allowed",
        new Choice.Join(new Point(3, 0b101), 0b001),
        new Choice.Join(Point.after(3), 0b101));
  }

  @Test
  void listingPairsIsRefusedWhereALookupWouldDo() throws SQLException {
    Rel joined = start.scan(VISIT).cross(PATIENT).filter(equal(0, 3));
    Plan plan = approve(joined, new Choice.Join(Point.after(2), 0b01));
    assertThat(steps(plan, Step.Join.class)).singleElement().matches(Step.Join::keepsLeftSlots);
    assertRefused(joined, "not allowed", new Choice.Join(Point.after(2), 0b10));
  }

  @Test
  void aPlanThatDropsOrInventsAnInputIsRefused() {
    assertRefused(threeTables(), "leaves out a join", new Choice.Join(Point.after(3), 0b011));
    assertRefused(threeTables(), "does not have", new Choice.Join(Point.after(3), 0b1001));
    assertRefused(threeTables(), "does not have", new Choice.Join(Point.after(3), 0b111));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "{}",
        "{\"choices\":[null]}",
        "{\"choices\":[{\"choice\":\"Compact\"}]}",
        "{\"choices\":[{\"choice\":\"Filter\"}]}",
        "{\"choices\":[]} []"
      })
  void aMalformedReplyIsRefused(String reply) {
    var optimizer = new Optimizer(request -> reply.getBytes(UTF_8));
    assertThatThrownBy(() -> optimizer.optimize(start.scan(WARD).plan(), Clinic.CATALOG))
        .hasFieldOrPropertyWithValue("SQLState", "08P01")
        .hasMessageContaining("malformed");
  }

  @Test
  void theAnswerIsCompactedBeforeItsSortWhateverTheServerSays() throws SQLException {
    Plan plan = approve(start.scan(VISIT).filter(less(2)).sort(true, List.of(2)));
    assertThat(plan.steps())
        .extracting(step -> step.getClass().getSimpleName())
        .containsExactly("Scan", "Filter", "Compact", "Sort");
  }

  @Test
  void rowsThatAreAllLiveRevealNothing() throws SQLException {
    Rel values = start.then(new Step.Values(0, List.of(SqlType.INTEGER)), List.of(SqlType.INTEGER));
    Rel count = start.scan(VISIT).group(List.of(), aggregate(AggregateFunction.COUNT_ROWS, 0));
    assertThat(steps(approve(values.project(column(0), parameter(0))), Step.Compact.class))
        .isEmpty();
    assertThat(steps(approve(count), Step.Compact.class)).isEmpty();
  }

  private Rel threeTables() {
    return start.scan(VISIT).cross(PATIENT).cross(WARD).filter(and(equal(0, 3), equal(4, 6)));
  }

  private static Expr less(int column) {
    return call(Operator.LESS, column(column), parameter(column));
  }

  private static Plan approve(Rel logical, Choice... choices) throws SQLException {
    return new Optimizer(request -> Messages.reply(List.of(choices)))
        .optimize(logical.plan(), Clinic.CATALOG)
        .plan();
  }

  private static void assertRefused(Rel logical, String reason, Choice... choices) {
    assertThatThrownBy(() -> approve(logical, choices))
        .hasFieldOrPropertyWithValue("SQLState", "08P01")
        .hasMessageContaining(reason);
  }
}
