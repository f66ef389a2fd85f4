package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Repetitions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of text. */
final class TextTwins {
  private static final Pattern WORD = Pattern.compile("\\p{Alnum}+");

  private TextTwins() {}

  static @Nullable Twin of(Operator operator) {
    return switch (operator) {
      case LIKE -> o -> Like.matches(o.padded(0), o.text(1));
      case CONCAT ->
          o -> IntStream.range(0, o.size()).mapToObj(o::text).collect(Collectors.joining());
      case SUBSTRING -> TextTwins::substring;
      case CHAR_LENGTH -> o -> length(o.text(0));
      case UPPER -> o -> map(o.text(0), c -> c < 0x80 ? Character.toUpperCase(c) : c);
      case LOWER -> o -> map(o.text(0), c -> c < 0x80 ? Character.toLowerCase(c) : c);
      case INITCAP -> o -> initcap(o.text(0));
      case REVERSE -> o -> new StringBuilder(o.text(0)).reverse().toString();
      case OCTET_LENGTH -> o -> Repetitions.bytes(o.padded(0));
      case ASCII -> o -> o.text(0).isEmpty() ? 0 : o.text(0).codePointAt(0);
      case CHR -> o -> character(o.integer(0));
      case LTRIM -> o -> trimLeft(o.text(0), trimmed(o));
      case RTRIM -> o -> trimRight(o.text(0), trimmed(o));
      case STRPOS -> o -> position(o.text(0), o.text(1));
      case SPLIT_PART -> o -> splitPart(o.text(0), o.text(1), o.integer(2));
      case TRANSLATE -> o -> translate(o.text(0), o.text(1), o.text(2));
      case CONCAT_WS -> Twin.lazy(TextTwins::join);
      case REPLACE, BOUNDED_REPLACE, REPLACE_AGAIN -> o -> replace(o.text(0), o.text(1), o.text(2));
      case REPEAT, BOUNDED_REPEAT -> o -> Repetitions.repeat(o.text(0), o.integer(1));
      case LPAD -> o -> padding(o) + cut(o);
      case RPAD -> o -> cut(o) + padding(o);
      default -> null;
    };
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String map(String text, IntUnaryOperator change) {
    return textOf(text.codePoints().map(change));
  }

  private static String textOf(IntStream codePoints) {
    int[] characters = codePoints.toArray();
    return new String(characters, 0, characters.length);
  }

  private static String substring(Operands operands) {
    String text = operands.text(0);
    long skipped = operands.integer(1) - 1;
    if (operands.size() == 3 && operands.integer(2) < 0) {
      throw Refusal.of(ArgumentFault.NEGATIVE_LENGTH);
    }
    long end = operands.size() == 3 ? skipped + operands.integer(2) : Limits.TEXT_BYTES;
    int from = offset(text, skipped);
    return text.substring(from, Math.max(from, offset(text, end)));
  }

  private static int offset(String text, long characters) {
    return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(length(text), characters)));
  }

  private static String initcap(String text) {
    return WORD.matcher(text)
        .replaceAll(
            word ->
                Character.toUpperCase(word.group().charAt(0))
                    + word.group().substring(1).toLowerCase(Locale.ROOT));
  }

  private static String character(long code) {
    if (code < 0) {
      throw Refusal.of(ArgumentFault.NEGATIVE_CODE);
    }
    if (code == 0
        || code > Character.MAX_CODE_POINT
        || Character.getType((int) code) == Character.SURROGATE) {
      throw Refusal.of(ArgumentFault.CHARACTER_CODE);
    }
    return Character.toString((int) code);
  }

  private static Set<Integer> trimmed(Operands operands) {
    String characters = operands.size() == 1 ? " " : operands.text(1);
    return characters.codePoints().boxed().collect(Collectors.toSet());
  }

  private static String trimLeft(String text, Set<Integer> trimmed) {
    return textOf(text.codePoints().dropWhile(trimmed::contains));
  }

  private static String trimRight(String text, Set<Integer> trimmed) {
    int end = text.length();
    while (end > 0 && trimmed.contains(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  private static int position(String text, String sought) {
    int index = text.indexOf(sought);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }

  private static List<String> split(String text, String delimiter) {
    return delimiter.isEmpty() ? List.of(text) : List.of(text.split(Pattern.quote(delimiter), -1));
  }

  private static String splitPart(String text, String delimiter, long position) {
    if (position == 0) {
      throw Refusal.of(ArgumentFault.FIELD_POSITION);
    }
    List<String> fields = split(text, delimiter);
    long index = position < 0 ? fields.size() + position : position - 1;
    return index < 0 || index >= fields.size() ? "" : fields.get((int) index);
  }

  private static String replace(String text, String from, String to) {
    List<String> kept = split(text, from);
    Repetitions.checkLength((kept.size() - 1L) * to.length());
    return String.join(to, kept);
  }

  private static String translate(String text, String from, String to) {
    Map<Integer, Integer> changes = new HashMap<>();
    PrimitiveIterator.OfInt replacements = to.codePoints().iterator();
    from.codePoints()
        .forEachOrdered(
            c -> changes.putIfAbsent(c, replacements.hasNext() ? replacements.next() : 0));
    return textOf(text.codePoints().map(c -> changes.getOrDefault(c, c)).filter(c -> c != 0));
  }

  private static String join(Operands operands) {
    List<@Nullable String> texts = paddedTexts(operands);
    return texts.stream()
        .skip(1)
        .filter(Objects::nonNull)
        .collect(Collectors.joining(Objects.requireNonNullElse(texts.get(0), "")));
  }

  /** Of a lazy twin. */
  static List<@Nullable String> paddedTexts(Operands operands) {
    List<@Nullable String> texts = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      int width = operands.type(i).kind() == SqlType.Kind.CHAR ? operands.type(i).precision() : 0;
      texts.add(
          operands.nullable(i) instanceof String text
              ? text + Repetitions.repeat(" ", width - length(text))
              : null);
    }
    return texts;
  }

  private static String padding(Operands operands) {
    String fill = operands.size() == 2 ? " " : operands.text(2);
    return Repetitions.padding(fill, operands.integer(1) - length(operands.text(0)));
  }

  private static String cut(Operands operands) {
    return operands.text(0).substring(0, offset(operands.text(0), operands.integer(1)));
  }
}
