package dev.tacitdb.planner.syntax;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Set;

/**
 * Finds the parentheses that Calcite can read only with SELECT * FROM at their start: those of a
 * join that has an alias, and those of an ordered query whose first term is in parentheses too.
 */
final class Parentheses {
  private static final Set<String> BEFORE_QUERY = Words.of("from join lateral as materialized , (");
  private static final Set<String> LAST_CLAUSES = Words.of("order limit offset fetch");

  private Parentheses() {}

  /** The positions at which they open. */
  static BitSet needingSelect(Tokens tokens) {
    var found = new BitSet();
    var joins = new BitSet();
    var queries = new BitSet();
    Deque<Integer> open = new ArrayDeque<>();
    for (int position = 0; position < tokens.size(); position++) {
      String word = tokens.word(position);
      Integer start = open.peek();
      if (word.equals("(")) {
        open.push(position);
      } else if (start != null && word.equals(")")) {
        open.pop();
        if (joins.get(start) && !queries.get(start) && beginsAlias(tokens, position + 1)) {
          found.set(start);
        }
      } else if (start != null && LAST_CLAUSES.contains(word)) {
        found.set(
            start,
            tokens.word(start + 1).equals("(") && BEFORE_QUERY.contains(tokens.word(start - 1)));
      } else if (start != null && (word.equals("join") || word.equals("select"))) {
        (word.equals("join") ? joins : queries).set(start);
      }
    }
    return found;
  }

  private static boolean beginsAlias(Tokens tokens, int position) {
    String word = tokens.word(position);
    return word.equals("as")
        || word.startsWith("\"")
        || (Keywords.isName(tokens, position) && !word.equals("window"));
  }
}
