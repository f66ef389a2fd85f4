package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.JoinGraph;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the driver has settled about a statement, and what it leaves to the server. */
public final class Agenda {
  private final Outline outline;
  private final Directives directives;
  private final TableAccesses accesses;
  private final Function<List<Step>, List<Integer>> mayBePlain;

  /** The function says which of a plan's steps the mode and their sensitivity let be plain. */
  public Agenda(
      Query query,
      List<Hint> hints,
      Mode mode,
      List<Step> logical,
      Function<List<Step>, List<Integer>> mayBePlain) {
    this.mayBePlain = mayBePlain;
    outline = Outline.of(query, mode, !mayBePlain.apply(logical).isEmpty());
    directives = Directives.of(outline, hints);
    accesses = new TableAccesses(directives);
  }

  /** Whether revealed sizes could lead to another plan. */
  public boolean hasChoices() {
    return accesses.dependOnSizes()
        || outline.parts().stream().anyMatch(part -> part.reveal() == Reveal.PERMITTED);
  }

  /** Each table's own filter, by the point after it. Its scan still has all of its columns. */
  public Map<Point, Node.Filter> tableFilters() {
    Map<Point, Node.Filter> filters = new LinkedHashMap<>();
    for (int part = 0; part < outline.parts().size(); part++) {
      if (outline.node(part) instanceof Node.Filter filter && filter.input() instanceof Node.Scan) {
        filters.put(Point.after(part), filter);
      }
    }
    return filters;
  }

  /** The request for a search. Hints that no order of joins could obey are refused here. */
  public Problem describe(Catalog catalog, List<Problem.Size> revealed, List<Integer> manyGroups) {
    Problem problem = new PublicFacts(directives, accesses, catalog).describe(revealed, manyGroups);
    outline.positions().forEach(part -> checkJoins(part, problem.parts().get(part)));
    return problem;
  }

  private void checkJoins(int position, Problem.Part part) {
    if (!(part.shape() instanceof Problem.Joins joins)) {
      return;
    }
    List<Hint> hints = directives.hints().joinHints(position);
    if (!hints.isEmpty() && !new JoinGraph(position, joins, part.outputs()).hasTree()) {
      String others =
          hints.stream().skip(1).map(hint -> " with " + hint.text()).collect(Collectors.joining());
      throw hints
          .get(0)
          .cannotBeObeyed(
              "no permitted order of joins suits it"
                  + others
                  + ". A plan forms no needless product, has a unique side on the right,"
                  + " joins a subquery or an outer join after the tables that it needs,"
                  + " and probes no encrypted table from an oblivious one");
    }
  }

  /** Applies the server's choices, or refuses them. */
  public Approved approve(Problem problem, List<Choice> choices, Catalog catalog)
      throws SQLException {
    return new Approval(directives, accesses, catalog, problem, choices).apply();
  }

  /** Those that the hints leave of the steps that may be plain. */
  public List<Integer> plain(List<Step> steps) {
    List<Integer> permitted = mayBePlain.apply(steps);
    Optional<Hint> hint = directives.hints().find(Hint.Topic.PLAIN, Point.after(0));
    if (permitted.isEmpty() && directives.hints().says(Hint.Kind.PLAIN)) {
      throw hint.orElseThrow()
          .cannotBeObeyed(
              "only reads of encrypted tables may be plain, outside padded mode and writes to oblivious tables");
    }
    return directives.hints().says(Hint.Kind.NO_PLAIN) ? List.of() : permitted;
  }
}
