package dev.tacitdb.driver.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.driver.keys.Hidden;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;

/** The properties of one connection, as they were given. No error repeats a value. */
public final class PropertyValues {
  /** Tools send these whether or not the user filled them in. */
  private static final Set<ConnectionProperty> MAY_BE_EMPTY =
      Set.of(ConnectionProperty.USER, ConnectionProperty.PASSWORD);

  /** Another driver's way of writing properties, which would make a secret part of a name. */
  private static final Pattern MISPLACED =
      Pattern.compile(
          "[;&?,]\\s*(" + ConnectionProperty.allKeys("|") + ")\\s*=", Pattern.CASE_INSENSITIVE);

  private static final int MAX_SECONDS = Integer.MAX_VALUE / 1000;

  private final Map<ConnectionProperty, String> values = new EnumMap<>(ConnectionProperty.class);

  /** From then on an unknown name may be the tail of a secret that holds an ampersand. */
  private boolean pastSecret;

  /** Where both set a property, the URL wins. */
  public PropertyValues(String url, Properties given) throws SQLException {
    for (String key : given.stringPropertyNames()) {
      put(named(key), given.getProperty(key));
    }
    // Properties.put also takes a Boolean or an Integer, which the names above leave out.
    for (Map.Entry<Object, Object> entry : given.entrySet()) {
      ConnectionProperty property = named(entry.getKey().toString());
      put(property, textOf(property, entry.getValue()));
    }
    int query = url.indexOf('?');
    if (query >= 0) {
      for (String pair : url.substring(query + 1).split("&", -1)) {
        putEncoded(pair);
      }
    }
  }

  public Optional<String> text(ConnectionProperty property) {
    return Optional.ofNullable(values.get(property));
  }

  static void refuseMisplaced(String text) throws SQLException {
    if (MISPLACED.matcher(text).find()) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "Write the URL's properties after its address, as ?name=value&name=value");
    }
  }

  boolean has(ConnectionProperty property) {
    return values.containsKey(property);
  }

  void requireWith(ConnectionProperty given, ConnectionProperty needed) throws SQLException {
    if (has(given) && !has(needed)) {
      throw needed.invalid("given with " + given.key());
    }
  }

  /** Its text is empty if the property is not given. */
  Hidden hidden(ConnectionProperty property) {
    return new Hidden(text(property).orElse(""));
  }

  Optional<Path> path(ConnectionProperty property) throws SQLException {
    try {
      String path = values.get(property);
      return path == null ? Optional.empty() : Optional.of(Home.expand(path).toAbsolutePath());
    } catch (InvalidPathException e) {
      throw property.invalid("a path");
    }
  }

  int millis(ConnectionProperty property, int defaultSeconds) throws SQLException {
    String seconds = text(property).orElse(Integer.toString(defaultSeconds));
    if (!seconds.matches("\\d{1,7}") || Integer.parseInt(seconds) > MAX_SECONDS) {
      throw property.invalid("a whole number of seconds, from 0 to " + MAX_SECONDS);
    }
    return Integer.parseInt(seconds) * 1000;
  }

  /** A bound on rows. */
  long rows(ConnectionProperty property) throws SQLException {
    String rows = values.get(property);
    if (rows == null) {
      return Mode.DEFAULT;
    }
    long bound = rows.matches("\\d{1,18}") ? Long.parseLong(rows) : 0;
    if (bound < 1 || bound > Mode.MAX_BOUND) {
      throw property.invalid("a whole number of rows, from 1 to " + Mode.MAX_BOUND);
    }
    return bound;
  }

  /** Zero if the property is not given. */
  long epochSeconds(ConnectionProperty property) throws SQLException {
    try {
      return text(property).map(time -> Instant.parse(time).getEpochSecond()).orElse(0L);
    } catch (DateTimeParseException e) {
      throw property.invalid("a time as `tacit restore` prints it, such as 2030-01-31T12:00:00Z");
    }
  }

  /** Most objects' toString would pass for a secret, and one that nobody could give again. */
  private static String textOf(ConnectionProperty property, Object value) throws SQLException {
    if (value instanceof char[] characters) {
      return new String(characters);
    }
    if (property.isSecret() && !(value instanceof CharSequence)) {
      throw property.invalid("a String or a char[]");
    }
    return value.toString();
  }

  private void putEncoded(String pair) throws SQLException {
    if (pair.isEmpty()) {
      return;
    }
    String[] parts = pair.split("=", 2);
    if (parts.length < 2) {
      throw SqlState.UNABLE_TO_CONNECT.exception("Write each property in the URL as name=value");
    }
    ConnectionProperty property = named(parts[0]);
    pastSecret |= property.isSecret();
    try {
      // A URL is no form: a plus sign in a path is itself.
      put(property, URLDecoder.decode(parts[1].replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException e) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "The value of " + property.key() + " has a stray percent sign. Write it as %25");
    }
  }

  private ConnectionProperty named(String key) throws SQLException {
    Optional<ConnectionProperty> property = ConnectionProperty.named(key);
    if (property.isEmpty()) {
      String problem =
          pastSecret || !key.matches("[\\w.-]+")
              ? "A connection property is unknown. Write an ampersand in a value as %26"
              : "There is no connection property \"" + key + "\"";
      throw SqlState.UNABLE_TO_CONNECT.exception(
          problem + ". The properties are " + ConnectionProperty.allKeys(", "));
    }
    return property.get();
  }

  private void put(ConnectionProperty property, String value) throws SQLException {
    if (value.isEmpty() && MAY_BE_EMPTY.contains(property)) {
      return;
    }
    if (!property.isSecret()) {
      refuseMisplaced(value);
    }
    if (!property.choices().isEmpty() && !property.choices().contains(value)) {
      throw property.invalid(String.join(" or ", property.choices()));
    }
    if (value.isEmpty()) {
      throw property.invalid("given a value");
    }
    values.put(property, value);
  }
}
