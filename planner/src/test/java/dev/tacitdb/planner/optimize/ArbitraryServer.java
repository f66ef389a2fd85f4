package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.JoinGraph;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Chooses at random. One time in {@code lies}, it does so without regard for the rules. */
record ArbitraryServer(Random random, int lies) implements PlanService {
  static final int NEVER = Integer.MAX_VALUE;

  @Override
  public byte[] search(byte[] request) throws SQLException {
    List<Problem.Part> parts = Messages.problem(request).parts();
    List<Choice> choices = new ArrayList<>();
    for (int position = 0; position < parts.size(); position++) {
      Problem.Part part = parts.get(position);
      if (takes(part.reveal() == Problem.Reveal.PERMITTED)) {
        choices.add(new Choice.Compact(Point.after(position)));
      }
      if (takes(
          part.shape() instanceof Problem.Group group
              && group.methods().indexOf(Step.Grouping.FEW) > 0)) {
        choices.add(new Choice.FewGroups(Point.after(position)));
      }
      int accesses = part.shape() instanceof Problem.Table table ? table.accesses().size() : 0;
      if (takes(accesses > 0)) {
        choices.add(new Choice.Read(Point.after(position), random.nextInt(Math.max(1, accesses))));
      }
      if (part.shape() instanceof Problem.Joins joins) {
        order(new JoinGraph(position, joins, part.outputs()), choices);
      }
    }
    return Messages.reply(choices);
  }

  private boolean takes(boolean offered) {
    return (offered || cheats()) && random.nextBoolean();
  }

  private boolean cheats() {
    return random.nextInt(lies) == 0;
  }

  private void order(JoinGraph graph, List<Choice> choices) {
    List<Long> trees =
        new ArrayList<>(JoinGraph.positions(graph.all()).mapToObj(m -> 1L << m).toList());
    while (trees.size() > 1) {
      List<long[]> pairs = new ArrayList<>();
      boolean any = cheats();
      for (long left : trees) {
        trees.stream()
            .filter(right -> right != left && (any || graph.edge(left, right).isPresent()))
            .forEach(right -> pairs.add(new long[] {left, right}));
      }
      if (pairs.isEmpty()) {
        return;
      }
      long[] pair = pairs.get(random.nextInt(pairs.size()));
      long joined = pair[0] | pair[1];
      trees.removeIf(tree -> (tree & joined) != 0);
      trees.add(joined);
      choices.add(new Choice.Join(graph.point(joined), cheats() ? random.nextInt(64) : pair[0]));
      int side = random.nextInt(2);
      if (takes(
          graph
              .edge(pair[0], pair[1])
              .filter(
                  edge ->
                      graph.mayProbe(pair[side], pair[1 - side], edge)
                          && !graph.mustProbe(pair[1 - side]))
              .isPresent())) {
        choices.add(new Choice.Probe(graph.point(pair[side])));
      }
      if (takes(
          joined != graph.all()
              && graph.joins().rule(joined).reveal() == Problem.Reveal.PERMITTED)) {
        choices.add(new Choice.Compact(graph.point(joined)));
      }
    }
  }
}
