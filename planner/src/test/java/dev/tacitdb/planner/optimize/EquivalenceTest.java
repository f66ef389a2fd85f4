package dev.tacitdb.planner.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.hint.HintSyntax;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Physical plans against the logical plans that they came from, on random data. */
class EquivalenceTest {
  private static final int PLANS = Integer.getInteger("tacit.randomPlans", 600);
  private static final List<String> HINTS =
      """
  SeqScan
  IndexScan(%s)
  ContinuousScan(%s)
  Reveal
  NoReveal
  Reveal(%s)
  NoReveal(%s)
  Reveal(%s %s)
  SmallSelect(%s AFTER GROUP)
  Leading(%s %s)
  Leading((%s %s))
  NestLoop(%s %s)
  MergeJoin
  FewGroups
  NoOrderReuse
  """
          .lines()
          .toList();

  @Test
  void theCheapestPlanGivesTheLogicalPlansRows() throws SQLException {
    for (int seed = 0; seed < PLANS; seed++) {
      assertEquivalent(seed, new PlanSearch());
    }
  }

  @Test
  void everyAllowedChoiceGivesTheLogicalPlansRows() throws SQLException {
    for (int seed = PLANS; seed < 3 * PLANS; seed++) {
      assertEquivalent(seed, new ArbitraryServer(new Random(seed), ArbitraryServer.NEVER));
    }
  }

  @Test
  void aLyingServerIsRefusedOrChangesNothing() {
    int refused = 0;
    for (int seed = 3 * PLANS; seed < 5 * PLANS; seed++) {
      try {
        assertEquivalent(seed, new ArbitraryServer(new Random(seed), 6));
      } catch (SQLException e) {
        assertThat(e.getSQLState()).isEqualTo("08P01");
        refused++;
      }
    }
    assertThat(refused).isBetween(PLANS / 4, 2 * PLANS - PLANS / 4);
  }

  @Test
  void aHintIsRefusedOrChangesNoAnswer() throws SQLException {
    int obeyed = 0;
    for (int seed = 0; seed < 2 * PLANS; seed++) {
      try {
        assertEquivalent(seed, new PlanSearch(), randomHints(new Random(31L * seed)));
        obeyed++;
      } catch (Refusal refusal) {
        assertThat(refusal).hasMessageStartingWith("The hint");
      }
    }
    assertThat(obeyed).isGreaterThan(PLANS / 3);
  }

  private static List<Hint> randomHints(Random random) {
    List<String> tables = new ArrayList<>(List.of("ward", "patient", "visit", "note"));
    List<String> hints = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Collections.shuffle(tables, random);
      hints.add(HINTS.get(random.nextInt(HINTS.size())).formatted(tables.toArray()));
    }
    return HintSyntax.parse(hints);
  }

  private static void assertEquivalent(int seed, PlanService server) throws SQLException {
    assertEquivalent(seed, server, List.of());
  }

  private static void assertEquivalent(int seed, PlanService server, List<Hint> hints)
      throws SQLException {
    Plan logical = RandomPlans.plan(seed);
    Catalog catalog = seed % 2 == 0 ? Clinic.CATALOG : Clinic.INDEXED;
    Plan physical = new Optimizer(server).optimize(logical, catalog, Origins.NONE, hints).plan();
    assertThat(Plans.revealsBetweenFilters(physical)).as("seed %d", seed).isFalse();
    for (int data = 0; data < 3; data++) {
      Interpreter interpreter = RandomData.interpreter(Clinic.CATALOG, 7919L * seed + data, 3, 5);
      assertThat(interpreter.run(physical)).as("seed %d", seed).isEqualTo(interpreter.run(logical));
    }
  }
}
