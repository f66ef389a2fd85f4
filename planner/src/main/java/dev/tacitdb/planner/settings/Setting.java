package dev.tacitdb.planner.settings;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings that Tacit has. Each takes only the values whose meaning Tacit gives. */
@SuppressWarnings("ImmutableEnumChecker") // The values and the readers are immutable.
public enum Setting {
  APPLICATION_NAME("", text -> text),
  BYTEA_OUTPUT("hex", only("hex", "hex")),
  CHECK_FUNCTION_BODIES("on", Setting::flag),
  CLIENT_ENCODING("UTF8", only("utf-?8|unicode", "UTF8")),
  CLIENT_MIN_MESSAGES("notice", oneOf("debug[1-5]?|log|info|notice|warning|error")),
  DATESTYLE("ISO, MDY", only("(iso|mdy|us)(, *(iso|mdy|us))?", "ISO, MDY")),
  DEFAULT_TABLE_ACCESS_METHOD("heap", only("heap", "heap")),
  DEFAULT_TABLESPACE("", only("|pg_default", "")),
  DEFAULT_TRANSACTION_ISOLATION("serializable", Setting::isolation),
  DEFAULT_TRANSACTION_READ_ONLY("off", text -> flagAt("off", text)),
  DEFAULT_WITH_OIDS("off", text -> flagAt("off", text)),
  ESCAPE_STRING_WARNING("on", Setting::flag),
  EXTRA_FLOAT_DIGITS("1", text -> text.matches("[123]") ? text : null),
  IDLE_IN_TRANSACTION_SESSION_TIMEOUT("0", Setting::noTimeout),
  IDLE_SESSION_TIMEOUT("0", Setting::noTimeout),
  INTEGER_DATETIMES("on"),
  INTERVALSTYLE("postgres", only("postgres", "postgres")),
  LC_COLLATE("C"),
  LC_CTYPE("C"),
  LOCK_TIMEOUT(new Timeout(0), Timeout::read),
  MAX_IDENTIFIER_LENGTH(Integer.toString(Catalog.MAX_NAME_BYTES)),
  ROW_SECURITY("on", Setting::flag),
  SEARCH_PATH("\"$user\", public", Setting::searchPath),
  SERVER_ENCODING("UTF8"),
  SERVER_VERSION("15.0"),
  SERVER_VERSION_NUM("150000"),
  STANDARD_CONFORMING_STRINGS("on", text -> flagAt("on", text)),
  STATEMENT_TIMEOUT(new Timeout(0), Timeout::read),
  SYNCHRONOUS_COMMIT("on", oneOf("on|off|true|false|local|remote_(write|apply)")),
  TIMEZONE("UTC", ZoneSetting::read),
  TRANSACTION_ISOLATION("serializable", Setting::isolation),
  TRANSACTION_TIMEOUT("0", Setting::noTimeout),
  XMLOPTION("content", oneOf("content|document"));

  private static final List<String> MIXED_CASE = List.of("DateStyle", "IntervalStyle", "TimeZone");

  /** PostgreSQL has these, so naming one is not the user's mistake. */
  private static final Pattern ELSEWHERE =
      Pattern.compile(
          "(enable|log|max|lc|jit|default|session|transaction|temp|wal|vacuum|parallel)(_.*)?"
              + "|.*_(mem|cost|timeout|buffers|size|limit)|role|is_superuser");

  private final String key = name().toLowerCase(Locale.ROOT);
  private final Object initial;
  private final @Nullable Function<String, @Nullable Object> reader;

  /** The reader gives null for a value that would change what statements mean. */
  Setting(Object initial, @Nullable Function<String, @Nullable Object> reader) {
    this.initial = initial;
    this.reader = reader;
  }

  /** One that cannot be set. */
  Setting(String fact) {
    this(fact, null);
  }

  static Optional<Setting> named(String name) {
    return Arrays.stream(values()).filter(s -> s.name().equalsIgnoreCase(name)).findAny();
  }

  static Refusal unknown(String name) {
    return ELSEWHERE.matcher(name).matches()
        ? Refusal.unsupported("The setting " + name)
        : new Refusal(SqlState.UNDEFINED_OBJECT, "There is no setting \"" + name + "\"");
  }

  /** The name in lower case. */
  public String key() {
    return key;
  }

  String label() {
    return MIXED_CASE.stream().filter(name()::equalsIgnoreCase).findAny().orElse(key());
  }

  Object initial() {
    return initial;
  }

  Object read(String text) {
    if (reader == null) {
      throw new Refusal(SqlState.CANT_CHANGE_RUNTIME_PARAM, label() + " cannot be changed");
    }
    Object value = reader.apply(text);
    if (value == null) {
      throw Refusal.unsupported(label() + " = '" + text + "'");
    }
    return value;
  }

  private static Function<String, @Nullable Object> only(String spellings, String shown) {
    return text -> text.toLowerCase(Locale.ROOT).matches(spellings) ? shown : null;
  }

  private static Function<String, @Nullable Object> oneOf(String words) {
    return text -> word(text, words);
  }

  private static String word(String text, String words) {
    String word = text.toLowerCase(Locale.ROOT);
    if (!word.matches(words)) {
      throw invalid(text);
    }
    return word;
  }

  private static String flag(String text) {
    try {
      return Conversion.to(SqlType.BOOLEAN, text).equals(true) ? "on" : "off";
    } catch (Refusal notBoolean) {
      throw invalid(text);
    }
  }

  private static @Nullable String flagAt(String required, String text) {
    return flag(text).equals(required) ? required : null;
  }

  /** The standard lets any level give more isolation than it names. */
  private static String isolation(String text) {
    word(text, "serializable|repeatable read|read (un)?committed");
    return "serializable";
  }

  private static @Nullable String noTimeout(String text) {
    return Timeout.read(text).millis() == 0 ? "0" : null;
  }

  /** A dump empties it, and then qualifies every name. */
  private static @Nullable String searchPath(String text) {
    boolean finds =
        Arrays.stream(text.split(",")).anyMatch(name -> name.matches("(?i) *\"?public\"? *"));
    return finds || text.isEmpty() ? text : null;
  }

  private static Refusal invalid(String text) {
    return new Refusal(
        SqlState.INVALID_PARAMETER_VALUE, "'" + text + "' is not a value of this setting");
  }
}
