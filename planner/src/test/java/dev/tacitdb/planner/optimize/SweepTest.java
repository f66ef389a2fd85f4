package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Clinic.PATIENT;
import static dev.tacitdb.planner.optimize.Clinic.VISIT;
import static dev.tacitdb.planner.optimize.Evaluator.number;
import static dev.tacitdb.planner.optimize.Rel.call;
import static dev.tacitdb.planner.optimize.Rel.column;
import static dev.tacitdb.planner.optimize.Rel.equal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The optimizer handles a sweep from what that says of itself. */
class SweepTest {
  private static final int WARD = 1;
  private static final int AGE = 2;

  private final Rel start = Rel.start();
  private final Interpreter interpreter =
      new Interpreter(
          Clinic.CATALOG,
          Map.of(
              PATIENT.id(),
              List.of(row(1, 1, 30), row(2, 1, 10), row(3, 1, 20), row(4, 0, 5), row(5, 2, 7)),
              VISIT.id(),
              List.of(row(1, 1, 9), row(3, 1, 8), row(5, 1, 7))),
          new Evaluator(parameter -> number(1)));

  @Test
  void oneThatKillsRowsStaysThoughItAddsNoColumn() throws SQLException {
    Rel ids = everyOther(start.scan(PATIENT)).project(column(0));

    assertRows(ids, row(1), row(2), row(4), row(5));
  }

  @Test
  void aFilterOnItsPartitionGoesBelowIt() throws SQLException {
    Rel kept = everyOther(start.scan(PATIENT)).filter(isOver(WARD, Rel.parameter(0)));
    Plan plan = Plans.optimized(kept);

    assertThat(
            plan.steps().stream().filter(s -> s instanceof Step.Filter || s instanceof EveryOther))
        .hasSize(2)
        .first()
        .isInstanceOf(Step.Filter.class);
    assertRows(kept, row(5, 2, 7));
  }

  @Test
  void anyOtherFilterStaysAboveIt() throws SQLException {
    Rel kept = everyOther(start.scan(PATIENT)).filter(isOver(AGE, column(0)));
    Rel unlike = everyOther(start.scan(PATIENT)).filter(call(Operator.NOT, equal(0, WARD)));

    assertRows(kept, row(1, 1, 30), row(2, 1, 10), row(4, 0, 5), row(5, 2, 7));
    assertRows(unlike, row(2, 1, 10), row(4, 0, 5), row(5, 2, 7));
  }

  @Test
  void aFilterOnItsPartitionThatCanFailStaysAboveIt() throws SQLException {
    Expr quotient = call(Operator.DIVIDE, column(WARD), column(WARD));
    Rel kept = everyOther(start.scan(PATIENT)).filter(isOver(WARD, quotient));

    assertThat(
            Plans.optimized(kept).steps().stream()
                .filter(s -> s instanceof Step.Filter || s instanceof EveryOther))
        .hasSize(2)
        .first()
        .isInstanceOf(EveryOther.class);
  }

  @Test
  void itsColumnsFollowItThroughProjectionsAndJoins() throws SQLException {
    Rel moved =
        start
            .scan(PATIENT)
            .project(column(0), call(Operator.ADD, column(WARD), column(WARD)), column(AGE));
    Rel fees =
        everyOther(moved)
            .join(JoinKind.INNER, start.scan(VISIT), equal(0, 3))
            .project(column(0), column(5));

    assertRows(fees, row(1, 9), row(5, 7));
  }

  private static Rel everyOther(Rel rows) {
    var byAge = new Step.SortKey(AGE, false, false);
    return rows.then(new EveryOther(rows.step(), List.of(WARD), List.of(byAge)), rows.types());
  }

  private static Expr isOver(int column, Expr least) {
    return call(Operator.GREATER, column(column), least);
  }

  @SafeVarargs
  private void assertRows(Rel logical, List<Object>... expected) throws SQLException {
    for (int seed = 0; seed < 20; seed++) {
      var server = new ArbitraryServer(new Random(seed), ArbitraryServer.NEVER);
      Plan plan = new Optimizer(server).optimize(logical.plan(), Clinic.CATALOG).plan();
      assertThat(interpreter.run(plan)).containsExactlyInAnyOrder(expected);
    }
  }

  private static List<Object> row(int... values) {
    return IntStream.of(values).<Object>mapToObj(Evaluator::number).toList();
  }
}
