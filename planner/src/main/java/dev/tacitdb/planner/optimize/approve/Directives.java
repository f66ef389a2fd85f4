package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.hint.Hint.Kind;
import dev.tacitdb.planner.hint.Hint.Topic;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.problem.JoinGraph;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What is left open at each point of an outline once its hints have had their say. They choose
 * among what the mode permits, and add nothing to it.
 */
record Directives(Outline outline, PlacedHints hints) {
  /** Stands for the joins that no hint names. */
  private static final Point ANY_JOIN = new Point(-1, -1);

  static Directives of(Outline outline, List<Hint> written) {
    var directives = new Directives(outline, new PlacedHints(outline, written));
    for (Topic topic : List.of(Topic.SELECT, Topic.JOIN_METHOD, Topic.GROUPING, Topic.FUSION)) {
      directives.hints.allNamed(topic).forEach(directives::check);
    }
    return directives;
  }

  private void check(Point point, Hint hint) {
    List<Integer> inputs = outline.part(point.part()).inputs();
    if (point.members() == 0
        ? isPlain(point.part())
        : JoinGraph.positions(point.members()).map(inputs::get).allMatch(this::isPlain)) {
      throw hint.cannotBeObeyed("ordinary operators run there. Add the hint NoPlain");
    } else if (hint.kind() == Kind.FEW_GROUPS
        && specialGrouping(point.part()) != Step.Grouping.FEW) {
      throw hint.cannotBeObeyed(
          "it needs a GROUP BY, no DISTINCT aggregate, and a mode that reveals");
    } else if (hint.kind() == Kind.FUSED_AGGREGATE
        && specialGrouping(point.part()) != Step.Grouping.FUSED) {
      throw hint.cannotBeObeyed("it needs an aggregate with neither GROUP BY nor DISTINCT");
    }
  }

  /** Of the output of a part, or of some of its joins. */
  Reveal reveal(Point point) {
    Reveal usual = outline.reveal(point);
    Optional<Hint> hint = hints.find(Topic.REVEAL, point);
    if (hint.isEmpty() || usual == Reveal.FORBIDDEN || outline.mode().padded()) {
      return usual;
    } else if (hint.get().kind() == Kind.NO_REVEAL) {
      return usual == Reveal.PERMITTED || hint.get().isNamed() ? Reveal.FORBIDDEN : usual;
    }
    return hint.get().isNamed() || !outline.repeatsSize(point) ? Reveal.REQUIRED : usual;
  }

  List<Step.Select> selects(Point point) {
    return hints
        .find(Topic.SELECT, point)
        .map(hint -> List.of(Step.Select.valueOf(hint.kind().name().replace("_SELECT", ""))))
        .orElse(Step.Select.USUAL);
  }

  /** The first needs no choice of the server's. */
  List<Step.Grouping> groupings(int part) {
    Point point = Point.after(part);
    Step.Grouping special = specialGrouping(part);
    if (special == Step.Grouping.FUSED) {
      return List.of(hints.says(Kind.NO_FUSED_AGGREGATE, point) ? Step.Grouping.SORT : special);
    } else if (special == Step.Grouping.SORT || hints.says(Kind.FEW_GROUPS, point)) {
      return List.of(special);
    }
    return hints.says(Kind.SORT_GROUP, point) || hints.says(Kind.NO_REVEAL, point)
        ? List.of(Step.Grouping.SORT)
        : List.of(Step.Grouping.SORT, special);
  }

  /** What else the aggregate could do than sort. */
  private Step.Grouping specialGrouping(int part) {
    var aggregate = (Node.Aggregate) outline.node(part);
    if (isPlain(part) || aggregate.calls().values().stream().anyMatch(Node.Call::distinct)) {
      return Step.Grouping.SORT;
    } else if (aggregate.keys().isEmpty()) {
      return Step.Grouping.FUSED;
    }
    return outline.mode().padded() ? Step.Grouping.SORT : Step.Grouping.FEW;
  }

  Problem.Rule usualRule() {
    return rule(ANY_JOIN, false, 0);
  }

  /** For the sets of a part's members that hints name. */
  Map<Long, Problem.Rule> rules(int part) {
    Map<Long, Problem.Rule> rules = new TreeMap<>();
    hints.allNamed(Topic.REVEAL).keySet().stream()
        .filter(point -> point.part() == part && point.members() != 0)
        .forEach(point -> rules.put(point.members(), rule(point, false, 0)));
    hints
        .meetings(part)
        .forEach(
            (members, left) -> rules.put(members, rule(outline.point(part, members), true, left)));
    return rules;
  }

  private Problem.Rule rule(Point point, boolean required, long left) {
    Step.Lookup lookup =
        hints
            .find(Topic.JOIN_METHOD, point)
            .map(hint -> hint.kind() == Kind.NEST_LOOP ? Step.Lookup.ALL_PAIRS : Step.Lookup.MERGE)
            .orElse(Step.Lookup.CHEAPEST);
    return new Problem.Rule(required, left, reveal(point), lookup);
  }

  boolean isPlain(int part) {
    return outline.mayBePlain(part) && !hints.says(Kind.NO_PLAIN);
  }
}
