package dev.tacitdb.jdbc.escape;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Splitter;
import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The functions of the escape {@code fn}. In these tables a name alone is the same in PostgreSQL,
 * and in a template $1 is the first argument.
 */
public final class EscapeFunctions {
  private static final Map<String, String> NUMERIC =
      table(
          """
          abs; acos; asin; atan; atan2; ceiling; cos; cot; degrees; exp; floor; mod; pi; power
          radians; round; sign; sin; sqrt; tan
          log = ln($1)
          log10 = log($1)
          truncate = trunc($1,$2)
          """);

  private static final Map<String, String> STRING =
      table(
          """
          ascii; char_length; character_length; left; ltrim; octet_length; position; repeat
          replace; right; rtrim; substring
          char = chr($1)
          concat = (($1) || ($2))
          insert = overlay($1 PLACING $4 FROM $2 FOR $3)
          lcase = lower($1)
          length = length(rtrim($1))
          locate = position(($1) IN ($2))
          space = repeat(' ',$1)
          ucase = upper($1)
          """);

  private static final Map<String, String> TIME_DATE =
      table(
          """
          extract
          curdate = current_date
          current_date = current_date
          current_time = localtime
          current_timestamp = current_timestamp
          curtime = localtime
          dayname = to_char($1, 'FMDay')
          dayofmonth = extract(day FROM $1)
          dayofweek = (extract(dow FROM $1) + 1)
          dayofyear = extract(doy FROM $1)
          hour = extract(hour FROM $1)
          minute = extract(minute FROM $1)
          month = extract(month FROM $1)
          monthname = to_char($1, 'FMMonth')
          now = now()
          quarter = extract(quarter FROM $1)
          second = extract(second FROM $1)
          timestampadd = (INTERVAL '$1' * ($2) + ($3))
          timestampdiff = CAST(trunc(-extract(epoch FROM ($2)::timestamp - ($3)::timestamp) / $1) AS bigint)
          week = extract(week FROM $1)
          year = extract(year FROM $1)
          """);

  private static final Map<String, String> SYSTEM =
      table(
          """
          convert = CAST($1 AS $2)
          database = current_database()
          ifnull = coalesce($1,$2)
          user = current_user
          """);

  private static final Map<String, String> INTERVALS =
      table(
          """
          second = 1 second; minute = 1 minute; hour = 1 hour; day = 1 day; week = 7 days
          month = 1 month; quarter = 3 months; year = 1 year
          """);

  private static final Map<String, String> SECONDS =
      table("second = 1; minute = 60; hour = 3600; day = 86400; week = 604800");

  private static final Map<String, String> TYPES =
      table(
          """
          bigint; boolean; date; decimal; integer; numeric; real; smallint; time; timestamp; varchar
          bit = boolean; tinyint = smallint; double = float8; float = float8; char = varchar
          longvarchar = text; binary = bytea; varbinary = bytea; longvarbinary = bytea
          """);

  private static final String LOCATE_FROM =
      "(%1$s + CASE %1$s WHEN 0 THEN 0 ELSE ($3) - 1 END)"
          .formatted("position(($1) IN substr($2, $3))");

  private static final Pattern PLACE = Pattern.compile("\\$(\\d+)");

  /** An argument's SQL, and whether it has a question mark. */
  record Argument(String text, boolean hasMarker) {}

  private EscapeFunctions() {}

  public static String numeric() {
    return names(NUMERIC);
  }

  public static String string() {
    return names(STRING);
  }

  public static String timeDate() {
    return names(TIME_DATE);
  }

  public static String system() {
    return names(SYSTEM);
  }

  /** A function that JDBC does not have is called as it stands. */
  static String call(String written, List<Argument> arguments) throws SQLException {
    String name = written.toLowerCase(Locale.ROOT);
    String template = templateOf(name, arguments.size());
    if (template.equals(name) && !name.startsWith("current_")) {
      return written + arguments.stream().map(Argument::text).collect(joining(",", "(", ")"));
    }
    List<Integer> order =
        PLACE.matcher(template).results().map(place -> Integer.valueOf(place.group(1))).toList();
    int wanted = Set.copyOf(order).size();
    if (wanted != arguments.size()) {
      throw SqlState.SYNTAX_ERROR.exception(
          "The escape function %s takes %d arguments".formatted(name, wanted));
    }
    List<Integer> marked = order.stream().filter(i -> arguments.get(i - 1).hasMarker()).toList();
    Unsupported.unless(
        marked.equals(marked.stream().distinct().sorted().toList()),
        "these parameters in the escape function %s, since PostgreSQL's has them in another order or more than once"
            .formatted(name));
    return fill(name, template, arguments);
  }

  private static String templateOf(String name, int arguments) {
    if (name.equals("concat") && arguments > 2) {
      return IntStream.rangeClosed(1, arguments)
          .mapToObj(i -> "($" + i + ")")
          .collect(joining(" || ", "(", ")"));
    } else if (name.equals("locate") && arguments == 3) {
      return LOCATE_FROM;
    }
    return Stream.of(NUMERIC, STRING, TIME_DATE, SYSTEM)
        .flatMap(table -> Stream.ofNullable(table.get(name)))
        .findFirst()
        .orElse(name);
  }

  private static String fill(String name, String template, List<Argument> arguments)
      throws SQLException {
    String[] texts = arguments.stream().map(Argument::text).toArray(String[]::new);
    switch (name) {
      case "timestampadd" -> texts[0] = keyword(name, texts[0], INTERVALS);
      case "timestampdiff" -> texts[0] = keyword(name, texts[0], SECONDS);
      case "convert" -> texts[1] = keyword(name, texts[1], TYPES);
      default -> {}
    }
    return PLACE
        .matcher(template)
        .replaceAll(place -> Matcher.quoteReplacement(texts[Integer.parseInt(place.group(1)) - 1]));
  }

  private static String keyword(String function, String written, Map<String, String> meanings)
      throws SQLException {
    String word = written.strip().toLowerCase(Locale.ROOT).replaceFirst("^sql_(tsi_)?", "");
    String meaning = meanings.get(word);
    if (meaning == null) {
      throw Unsupported.feature(
          "this keyword in the escape function %s, which takes %s"
              .formatted(function, names(meanings)));
    }
    return meaning;
  }

  private static String names(Map<String, String> table) {
    return table.keySet().stream().sorted().collect(joining(","));
  }

  private static Map<String, String> table(String entries) {
    return Splitter.onPattern("[;\n]")
        .trimResults()
        .omitEmptyStrings()
        .splitToStream(entries)
        .map(entry -> entry.split(" = ", 2))
        .collect(toMap(sides -> sides[0], sides -> sides[sides.length - 1]));
  }
}
