package dev.tacitdb.benchmarks.choices;

import dev.tacitdb.benchmarks.Answer;
import java.util.List;

/**
 * One query of the grid, on tables of one size.
 *
 * @param variation what sets it apart from the others of its decision, such as its selectivity
 * @param hints each forces one alternative
 */
record Cell(Decision decision, String variation, String sql, Answer answer, List<String> hints) {
  enum Decision {
    SELECT("Select method", true),
    POINT("Path to one key", true),
    RANGE("Path to a key range", true),
    INDEX_JOIN("Index join or scan", true),
    JOIN("Join algorithm", true),
    GROUPING("Grouping algorithm", true),
    ORDER_REUSE("Order reuse", true),
    FUSION("Fused aggregate", true),
    JOIN_ORDER("Join order", true),
    REVEAL("Reveal before a sort", false),
    FILTERED_JOINS("Reveals among joins", false);

    final String title;

    /** Whether every size that it turns on is public, or is revealed whatever the plan. */
    final boolean informed;

    Decision(String title, boolean informed) {
      this.title = title;
      this.informed = informed;
    }
  }
}
