package dev.tacitdb.planner.optimize.problem;

import static dev.tacitdb.planner.optimize.problem.JoinGraph.contains;
import static dev.tacitdb.planner.optimize.problem.JoinGraph.positions;

import dev.tacitdb.planner.optimize.problem.Problem.JoinKey;
import dev.tacitdb.planner.optimize.problem.Problem.Member;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows in each set of joined members, taking predicates as independent and every join on a key
 * as a foreign key. It works in logarithms, since the product of many tables fits no double.
 */
public final class JoinEstimates {
  private static final double MAX_ROWS = 1e15;
  private static final double MIN_ANTI_SHARE = 0.1;

  private final Estimates estimates;
  private final JoinGraph graph;
  private final List<Long> seenLargestFirst;
  private final Map<Long, Double> rows = new HashMap<>();
  private final Map<Long, Double> logGuesses = new HashMap<>();

  JoinEstimates(Estimates estimates, JoinGraph graph, List<Long> seen) {
    this.estimates = estimates;
    this.graph = graph;
    this.seenLargestFirst =
        seen.stream().sorted(Comparator.comparingInt(Long::bitCount).reversed()).toList();
  }

  public JoinGraph graph() {
    return graph;
  }

  /** The guess, off by as much as it was for disjoint subsets whose sizes were revealed. */
  public double rows(long members) {
    return rows.computeIfAbsent(members, this::computeRows);
  }

  private double computeRows(long members) {
    double logRows = logGuess(members);
    long uncorrected = members;
    for (long seen : seenLargestFirst) {
      if (contains(uncorrected, seen)) {
        double guess = Math.exp(logGuess(seen));
        logRows += Math.log(estimates.corrected(graph.point(seen), guess)) - logGuess(seen);
        uncorrected &= ~seen;
      }
    }
    return Math.min(MAX_ROWS, Math.max(1, Math.exp(logRows)));
  }

  /** The pairs whose keys are equal. */
  public double pairs(long left, long right, List<JoinKey> keys) {
    return estimates.rows(graph.point(left)) * estimates.rows(graph.point(right)) / domain(keys);
  }

  private double logGuess(long members) {
    return logGuesses.computeIfAbsent(members, this::computeLogGuess);
  }

  private double computeLogGuess(long members) {
    double logRows = 0;
    for (int m : positions(members).toArray()) {
      logRows += Math.log(factor(graph.first(1L << m))) + logCompositeKeyGain(1L << m, members);
    }
    for (Problem.Equality equality : graph.joins().equalities()) {
      int present = Long.bitCount(graph.owners(equality.columns()) & members);
      logRows -= Math.max(0, present - 1) * Math.log(domain(equality.columns().get(0)));
    }
    for (Problem.Condition condition : graph.joins().conditions()) {
      logRows += contains(members, condition.members()) ? Math.log(condition.selectivity()) : 0;
    }
    return logRows;
  }

  /** By how much the member multiplies the rows, before any equalities. */
  private double factor(Member member) {
    double rows = estimates.rows(member.input());
    double partners = rows / domain(member.keys());
    double matched = Math.min(1, partners) * member.residual().selectivity();
    return switch (member.kind()) {
      case INNER -> rows;
      case LEFT, FULL -> Math.max(1, partners * member.residual().selectivity());
      case SEMI -> matched;
      case ANTI -> Math.max(MIN_ANTI_SHARE, 1 - matched);
      case MARK -> 1;
    };
  }

  /**
   * Where another member holds all of this one's composite key, the key's columns are not
   * independent: each row there finds one here.
   */
  private double logCompositeKeyGain(long one, long members) {
    Member member = graph.first(one);
    for (List<Integer> key : member.uniqueKeys()) {
      long holders = members & ~one;
      for (int column : key) {
        holders &= graph.owners(graph.equalTo(column));
      }
      // Two members with the same key gain once between them.
      boolean counted =
          positions(holders & (one - 1)).anyMatch(m -> hasKey(graph.first(1L << m), key));
      if (key.size() > 1 && holders != 0 && !counted) {
        double logValues = key.stream().mapToDouble(column -> Math.log(domain(column))).sum();
        return Math.max(0, logValues - Math.log(estimates.unfilteredRows(member.input())));
      }
    }
    return 0;
  }

  private boolean hasKey(Member member, List<Integer> key) {
    List<Integer> attributes = estimates.attributes().of(key);
    return member.uniqueKeys().stream()
        .anyMatch(own -> attributes.containsAll(estimates.attributes().of(own)));
  }

  private double domain(List<JoinKey> keys) {
    return keys.stream().mapToDouble(key -> domain(key.left())).max().orElse(1);
  }

  private double domain(int column) {
    return estimates.attributes().domain(column).orElse(1);
  }
}
