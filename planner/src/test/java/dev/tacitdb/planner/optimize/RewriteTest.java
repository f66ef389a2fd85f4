package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Clinic.NOTE;
import static dev.tacitdb.planner.optimize.Clinic.PATIENT;
import static dev.tacitdb.planner.optimize.Clinic.VISIT;
import static dev.tacitdb.planner.optimize.Clinic.WARD;
import static dev.tacitdb.planner.optimize.Plans.steps;
import static dev.tacitdb.planner.optimize.Rel.aggregate;
import static dev.tacitdb.planner.optimize.Rel.and;
import static dev.tacitdb.planner.optimize.Rel.call;
import static dev.tacitdb.planner.optimize.Rel.column;
import static dev.tacitdb.planner.optimize.Rel.equal;
import static dev.tacitdb.planner.optimize.Rel.parameter;
import static dev.tacitdb.protocol.plan.Step.AggregateFunction.ANY_VALUE;
import static dev.tacitdb.protocol.plan.Step.AggregateFunction.COUNT;
import static dev.tacitdb.protocol.plan.Step.AggregateFunction.COUNT_ROWS;
import static dev.tacitdb.protocol.plan.Step.AggregateFunction.MAX;
import static dev.tacitdb.protocol.plan.Step.AggregateFunction.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each rewrite happens, and keeps the rows. */
class RewriteTest {
  private final Rel start = Rel.start();

  @Test
  void aProductUnderAFilterBecomesLookupsIntoTheUniqueSides() throws SQLException {
    Plan plan =
        checked(start.scan(WARD).cross(VISIT).cross(PATIENT).filter(and(equal(3, 6), equal(7, 0))));
    assertThat(steps(plan, Step.Join.class))
        .hasSize(2)
        .allMatch(join -> join.rightUnique() && join.keys().size() == 1);
  }

  @Test
  void onlyTheNeededColumnsAreScannedAndCarried() throws SQLException {
    Plan plan = checked(start.scan(VISIT).cross(PATIENT).filter(equal(0, 3)).project(column(3)));
    assertThat(steps(plan, Step.Scan.class)).allMatch(scan -> scan.columns().equals(List.of(0)));
    assertThat(steps(plan, Step.Join.class).get(0).carry()).isEmpty();
  }

  @Test
  void anOrGivesItsCommonKeyToTheJoinAndAFilterToEachTable() throws SQLException {
    Expr either =
        call(
            Operator.OR,
            and(equal(0, 3), is(2, 0), is(5, 1)),
            and(is(2, 2), equal(0, 3), is(5, 3)));
    Plan plan = checked(start.scan(VISIT).cross(PATIENT).filter(either));
    assertThat(steps(plan, Step.Join.class).get(0).keys()).hasSize(1);
    assertThat(steps(plan, Step.Filter.class))
        .hasSize(2)
        .allMatch(filter -> plan.steps().get(filter.input()) instanceof Step.Scan);
  }

  @Test
  void aFilterThatKillsPaddingMakesAnOuterJoinInner() throws SQLException {
    Rel outer = start.scan(PATIENT).join(JoinKind.LEFT, start.scan(VISIT), equal(0, 3));
    assertThat(steps(checked(outer.filter(is(5, 0))), Step.Join.class))
        .extracting(Step.Join::kind)
        .containsExactly(JoinKind.INNER);
    assertThat(steps(checked(outer.filter(call(Operator.IS_NULL, column(5)))), Step.Join.class))
        .extracting(Step.Join::kind)
        .containsExactly(JoinKind.LEFT);
  }

  @Test
  void aJoinOnPaddedColumnsMakesTheOuterJoinInner() throws SQLException {
    Rel outer = start.scan(PATIENT).join(JoinKind.LEFT, start.scan(NOTE), equal(0, 3));
    Plan plan = checked(outer.cross(WARD).filter(equal(4, 6)));
    assertThat(steps(plan, Step.Join.class)).hasSize(2).allMatch(Step.Join::keepsLeftSlots);
  }

  @Test
  void equalOrBothNullIsAKey() throws SQLException {
    Expr bothNull = and(call(Operator.IS_NULL, column(4)), call(Operator.IS_NULL, column(1)));
    Expr same = call(Operator.OR, bothNull, call(Operator.COALESCE, equal(1, 4), Expr.FALSE));
    Plan plan = checked(start.scan(PATIENT).join(JoinKind.SEMI, start.scan(NOTE), same));
    assertThat(steps(plan, Step.Join.class).get(0).keys())
        .singleElement()
        .matches(Step.JoinKey::nullsEqual);
  }

