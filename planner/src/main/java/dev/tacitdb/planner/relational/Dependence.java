package dev.tacitdb.planner.relational;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * Finds what depends on some outer values. Each operator is looked at once, however it is shared.
 */
final class Dependence {
  private final Set<RexNode> placeholders;
  private final Set<Integer> workingTables;
  private final IdentityHashMap<RelNode, Boolean> known = new IdentityHashMap<>();
  private final IdentityHashMap<RelNode, Boolean> drawing = new IdentityHashMap<>();

  /** The working tables are those, by number, whose seeds depend on the values. */
  Dependence(Set<RexNode> placeholders, Set<Integer> workingTables) {
    this.placeholders = placeholders;
    this.workingTables = workingTables;
  }

  private static List<RexNode> expressions(RelNode rel) {
    if (rel instanceof Project project) {
      return project.getProjects();
    } else if (rel instanceof Filter filter) {
      return List.of(filter.getCondition());
    }
    return rel instanceof Join join ? List.of(join.getCondition()) : List.of();
  }

  /** Whether the operator itself draws a random value or a sequence's. */
  static boolean draws(RelNode rel) {
    return expressions(rel).stream().anyMatch(each -> Terms.contains(each, Terms::isDraw));
  }

  static boolean callsNextval(RelNode rel) {
    return expressions(rel).stream().anyMatch(each -> Terms.contains(each, Terms::isNextval));
  }

  /** Whether some operator that depends on the values draws, and so must for each outer row. */
  boolean drawsAnew(RelNode rel) {
    Boolean anew = drawing.get(rel);
    if (anew == null) {
      anew = holds(rel) && (draws(rel) || rel.getInputs().stream().anyMatch(this::drawsAnew));
      drawing.put(rel, anew);
    }
    return anew;
  }

  boolean holds(RexNode node) {
    return Terms.contains(node, term -> Terms.isPlaceholder(term) && placeholders.contains(term));
  }

  boolean holds(RelNode rel) {
    Boolean holds = known.get(rel);
    if (holds == null) {
      holds =
          (rel instanceof WorkingTable table && workingTables.contains(table.number()))
              || expressions(rel).stream().anyMatch(this::holds)
              || rel.getInputs().stream().anyMatch(this::holds);
      known.put(rel, holds);
    }
    return holds;
  }

  /** For when there is another working table. */
  void forget() {
    known.clear();
  }
}
