package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.Token;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Respells the clauses of a query whose words are not reserved, or that Calcite lacks. */
final class QuerySpelling {
  private static final Set<String> HAVE_AN_ORDER = Words.of("over string_agg");
  private static final Set<String> QUERY_WORDS =
      Words.of("select values table union intersect except");

  private final Tokens tokens;
  private final Spelling out;
  private final LimitSpelling limits;
  private final WindowSpelling windows;
  private final BitSet needingSelect;

  /** By depth of parentheses: whether the keys of a DISTINCT ON are open there. */
  private final BitSet distinctKeys = new BitSet();

  /** Likewise, whether the first argument of a series is. */
  private final BitSet firstArgument = new BitSet();

  /** By depth: the function whose arguments are open there. */
  private final Map<Integer, String> calls = new HashMap<>();

  QuerySpelling(Tokens tokens, Spelling out) {
    this.tokens = tokens;
    this.out = out;
    this.limits = new LimitSpelling(tokens, out);
    this.windows = new WindowSpelling(tokens, out);
    this.needingSelect = Parentheses.needingSelect(tokens);
  }

  /** Says whether it has dealt with the token. */
  boolean respell(int position) {
    refuseUnsupported(position);
    enclose(position);
    if (position > 0 && needingSelect.get(position - 1)) {
      out.add(
          tokens.get(position),
          GrammarConstants.SELECT,
          GrammarConstants.STAR,
          GrammarConstants.FROM);
    }
    return limits.respell(position)
        || windows.respell(position)
        || isNoise(position)
        || distinctOn(position)
        || keyword(position, GrammarConstants.WITHIN, 0, "within", "group")
        || keyword(position, GrammarConstants.STRING_AGG, 0, "string_agg", "(")
        || keyword(position, GrammarConstants.GROUPING, 0, "grouping", "sets", "(")
        || keyword(position, GrammarConstants.SETS, 1, "grouping", "sets", "(")
        || keyword(position, GrammarConstants.RECURSIVE, 1, "with", "recursive");
  }

  private void refuseUnsupported(int position) {
    String word = tokens.word(position);
    String before = tokens.word(position - 1);
    int depth = tokens.depth(position);
    if (word.equals("(")
        && Keywords.isName(tokens, position - 1)
        && !HAVE_AN_ORDER.contains(before)) {
      calls.put(depth, before);
    } else if (word.equals("(") || QUERY_WORDS.contains(word)) {
      calls.remove(depth);
    } else if (isPhrase(position, "order", "by") && calls.containsKey(depth)) {
      throw Refusal.unsupported("ORDER BY among the arguments of " + calls.get(depth));
    } else if (isPhrase(position - 1, ")", "with", "ordinality")) {
      throw Refusal.unsupported("WITH ORDINALITY");
    } else if (before.equals(")")
        && (word.equals("cycle")
            ? tokens.word(position + 2).equals("set")
            : word.equals("search") && tokens.word(position + 2).equals("first"))) {
      throw Refusal.unsupported(word.toUpperCase(Locale.ROOT) + " in a recursive query");
    }
  }

  /** Calcite tells a call in FROM by three tokens, which a typed literal would mislead. */
  private void enclose(int position) {
    Token token = tokens.get(position);
    int depth = tokens.depth(position);
    if (token.kind == GrammarConstants.TYPE_PREFIX
        && isPhrase(position - 2, "generate_series", "(")) {
      firstArgument.set(depth);
      out.add(token, GrammarConstants.LPAREN);
    } else if (token.kind == GrammarConstants.COMMA && firstArgument.get(depth)) {
      firstArgument.clear(depth);
      out.add(token, GrammarConstants.RPAREN);
    }
  }

  /** A WITH query has the same rows however it is computed, and a function is always lateral. */
  private boolean isNoise(int position) {
    return isPhrase(position - 1, "as", "materialized", "(")
        || isPhrase(position - 1, "as", "not", "materialized", "(")
        || isPhrase(position - 2, "as", "not", "materialized", "(")
        || (tokens.word(position).equals("lateral") && Keywords.isName(tokens, position + 1));
  }

  private boolean distinctOn(int position) {
    Token token = tokens.get(position);
    int depth = tokens.depth(position);
    if (isPhrase(position - 2, "select", "distinct", "on", "(")) {
      distinctKeys.set(depth);
      out.add(GrammarConstants.IDENTIFIER, Markers.DISTINCT_ON, token);
      return true;
    } else if (tokens.word(position).equals(")") && distinctKeys.get(depth)) {
      distinctKeys.clear(depth);
      out.add(token, GrammarConstants.RPAREN, GrammarConstants.COMMA);
      return true;
    }
    return isPhrase(position - 1, "select", "distinct", "on", "(");
  }

  /** Makes a keyword of the token if it has this place in the phrase. */
  private boolean keyword(int position, int kind, int place, String... phrase) {
    boolean found = isPhrase(position - place, phrase);
    if (found) {
      out.add(tokens.get(position), kind);
    }
    return found;
  }

  private boolean isPhrase(int first, String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!tokens.word(first + i).equals(words[i])) {
        return false;
      }
    }
    return true;
  }
}
