package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.Token;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Calcite's LIMIT, OFFSET and FETCH take a lone number, in a fixed order, and have no WITH TIES.
 * Any others become {@link Markers} in ORDER BY.
 */
final class LimitSpelling {
  private static final Set<String> CLAUSES = Words.of("limit offset fetch");
  private static final Set<String> BEFORE_NAME = Words.of("as .");
  private static final Set<String> AFTER = Words.of("; for on returning");
  private static final String OFFSET = "offset \\? (rows? )?";
  private static final String LIMIT = "limit (\\?|all) ";
  private static final String FETCH = "fetch (first|next) \\? rows? only ";
  private static final Pattern PLAIN =
      Pattern.compile("%s(%s)?|(%s)?(%s|%s)?".formatted(LIMIT, OFFSET, OFFSET, LIMIT, FETCH));

  private final Tokens tokens;
  private final Spelling out;

  /** The tokens to leave out, and the first token after each clause that has become a call. */
  private final BitSet dropped = new BitSet();

  private final BitSet closes = new BitSet();

  /** The clauses that have been looked at, and those of them that become calls. */
  private final BitSet seen = new BitSet();

  private final Map<Integer, String> markers = new HashMap<>();

  /** By depth of parentheses: whether an ORDER BY has come there. */
  private final BitSet ordered = new BitSet();

  LimitSpelling(Tokens tokens, Spelling out) {
    this.tokens = tokens;
    this.out = out;
  }

  /** Says whether it has dealt with the token. */
  boolean respell(int position) {
    Token token = tokens.get(position);
    noteOrderBy(position);
    if (closes.get(position)) {
      out.add(token, GrammarConstants.RPAREN);
    }
    boolean first = isClause(position) && !seen.get(position);
    if (first) {
      read(position);
    }
    String marker = markers.get(position);
    if (marker == null) {
      return dropped.get(position);
    }
    if (first && !ordered.get(tokens.depth(position))) {
      out.add(token, GrammarConstants.ORDER, GrammarConstants.BY);
    } else {
      out.add(token, GrammarConstants.COMMA);
    }
    out.add(GrammarConstants.IDENTIFIER, marker, token);
    out.add(token, GrammarConstants.LPAREN);
    if (tokens.word(position + 1).equals("all")) {
      out.add(token, GrammarConstants.NULL);
    } else if (dropped.get(position + 1) && dropped.get(position + 2)) {
      out.add(GrammarConstants.UNSIGNED_INTEGER_LITERAL, "1", token);
    }
    return true;
  }

  private boolean isClause(int position) {
    return CLAUSES.contains(tokens.word(position))
        && !BEFORE_NAME.contains(tokens.word(position - 1));
  }

  private void read(int first) {
    int depth = tokens.depth(first);
    List<Integer> starts = new ArrayList<>();
    var words = new StringBuilder();
    int end = first;
    for (; end < tokens.size() - 1 && tokens.depth(end) >= depth; end++) {
      if (tokens.depth(end) == depth) {
        if (AFTER.contains(tokens.word(end))) {
          break;
        } else if (isClause(end)) {
          starts.add(end);
          seen.set(end);
        }
      }
      boolean number = tokens.get(end).kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL;
      words.append(number ? "?" : tokens.word(end)).append(' ');
    }
    if (!PLAIN.matcher(words).matches()) {
      starts.add(end);
      for (int i = 1; i < starts.size(); i++) {
        mark(starts.get(i - 1), starts.get(i));
      }
    }
  }

  private void mark(int start, int end) {
    boolean fetch = tokens.word(start).equals("fetch");
    boolean offset = tokens.word(start).equals("offset");
    boolean ties =
        fetch && tokens.word(end - 2).equals("with") && tokens.word(end - 1).equals("ties");
    int unit = end - (ties ? 3 : fetch ? 2 : 1);
    boolean hasUnit = (fetch || offset) && tokens.word(unit).matches("rows?");
    if (fetch
        && !(hasUnit
            && tokens.word(start + 1).matches("first|next")
            && (ties || tokens.word(end - 1).equals("only")))) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "Write FETCH FIRST n ROWS ONLY, or FETCH FIRST n ROWS WITH TIES");
    }
    dropped.set(start + 1, fetch || (!offset && tokens.word(start + 1).equals("all")));
    dropped.set(hasUnit ? unit : end, end);
    closes.set(end);
    markers.put(start, offset ? Markers.OFFSET : ties ? Markers.LIMIT_WITH_TIES : Markers.LIMIT);
  }

  private void noteOrderBy(int position) {
    if (tokens.word(position).equals("(")) {
      ordered.clear(tokens.depth(position));
    } else if (tokens.word(position).equals("order") && tokens.word(position + 1).equals("by")) {
      ordered.set(tokens.depth(position));
    }
  }
}
