package dev.tacitdb.cli.csv;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The character between fields, as a user names it or as a file shows it. */
public final class Delimiter implements ITypeConverter<Character> {
  static final List<Character> USUAL = List.of(',', ';', '\t', '|');

  @Override
  public Character convert(String text) {
    if (text.equals("tab") || text.equals("\\t")) {
      return '\t';
    }
    if (!text.matches("[,;|:~^!$%&*/\\t ]")) {
      throw new TypeConversionException("write one mark such as ; or the word tab");
    }
    return text.charAt(0);
  }

  /** Of the file's first rows as each delimiter divides them, the one that makes the best table. */
  static char choose(Map<Character, List<Row>> samples) throws IOException {
    TreeMap<Integer, List<Character>> byScore =
        new TreeMap<>(
            USUAL.stream()
                .collect(groupingBy(mark -> score(samples.getOrDefault(mark, List.of())))));
    List<Character> best = byScore.lastEntry().getValue();
    if (best.size() > 1 && byScore.lastKey() > 0) {
      throw new IOException(
          "Fields may be divided by \"%s\" or by \"%s\". Say which with --delimiter"
              .formatted(best.get(0), best.get(1)));
    }
    return best.get(0);
  }

  /** The first row counts most. The others still tell if that one is a title. */
  private static int score(List<Row> rows) {
    if (rows.isEmpty()) {
      return 0;
    }
    Map<Integer, Long> widths = rows.stream().collect(groupingBy(Row::width, counting()));
    var usual = Collections.max(widths.entrySet(), Map.Entry.comparingByValue());
    boolean regular = usual.getKey() > 1 && 2 * usual.getValue() >= rows.size();
    return (rows.get(0).width() > 1 ? 2 : 0)
        + (regular ? 1 : 0)
        + (regular && widths.size() == 1 ? 1 : 0);
  }
}
