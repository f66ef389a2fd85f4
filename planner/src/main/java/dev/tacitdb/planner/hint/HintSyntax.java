package dev.tacitdb.planner.hint;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a hint comment, and passes over what in it is meant for other databases. */
public final class HintSyntax {
  private static final int MAX_HINTS = 256;
  private static final int MAX_WORDS_IN_HINT = 256;

  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"]*+(?:\"\"[^\"]*+)*+\"|[\\p{L}\\p{N}_$]++|[^\\s,]");
  private static final Pattern NAME = Pattern.compile("\".+\"|[\\p{L}_].*", Pattern.DOTALL);
  private static final Pattern CAMEL_CASE = Pattern.compile("[A-Z][a-z]++[A-Z][A-Za-z]*+");

  private static final Map<String, Hint.Kind> KINDS =
      Arrays.stream(Hint.Kind.values())
          .collect(Collectors.toMap(HintSyntax::spelling, kind -> kind));

  /** To pass over a slip in these would leak what the writer meant to hide. */
  private static final Pattern MISSPELLED_NO =
      Pattern.compile("no[\\s_-]*+(reveal|plain)\\b", Pattern.CASE_INSENSITIVE);

  /** Those of pg_hint_plan that look like Tacit's own, and are no slip of the pen. */
  private static final Pattern POSTGRESQL_HINT =
      Pattern.compile(
          "(No)?((Seq|Tid|Index|IndexOnly|Bitmap)Scan(Regexp)?|NestLoop|HashJoin|MergeJoin|Memoize)"
              + "|DisableIndex");

  private final String comment;
  private final Matcher tokens;
  private String token = "";
  private int start;

  private HintSyntax(String comment) {
    this.comment = comment;
    this.tokens = TOKEN.matcher(comment);
    take();
  }

  /** The comments come without their delimiters. */
  public static List<Hint> parse(List<String> comments) {
    List<Hint> hints = new ArrayList<>();
    for (String comment : comments) {
      var syntax = new HintSyntax(comment);
      while (!syntax.token.isEmpty()) {
        syntax.next().ifPresent(hints::add);
        if (hints.size() > MAX_HINTS) {
          throw Refusal.tooComplex("it has over " + MAX_HINTS + " hints");
        }
      }
    }
    return List.copyOf(hints);
  }

  private static String spelling(Hint.Kind kind) {
    return Arrays.stream(kind.name().split("_", -1))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  /** Only the exact spelling counts, since other databases and plain remarks use the same words. */
  private Optional<Hint> next() {
    int from = start;
    String word = take();
    Hint.Kind kind = KINDS.get(word);
    if (kind != null) {
      List<String> words = arguments(word);
      return Optional.of(new HintArguments(kind, words, comment.substring(from, start)).read());
    }
    if (MISSPELLED_NO.matcher(comment).region(from, comment.length()).lookingAt()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "A hint is misspelled. Write NoReveal or NoPlain");
    }
    if (CAMEL_CASE.matcher(word).matches() && !POSTGRESQL_HINT.matcher(word).matches()) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "There is no hint " + word + ". See docs/reference/explain.md");
    }
    skipArguments();
    return Optional.empty();
  }

  /** The names and parentheses within a hint's own parentheses. */
  private List<String> arguments(String hint) {
    List<String> words = new ArrayList<>();
    if (!token.equals("(")) {
      return words;
    }
    take();
    for (int depth = 0; depth > 0 || !token.equals(")"); words.add(take())) {
      if (nesting() == 0 && !NAME.matcher(token).matches()) {
        throw new Refusal(
            SqlState.SYNTAX_ERROR, "The hint " + hint + " takes names, and then a parenthesis");
      } else if (words.size() == MAX_WORDS_IN_HINT) {
        throw Refusal.tooComplex("the hint " + hint + " is too long");
      }
      depth += nesting();
    }
    take();
    return words;
  }

  private void skipArguments() {
    for (int depth = 0; !token.isEmpty() && (depth > 0 || token.equals("(")); take()) {
      depth += nesting();
    }
  }

  private int nesting() {
    return token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
  }

  private String take() {
    String taken = token;
    boolean found = tokens.find();
    token = found ? tokens.group() : "";
    start = found ? tokens.start() : comment.length();
    return taken;
  }
}
