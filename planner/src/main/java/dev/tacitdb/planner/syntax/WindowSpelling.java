package dev.tacitdb.planner.syntax;

import static java.util.Map.entry;

import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.Token;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keywords of windows, none of which is reserved. GROUPS becomes ROWS ... DISALLOW
 * PARTIAL.
 */
final class WindowSpelling {
  private static final Map<String, Integer> FRAME_WORDS =
      Map.ofEntries(
          entry("unbounded", GrammarConstants.UNBOUNDED),
          entry("preceding", GrammarConstants.PRECEDING),
          entry("following", GrammarConstants.FOLLOWING),
          entry("current", GrammarConstants.CURRENT),
          entry("row", GrammarConstants.ROW),
          entry("exclude", GrammarConstants.EXCLUDE),
          entry("no", GrammarConstants.NO),
          entry("others", GrammarConstants.OTHERS),
          entry("ties", GrammarConstants.TIES));
  private static final Set<String> UNITS = Words.of("rows range groups");
  private static final Set<String> BEFORE_KEY = Words.of("by ,");
  private static final Set<String> QUERY_STARTS = Words.of("select with values table");
  private static final Pattern ENDS_A_CLAUSE = Pattern.compile("[()?']|(?!by$).*[\\p{L}\\d_\"]");

  private enum Part {
    KEYS,
    FRAME,
    FRAME_OF_GROUPS
  }

  private final Tokens tokens;
  private final Spelling out;

  /** By depth of parentheses: the part of a window that is being read there. */
  private final Map<Integer, Part> open = new HashMap<>();

  /** By depth: whether a subquery that begins a key is open there. */
  private final BitSet subqueries = new BitSet();

  /** Where the last window closed. */
  private int lastEnd = Integer.MIN_VALUE;

  WindowSpelling(Tokens tokens, Spelling out) {
    this.tokens = tokens;
    this.out = out;
  }

  /** Says whether it has dealt with the token. */
  boolean respell(int position) {
    Token token = tokens.get(position);
    String word = tokens.word(position);
    int depth = tokens.depth(position);
    if (word.equals("(") && (isOver(position - 1) || declaresWindow(position - 2))) {
      open.put(depth, Part.KEYS);
    } else if (word.equals(")") && open.containsKey(depth + 1)) {
      lastEnd = position;
      if (open.remove(depth + 1) == Part.FRAME_OF_GROUPS) {
        out.add(token, GrammarConstants.DISALLOW, GrammarConstants.PARTIAL);
      }
    }
    encloseSubquery(position);
    Integer kind = keyword(position, open.get(depth));
    if (kind != null) {
      out.add(token, kind);
    }
    return kind != null;
  }

  /** Calcite lets no key of PARTITION BY begin with one, but takes it as a function's argument. */
  private void encloseSubquery(int position) {
    Token token = tokens.get(position);
    int depth = tokens.depth(position);
    if (tokens.word(position).equals(")") && subqueries.get(depth + 1)) {
      subqueries.clear(depth + 1);
      out.add(token, GrammarConstants.RPAREN);
    } else if (open.get(depth - 1) == Part.KEYS
        && BEFORE_KEY.contains(tokens.word(position - 1))
        && opensSubquery(position)) {
      subqueries.set(depth);
      out.add(GrammarConstants.IDENTIFIER, "coalesce", token);
      out.add(token, GrammarConstants.LPAREN);
    }
  }

  private boolean opensSubquery(int position) {
    return tokens.word(position).equals("(")
        && (QUERY_STARTS.contains(tokens.word(position + 1)) || opensSubquery(position + 1));
  }

  private @Nullable Integer keyword(int position, @Nullable Part part) {
    String word = tokens.word(position);
    if (isOver(position)) {
      return GrammarConstants.OVER;
    } else if (isWindowClause(tokens, position)) {
      return GrammarConstants.WINDOW;
    } else if (part == Part.KEYS) {
      return amongKeys(position);
    }
    return part == null ? null : FRAME_WORDS.get(word);
  }

  private @Nullable Integer amongKeys(int position) {
    String word = tokens.word(position);
    if (word.equals("partition") && tokens.word(position + 1).equals("by")) {
      return GrammarConstants.PARTITION;
    } else if (word.equals("by")) {
      return GrammarConstants.BY;
    } else if (!UNITS.contains(word)
        || !ENDS_A_CLAUSE.matcher(tokens.word(position - 1)).matches()) {
      return null;
    }
    open.put(tokens.depth(position), word.equals("groups") ? Part.FRAME_OF_GROUPS : Part.FRAME);
    return word.equals("range") ? GrammarConstants.RANGE : GrammarConstants.ROWS;
  }

  private boolean isOver(int position) {
    String after = tokens.word(position + 1);
    return tokens.word(position).equals("over")
        && tokens.word(position - 1).equals(")")
        && (after.equals("(") || after.startsWith("\"") || Keywords.isName(tokens, position + 1));
  }

  static boolean isWindowClause(Tokens tokens, int position) {
    return tokens.word(position).equals("window") && isDefinition(tokens, position + 1);
  }

  private static boolean isDefinition(Tokens tokens, int name) {
    return tokens.word(name + 1).equals("as") && tokens.word(name + 2).equals("(");
  }

  /** A name after WINDOW, or after the comma that follows another window. */
  private boolean declaresWindow(int name) {
    return isDefinition(tokens, name)
        && (tokens.word(name - 1).equals("window") || name - 2 == lastEnd);
  }
}
