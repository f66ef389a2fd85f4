package dev.tacitdb.planner.optimize.problem;

import static dev.tacitdb.planner.optimize.problem.Problem.FEW_SLOTS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The live rows expected at each point: what a run revealed there, or a guess from the shape. */
public final class Estimates {
  /** Stands for a LIMIT's count, which differs between runs of a plan. */
  public static final double LIMIT_ROWS = 100;

  /** Columns that are neither keys nor joined are taken to make few groups, until a run says no. */
  private static final double CATEGORIES = 32;

  /** Makes a Compact after a grouping look useful, so that a run shows the true number. */
  private static final double MIN_ROWS_PER_GROUP = 2;

  private static final double ROWS_PER_GROUP = 10;

  private final Problem problem;
  private final Attributes attributes;
  private final Map<Point, Long> revealed = new HashMap<>();
  private final Map<Integer, JoinEstimates> joins = new HashMap<>();
  private final List<Double> rows = new ArrayList<>();
  private final List<Double> unfilteredRows = new ArrayList<>();

  public Estimates(Problem problem) {
    this.problem = problem;
    this.attributes = new Attributes(problem);
    problem.revealed().forEach(size -> revealed.put(size.point(), size.rows()));
    for (int part = 0; part < problem.parts().size(); part++) {
      Problem.Shape shape = problem.parts().get(part).shape();
      double estimate = corrected(Point.after(part), guess(part, shape));
      unfilteredRows.add(
          shape instanceof Problem.Rowwise rowwise ? unfilteredRows(rowwise.input()) : estimate);
      rows.add(estimate);
    }
  }

  public Attributes attributes() {
    return attributes;
  }

  public double rows(Point point) {
    return point.members() == 0 ? rows(point.part()) : joins(point.part()).rows(point.members());
  }

  public boolean isRevealed(Point point) {
    return revealed.containsKey(point);
  }

  double rows(int part) {
    return rows.get(part);
  }

  double unfilteredRows(int part) {
    return unfilteredRows.get(part);
  }

  public JoinEstimates joins(int part) {
    return Objects.requireNonNull(joins.get(part), "the part has no joins");
  }

  /** The groups of a grouping, whatever a HAVING then does to them. */
  private double groups(int part, Problem.Group group) {
    double identified = 1;
    double categories = 1;
    for (int key : group.keys()) {
      if (attributes.domain(key).isPresent()) {
        identified *= attributes.domain(key).getAsDouble();
      } else {
        categories *= Math.max(1, problem.column(key).bound());
      }
    }
    double input = rows(group.input());
    double groups =
        Math.min(input / MIN_ROWS_PER_GROUP, identified * Math.min(categories, CATEGORIES));
    return groups <= FEW_SLOTS && problem.manyGroups().contains(part)
        ? Math.max(FEW_SLOTS + 1, Math.min(input / ROWS_PER_GROUP, identified * categories))
        : groups;
  }

  private double guess(int part, Problem.Shape shape) {
    if (shape instanceof Problem.Table table) {
      return (double) table.slots();
    } else if (shape instanceof Problem.Values values) {
      return (double) values.slots();
    } else if (shape instanceof Problem.Rowwise rowwise) {
      return rows(rowwise.input()) * rowwise.selectivity();
    } else if (shape instanceof Problem.Sort sort) {
      return rows(sort.input());
    } else if (shape instanceof Problem.Sweep sweep) {
      return rows(sweep.input());
    } else if (shape instanceof Problem.Limit limit) {
      return Math.min(LIMIT_ROWS, rows(limit.input()));
    } else if (shape instanceof Problem.Group group) {
      return groups(part, group);
    } else if (shape instanceof Problem.Union union) {
      return union.inputs().stream().mapToDouble(this::rows).sum();
    }
    var graph = new JoinGraph(part, (Problem.Joins) shape, problem.parts().get(part).outputs());
    List<Long> seen =
        problem.revealed().stream()
            .filter(size -> size.point().part() == part && size.point().members() != 0)
            .map(size -> size.point().members())
            .toList();
    joins.put(part, new JoinEstimates(this, graph, seen));
    return joins(part).rows(graph.all());
  }

  /** The least size that is ever revealed says only that there were no more rows than that. */
  double corrected(Point point, double guess) {
    Long size = revealed.get(point);
    if (size == null) {
      return Math.max(1, guess);
    }
    return Math.max(1, size <= FEW_SLOTS ? Math.min(guess, size) : size);
  }
}
