package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.hint.Hint.Kind;
import dev.tacitdb.planner.hint.Hint.Topic;
import dev.tacitdb.planner.optimize.access.AccessTerms;
import dev.tacitdb.planner.optimize.access.AccessTerms.Ranges;
import dev.tacitdb.planner.optimize.access.TableAccess;
import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The ways to read each table of an outline. */
final class TableAccesses {
  /** Each key of a list costs a step, and the engine takes 16,384 of those. */
  private static final int MAX_KEYS = 8000;

  private final Directives directives;
  private final Outline outline;
  private final Map<Integer, TableAccess> byScan = new HashMap<>();

  TableAccesses(Directives directives) {
    this.directives = directives;
    this.outline = directives.outline();
    int keysLeft = MAX_KEYS;
    for (int part = 0; part < outline.parts().size(); part++) {
      if (outline.node(part) instanceof Node.Scan scan) {
        var access =
            new TableAccess(
                terms(part, scan.table()),
                scan.ordinals(),
                filter(part, scan),
                Math.max(1, keysLeft));
        byScan.put(part, access);
        keysLeft -= access.keyCount();
      }
    }
  }

  TableAccess of(int scan) {
    return Objects.requireNonNull(byScan.get(scan));
  }

  boolean dependOnSizes() {
    return byScan.values().stream().anyMatch(TableAccess::dependsOnSizes);
  }

  /** The scan of a join's input, if that is one table and is not sorted. */
  Optional<Integer> joinedScan(int input) {
    return outline
        .scanOf(input)
        .filter(
            scan ->
                outline
                    .rowwiseFrom(scan)
                    .noneMatch(part -> outline.node(part) instanceof Node.Sort));
  }

  Problem.Probes probes(int input, Block block) {
    Optional<Integer> part = joinedScan(input);
    if (part.isEmpty()) {
      return Problem.Probes.NONE;
    }
    var scan = (Node.Scan) outline.node(part.get());
    TableAccess access = of(part.get());
    List<List<Integer>> keys =
        access.probeKeys().stream()
            .map(
                key ->
                    key.stream()
                        .map(
                            ordinal -> scan.outputs().get(scan.ordinals().indexOf(ordinal)).index())
                        .toList())
            .filter(block.matched()::containsAll)
            .toList();
    return new Problem.Probes(keys, access.awaitsIndex() && !keys.isEmpty());
  }

  /** The filter directly over a scan. */
  private Optional<Expr> filter(int part, Node.Scan scan) {
    return outline
        .rowwiseFrom(part)
        .skip(1)
        .findFirst()
        .filter(above -> outline.node(above) instanceof Node.Filter)
        .map(above -> Conjuncts.condition(((Node.Filter) outline.node(above)).conjuncts()))
        .map(Flow.of(part, scan.outputs())::resolve);
  }

  private AccessTerms terms(int scan, Catalog.Table table) {
    PlacedHints hints = directives.hints();
    Optional<Hint> path = hints.find(Topic.PATH, Point.after(scan));
    String index = path.map(Hint::index).orElse("");
    if (!index.isEmpty() && !AccessTerms.hasIndex(table, index)) {
      throw path.orElseThrow()
          .refusal(SqlState.UNDEFINED_OBJECT, "names no index of \"" + table.name() + "\"");
    }
    boolean counted =
        outline
            .rowwiseFrom(scan)
            .flatMap(part -> hints.named(Topic.REVEAL, Point.after(part)).stream())
            .anyMatch(hint -> hint.kind() == Kind.REVEAL);
    return new AccessTerms(
        table,
        path.map(TableAccesses::path),
        index,
        ranges(scan, path.isPresent()),
        !counted,
        directives.isPlain(scan));
  }

  private static Path path(Hint hint) {
    return switch (hint.kind()) {
      case INDEX_SCAN -> Path.INDEX;
      case CONTINUOUS_SCAN -> Path.CONTINUOUS;
      default -> Path.SCAN;
    };
  }

  /** In padded mode the only compaction is that of the result. */
  private Ranges ranges(int scan, boolean forced) {
    if (!outline.mode().padded()) {
      return forced || !directives.hints().says(Kind.NO_REVEAL, Point.after(scan))
          ? Ranges.REVEALED
          : Ranges.NONE;
    }
    boolean isResult =
        outline
            .rowwiseFrom(scan)
            .skip(1)
            .limit(1)
            .anyMatch(part -> outline.part(part).reveal() == Reveal.REQUIRED);
    return isResult && outline.mode().maxResultRows() != Mode.DEFAULT
        ? Ranges.BOUNDED
        : Ranges.NONE;
  }
}
