package dev.tacitdb.driver.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.protocol.SqlState;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** The properties of one connection, as they were given. No error repeats a value. */
public final class PropertyValues {
  /** Tools send these whether or not the user filled them in. */
  private static final Set<String> LOGIN_KEYS = Set.of("user", "password");

  private static final int MAX_SECONDS = Integer.MAX_VALUE / 1000;

  private final Map<ConnectionProperty, String> values = new EnumMap<>(ConnectionProperty.class);

  /** Where both set a property, the URL wins. */
  public PropertyValues(String url, Properties given) throws SQLException {
    for (String key : given.stringPropertyNames()) {
      put(key, given.getProperty(key));
    }
    // Properties.put also takes a Boolean or an Integer, which the names above leave out.
    for (Map.Entry<Object, Object> entry : given.entrySet()) {
      put(entry.getKey().toString(), entry.getValue().toString());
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

  Optional<Path> path(ConnectionProperty property) throws SQLException {
    try {
      return text(property).map(path -> Path.of(path).toAbsolutePath());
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

  private void putEncoded(String pair) throws SQLException {
    if (pair.isEmpty()) {
      return;
    }
    String[] parts = pair.split("=", 2);
    if (parts.length < 2) {
      throw SqlState.UNABLE_TO_CONNECT.exception("Write each property in the URL as name=value");
    }
    try {
      // A URL is no form: a plus sign in a path is itself.
      put(parts[0], URLDecoder.decode(parts[1].replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException e) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "The value of " + parts[0] + " has a stray percent sign. Write it as %25");
    }
  }

  private void put(String key, String value) throws SQLException {
    if (LOGIN_KEYS.contains(key)) {
      if (!value.isEmpty()) {
        throw SqlState.FEATURE_NOT_SUPPORTED.exception(
            "Users and passwords are not supported. Leave them empty: the key in keyFile logs in");
      }
      return;
    }
    ConnectionProperty property = ConnectionProperty.named(key);
    if (!property.choices().isEmpty() && !property.choices().contains(value)) {
      throw property.invalid(String.join(" or ", property.choices()));
    }
    if (value.isEmpty()) {
      throw property.invalid("given a value");
    }
    values.put(property, value);
  }
}
