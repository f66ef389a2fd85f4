package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.Repetitions;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's function format. */
public final class FormatString {
  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%%|%(?:(?<position>\\d++)\\$)?(?<left>-*+)"
              + "(?:(?<width>\\d++)|(?<star>\\*)(?:(?<widthPosition>\\d++)\\$)?)?(?<type>[sIL]?)");

  private final List<@Nullable String> arguments;
  private int last;

  private FormatString(List<@Nullable String> arguments) {
    this.arguments = arguments;
  }

  public static String apply(String format, List<@Nullable String> arguments) {
    var state = new FormatString(arguments);
    var result = new StringBuilder();
    Matcher specifier = SPECIFIER.matcher(format);
    while (specifier.find()) {
      specifier.appendReplacement(result, Matcher.quoteReplacement(state.expand(specifier)));
      Repetitions.checkLength(result.length());
    }
    return specifier.appendTail(result).toString();
  }

  private String expand(Matcher specifier) {
    if (specifier.group("type") == null) {
      return "%";
    }
    if (specifier.group("type").isEmpty()) {
      throw new Refusal(
          SqlState.INVALID_PARAMETER_VALUE,
          "format knows %s, %I and %L. For a percent sign write %%");
    }
    String given =
        specifier.group("star") == null
            ? specifier.group("width")
            : argument(specifier.group("widthPosition"));
    long width = given == null ? 0 : integer(given);
    String text = shown(specifier.group("type"), argument(specifier.group("position")));
    String padding =
        Repetitions.repeat(" ", Math.abs(width) - text.codePointCount(0, text.length()));
    return width < 0 || !specifier.group("left").isEmpty() ? text + padding : padding + text;
  }

  /** With no position, the one after the last. */
  private @Nullable String argument(@Nullable String position) {
    last = position == null ? last + 1 : integer(position);
    if (last < 1 || last > arguments.size()) {
      throw new Refusal(SqlState.INVALID_PARAMETER_VALUE, "format has no argument number " + last);
    }
    return arguments.get(last - 1);
  }

  private static String shown(String type, @Nullable String value) {
    if (type.equals("s")) {
      return Objects.requireNonNullElse(value, "");
    }
    if (type.equals("L")) {
      return Quoting.literal(value);
    }
    if (value == null) {
      throw new Refusal(SqlState.NULL_VALUE_NOT_ALLOWED, "format cannot write NULL as a name");
    }
    return Quoting.name(value);
  }

  private static int integer(String text) {
    return (Integer) Conversion.to(SqlType.INTEGER, text);
  }
}
