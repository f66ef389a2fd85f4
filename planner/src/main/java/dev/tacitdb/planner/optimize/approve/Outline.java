package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement as numbered parts, with all that the server has no say in settled: the columns that
 * each part yields, and the points at which a size may be revealed.
 */
public final class Outline {
  /**
   * One operator, or one block of joins.
   *
   * @param node without the results that nothing reads
   * @param inputs the parts for the node's inputs, or for the block's members
   */
  record Part(
      Node node,
      @Nullable Block block,
      List<Integer> inputs,
      List<Column> outputs,
      Reveal reveal) {}

  /** What a part's rows go to, not counting operators that keep every row. */
  private enum Consumer {
    /** Its size is about that of the answer only after a Compact. */
    SINK,
    /** A size shown here would count some predicates without the others. */
    FILTER,
    OTHER
  }

  private final List<Part> parts = new ArrayList<>();
  private final List<Expr> result;

  public Outline(Query query) {
    result = query.outputs();
    add(query.root(), Expressions.columns(result), Consumer.SINK);
  }

  /** Whether the statement has more than one plan. */
  public boolean hasChoices() {
    return parts.stream().anyMatch(part -> part.reveal() == Reveal.PERMITTED);
  }

  /** Each after its inputs. */
  List<Part> parts() {
    return parts;
  }

  /** Over the columns of the last part. */
  List<Expr> result() {
    return result;
  }

  private int add(Node whole, Set<Column> needed, Consumer consumer) {
    Node node = prune(whole, needed);
    if (node instanceof Node.Extend extend && extend.computed().isEmpty()) {
      return add(extend.input(), needed, consumer);
    }
    Block block = Block.beginsAt(node) ? Block.gather(node) : null;
    List<Node> inputs =
        block == null ? node.inputs() : block.members().stream().map(Block.Member::input).toList();
    Set<Column> read = new HashSet<>(node instanceof Node.Aggregate ? Set.of() : needed);
    read.addAll(block == null ? read(node) : block.read());
    Consumer next = block == null ? consumerBelow(node, consumer) : Consumer.OTHER;
    List<Integer> positions = new ArrayList<>();
    for (Node input : inputs) {
      Set<Column> columns = input.columns();
      columns.retainAll(read);
      positions.add(add(input, columns, next));
    }
    List<Column> outputs = needed.stream().sorted(Comparator.comparing(Column::index)).toList();
    parts.add(new Part(node, block, positions, outputs, reveal(node, consumer)));
    return parts.size() - 1;
  }

  private static Consumer consumerBelow(Node node, Consumer consumer) {
    if (node instanceof Node.Filter
        || (node instanceof Node.Union && consumer == Consumer.FILTER)) {
      return Consumer.FILTER;
    }
    return keepsEveryRow(node) ? consumer : Consumer.OTHER;
  }

  private static Reveal reveal(Node node, Consumer consumer) {
    if (consumer == Consumer.FILTER || isAllLive(node)) {
      return Reveal.FORBIDDEN;
    } else if (consumer == Consumer.SINK) {
      return keepsEveryRow(node) ? Reveal.FORBIDDEN : Reveal.REQUIRED;
    }
    return Reveal.PERMITTED;
  }

  private static boolean keepsEveryRow(Node node) {
    return node instanceof Node.Extend || node instanceof Node.Sort;
  }

  private static boolean isAllLive(Node node) {
    if (keepsEveryRow(node) || node instanceof Node.Union) {
      return node.inputs().stream().allMatch(Outline::isAllLive);
    }
    return node instanceof Node.Source
        || (node instanceof Node.Aggregate aggregate && aggregate.keys().isEmpty());
  }

  private static Collection<Column> read(Node node) {
    if (node instanceof Node.Filter filter) {
      return Expressions.columns(filter.conjuncts());
    } else if (node instanceof Node.Extend extend) {
      return Expressions.columns(extend.computed().values());
    } else if (node instanceof Node.Sort sort) {
      return sort.keys().stream().map(Node.SortKey::column).toList();
    } else if (node instanceof Node.Aggregate aggregate) {
      List<Column> read = new ArrayList<>(aggregate.keys());
      aggregate.calls().values().stream()
          .map(Node.Call::argument)
          .filter(Objects::nonNull)
          .forEach(read::add);
      return read;
    } else if (node instanceof Node.Union union) {
      return union.branches().stream().flatMap(branch -> branch.columns().stream()).toList();
    }
    return List.of();
  }

  private static Node prune(Node node, Set<Column> needed) {
    if (node instanceof Node.Extend extend) {
      return new Node.Extend(extend.input(), retain(extend.computed(), needed));
    } else if (node instanceof Node.Aggregate aggregate) {
      return new Node.Aggregate(
          aggregate.input(), aggregate.keys(), retain(aggregate.calls(), needed));
    } else if (node instanceof Node.Scan scan) {
      return new Node.Scan(
          scan.table(),
          select(scan.outputs(), scan.outputs(), needed),
          select(scan.ordinals(), scan.outputs(), needed));
    } else if (node instanceof Node.Union union) {
      List<Node.Branch> branches = new ArrayList<>();
      for (Node.Branch branch : union.branches()) {
        branches.add(
            new Node.Branch(branch.input(), select(branch.columns(), union.outputs(), needed)));
      }
      return new Node.Union(branches, select(union.outputs(), union.outputs(), needed));
    }
    return node;
  }

  private static <T> Map<Column, T> retain(Map<Column, T> definitions, Set<Column> needed) {
    Map<Column, T> kept = new LinkedHashMap<>(definitions);
    kept.keySet().retainAll(needed);
    return kept;
  }

  /** The items that stand beside needed columns. */
  private static <T> List<T> select(List<T> items, List<Column> columns, Set<Column> needed) {
    return IntStream.range(0, items.size())
        .filter(i -> needed.contains(columns.get(i)))
        .mapToObj(items::get)
        .toList();
  }
}
