package dev.tacitdb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQL that gets further than changed bytes do. The input picks a script of statements.sql or a
 * sentence of phrases.txt, and then changes some of its words.
 */
final class PhraseTarget implements Target {
  private static final Pattern WORD =
      Pattern.compile("\\w?'[^']*'|\"[^\"]*\"|/\\*\\+|\\*/|\\d*\\.\\d+|\\w+|[<>=!~:|]+|\\S");
  private static final Pattern HOLE = Pattern.compile("#\\w+");
  private static final int MAX_DEPTH = 12;
  private static final int MAX_EDITS = 4;
  private static final int MAX_RUN_WORDS = 12;

  private final SqlTarget sql = new SqlTarget();
  private final List<String> scripts = Seeds.lines("statements.sql");

  /** What can fill each kind of hole. Taking the first every time comes to an end. */
  private final Map<String, List<String>> phrases = new HashMap<>();

  PhraseTarget() throws IOException, SQLException {
    for (String line : Seeds.lines("phrases.txt")) {
      String[] parts = line.split(" ", 2);
      phrases
          .computeIfAbsent(parts[0], hole -> new ArrayList<>())
          .addAll(List.of(parts[1].split(" \\| ")));
    }
  }

  @Override
  public List<byte[]> seeds() {
    return List.of(new byte[] {0, 0}, new byte[] {1, 0}, new byte[] {1, 1, 0, 0, 0, 0, 0, 0});
  }

  @Override
  public long maxAllocatedBytes() {
    return sql.maxAllocatedBytes();
  }

  @Override
  public void read(byte[] input) throws SQLException {
    var draws = new Draws(input);
    boolean written = draws.below(4) == 0;
    String text = written ? draws.oneOf(scripts) : filled("#statement", draws, 0);
    int edits = written ? draws.below(MAX_EDITS + 1) : draws.below(8) / 7;
    for (int i = 0; i < edits && !text.isEmpty(); i++) {
      text = edited(text, draws);
    }
    sql.read(text.getBytes(UTF_8));
  }

  private String filled(String phrase, Draws draws, int depth) {
    return HOLE.matcher(phrase)
        .replaceAll(
            hole -> {
              List<String> options = phrases.get(hole.group());
              String filling = depth < MAX_DEPTH ? draws.oneOf(options) : options.get(0);
              return Matcher.quoteReplacement(filled(filling, draws, depth + 1));
            });
  }

  private String edited(String text, Draws draws) {
    List<String> words = new ArrayList<>(words(text));
    int start = draws.below(words.size());
    List<String> run = run(words, start, draws);
    List<String> other = words(draws.oneOf(scripts));
    List<String> otherRun = run(other, draws.below(other.size()), draws);
    switch (draws.below(6)) {
      case 0 -> run.clear();
      case 1 -> run.addAll(List.copyOf(run));
      case 2 -> run.addAll(0, otherRun);
      case 3 -> words.subList(start, words.size()).clear();
      default -> run.set(0, otherRun.get(0));
    }
    return String.join(" ", words);
  }

  private static List<String> run(List<String> words, int start, Draws draws) {
    return words.subList(start, Math.min(words.size(), start + 1 + draws.below(MAX_RUN_WORDS)));
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }
}
