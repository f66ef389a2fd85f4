package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Plans.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.Tpch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The plans for TPC-H at the sizes of scale factor 1. */
class TpchPlanTest {
  private static final Catalog CATALOG = Tpch.catalog();
  private static final int ANSWERS = 5;
  private static final int MAX_SEEDS = 20_000;

  static IntStream queries() {
    return IntStream.rangeClosed(1, Tpch.QUERIES);
  }

  /** Few random databases give a query any rows, so this goes on until several have. */
  @ParameterizedTest
  @MethodSource("queries")
  void thePhysicalPlanGivesTheLogicalPlansRows(int query) throws SQLException {
    Plan logical = Tpch.logicalPlan(query);
    Plan physical = optimize(logical);
    // Two values make matches likeliest, but these queries need three in order.
    int values = query == 12 || query == 22 ? 3 : 2;
    int answers = 0;
    for (int seed = 0; seed < MAX_SEEDS && answers < ANSWERS; seed++) {
      Interpreter interpreter = RandomData.interpreter(CATALOG, 7919L * seed, values, 4);
      List<List<Object>> expected;
      try {
        expected = interpreter.run(logical);
      } catch (ArithmeticException divisionByZero) {
        continue;
      }
      assertThat(interpreter.run(physical)).containsExactlyInAnyOrderElementsOf(expected);
      answers += expected.stream().flatMap(List::stream).anyMatch(Objects::nonNull) ? 1 : 0;
    }
    assertThat(answers).isEqualTo(ANSWERS);
  }

  /** In query 7, listing the pairs is cheaper than carrying a nation's name through a lookup. */
  @Test
  void joinsAreLookupsInAllQueriesButTheSeventh() throws SQLException {
    for (int query : queries().filter(number -> number != 7).toArray()) {
      Plan plan = optimize(Tpch.logicalPlan(query));
      assertThat(steps(plan, Step.Join.class))
          .as("query %d", query)
          .allMatch(Step.Join::keepsLeftSlots);
    }
  }

  @Test
  void theViewOfQuery15RunsOnce() throws SQLException {
    assertThat(steps(optimize(Tpch.logicalPlan(15)), Step.Aggregate.class))
        .filteredOn(aggregate -> !aggregate.keys().isEmpty())
        .hasSize(1);
  }

  private static Plan optimize(Plan logical) throws SQLException {
    return new Optimizer(new PlanSearch()).optimize(logical, CATALOG).plan();
  }
}