  @Test
  void numbersOfTwoScalesAreCastToOneAndJoinedByKey() throws SQLException {
    Expr decimal = new Expr.Call(Operator.CAST, List.of(column(1)), SqlType.decimal(12, 2));
    Plan plan =
        checked(start.scan(PATIENT).cross(WARD).filter(call(Operator.EQUAL, decimal, column(3))));
    assertThat(steps(plan, Step.Join.class).get(0).keys()).hasSize(1);
    assertThat(steps(plan, Step.Project.class).stream().flatMap(p -> p.expressions().stream()))
        .filteredOn(Expr.Call.class::isInstance)
        .extracting(Expr::type)
        .containsExactly(SqlType.decimal(12, 2), SqlType.decimal(12, 2));
  }

  @Test
  void groupKeysThatFollowFromAnotherAreNotSortedBy() throws SQLException {
    Rel joined = start.scan(VISIT).cross(PATIENT).cross(WARD).filter(and(equal(0, 3), equal(4, 6)));
    Plan plan = checked(joined.group(List.of(7, 0, 5), aggregate(SUM, 2)));
    Step.Aggregate aggregate = steps(plan, Step.Aggregate.class).get(0);
    assertThat(aggregate.keys()).hasSize(1);
    assertThat(aggregate.calls())
        .extracting(Step.AggregateCall::function)
        .containsExactly(SUM, ANY_VALUE, ANY_VALUE);
  }

  @ParameterizedTest
  @EnumSource(names = {"NOT_EQUAL", "LESS", "LESS_OR_EQUAL", "GREATER", "GREATER_OR_EQUAL"})
  void aTestWithOneInequalityIsALookup(Operator inequality) throws SQLException {
    for (JoinKind kind : List.of(JoinKind.SEMI, JoinKind.ANTI, JoinKind.MARK)) {
      Expr condition = and(equal(0, 3), call(inequality, column(5), column(2)));
      Plan plan = checked(start.scan(PATIENT).join(kind, start.scan(NOTE), condition));
      assertThat(steps(plan, Step.Join.class)).singleElement().matches(Step.Join::rightUnique);
    }
  }

  @Test
  void countingEachLeftRowsPartnersListsNoPairs() throws SQLException {
    Rel outer = start.scan(PATIENT).join(JoinKind.LEFT, start.scan(NOTE), equal(0, 3));
    Plan plan =
        checked(
            outer.group(
                List.of(0), aggregate(COUNT, 5), aggregate(COUNT_ROWS, 0), aggregate(MAX, 4)));
    assertThat(steps(plan, Step.Join.class)).singleElement().matches(Step.Join::rightUnique);
  }

  @Test
  void aGroupedSubqueryIsNarrowedToTheKeysOfASmallFilteredTable() throws SQLException {
    Rel totals = start.scan(NOTE).group(List.of(1), aggregate(SUM, 2));
    Plan plan = checked(start.scan(WARD).filter(is(1, 0)).join(JoinKind.LEFT, totals, equal(0, 3)));
    assertThat(steps(plan, Step.Join.class))
        .extracting(Step.Join::kind)
        .containsExactly(JoinKind.SEMI, JoinKind.LEFT);
  }

  @Test
  void aRepeatedSubplanRunsOnce() throws SQLException {
    Rel first = start.scan(VISIT).filter(is(1, 0)).group(List.of(0), aggregate(SUM, 2));
    Rel again = start.scan(VISIT).filter(is(1, 0)).group(List.of(0), aggregate(SUM, 2));
    Plan plan =
        checked(first.join(JoinKind.INNER, again.group(List.of(), aggregate(MAX, 1)), equal(1, 2)));
    assertThat(steps(plan, Step.Scan.class)).hasSize(1);
    assertThat(steps(plan, Step.Aggregate.class)).hasSize(2);
  }

  @Test
  void aChainOfMoreTablesThanOneGraphHoldsIsAllLookups() throws SQLException {
    Rel chain = start.scan(PATIENT);
    for (int table = 1; table < 100; table++) {
      chain = chain.cross(PATIENT).filter(equal(3 * table - 2, 3 * table));
    }
    assertThat(steps(checked(chain), Step.Join.class))
        .hasSize(99)
        .allMatch(Step.Join::keepsLeftSlots);
  }

  private static Expr is(int column, int parameter) {
    return call(Operator.EQUAL, column(column), parameter(parameter));
  }

  private static Plan checked(Rel logical) throws SQLException {
    Plan physical = Plans.optimized(logical);
    int rows = 0;
    for (int seed = 0; seed < 40; seed++) {
      Interpreter interpreter = RandomData.interpreter(Clinic.CATALOG, seed, 3, 6);
      List<List<Object>> expected = interpreter.run(logical.plan());
      assertThat(interpreter.run(physical)).containsExactlyInAnyOrderElementsOf(expected);
      rows += expected.size();
    }
    assertThat(rows).isPositive();
    return physical;
  }
}
