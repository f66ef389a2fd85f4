package dev.tacitdb.manual;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One command of a shell example, with just enough of the shell's syntax to call tacit. */
record ShellLine(String text) {
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
  private static final Pattern PIECE = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^'\"]+)");
  private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)");

  static List<ShellLine> split(String script) {
    return script
        .replace("\\\n", "")
        .lines()
        .map(ShellLine::new)
        .filter(line -> !line.written().isEmpty())
        .toList();
  }

  /** Without quotes, and with the values of the variables that are known. */
  List<String> words(Map<String, String> variables) {
    return written().stream()
        .map(
            word ->
                PIECE
                    .matcher(word)
                    .replaceAll(piece -> Matcher.quoteReplacement(valueOf(piece, variables))))
        .toList();
  }

  private List<String> written() {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .takeWhile(word -> !word.startsWith("#"))
        .toList();
  }

  private static String valueOf(MatchResult piece, Map<String, String> variables) {
    if (piece.group(1) != null) {
      return piece.group(1);
    }
    return VARIABLE
        .matcher(Objects.requireNonNullElse(piece.group(2), piece.group(3)))
        .replaceAll(
            use -> Matcher.quoteReplacement(variables.getOrDefault(use.group(1), use.group())));
  }
}
