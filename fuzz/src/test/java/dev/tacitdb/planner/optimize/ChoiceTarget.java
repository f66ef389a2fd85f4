package dev.tacitdb.planner.optimize;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.fuzz.Draws;
import dev.tacitdb.fuzz.JsonEdits;
import dev.tacitdb.fuzz.Target;
import dev.tacitdb.planner.Distribute;
import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A lying server's reply to a search. What the driver approves must give the logical plan's rows.
 */
public final class ChoiceTarget implements Target {
  private static final int PLANS = 1 << 16;
  private static final int VERBATIM = 1;
  private static final Choice CLUSTER = new Choice.Cluster(64, 1 << 20, 1);

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    IntStream.range(0, 20).forEach(plan -> seeds.add(new byte[] {0, (byte) plan, 0, (byte) plan}));
    return seeds;
  }

  @Override
  public void read(byte[] input) throws SQLException {
    var draws = new Draws(input);
    int seed = draws.below(PLANS);
    Plan logical = RandomPlans.plan(seed);
    Catalog catalog = seed % 2 == 0 ? Clinic.CATALOG : Clinic.INDEXED;
    PlanService server = draws.below(8) == VERBATIM ? request -> verbatim(draws) : edited(draws);
    Plan physical =
        new Optimizer(server, Mode.OBLIVIOUS, Distribute.AUTO).optimize(logical, catalog).plan();
    assertThat(Plans.revealsBetweenFilters(physical)).isFalse();
    Interpreter interpreter = RandomData.interpreter(Clinic.CATALOG, seed, 3, 4);
    assertThat(interpreter.run(physical)).isEqualTo(interpreter.run(logical));
  }

  private static byte[] verbatim(Draws draws) {
    return ("{\"choices\":" + new String(draws.rest(), UTF_8)).getBytes(UTF_8);
  }

  /** Choices that keep the rules, and the offer of a cluster, with the input's changes. */
  private static PlanService edited(Draws draws) {
    var arbitrary = new ArbitraryServer(new Random(draws.below(256)), ArbitraryServer.NEVER);
    return request -> {
      List<Choice> choices = new ArrayList<>(Messages.choices(arbitrary.search(request)));
      choices.add(CLUSTER);
      return JsonEdits.apply(Messages.reply(choices), draws);
    };
  }
}
