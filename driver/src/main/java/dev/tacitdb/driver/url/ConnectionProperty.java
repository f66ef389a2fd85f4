package dev.tacitdb.driver.url;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** Every property that a URL, or the {@link Properties} given with it, can set. */
public enum ConnectionProperty {
  ATTESTATION(
      "attestation",
      "The proof to ask of the server: sgx, or insecure for none",
      "sgx",
      "insecure"),
  KEY_FILE("keyFile", "The file that holds the owner's key"),
  CREATE("create", "Whether to make the database, and its key, if there is none", "true", "false"),
  TRUST_FILE("trustFile", "The file that records which database this is"),
  CONNECT_TIMEOUT(
      "connectTimeout", "Seconds to wait for the server when connecting; 0 is for ever"),
  SOCKET_TIMEOUT(
      "socketTimeout", "Seconds to wait for a reply before closing the connection; 0 is for ever");

  private final String key;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> choices;

  ConnectionProperty(String key, String description, String... choices) {
    this.key = key;
    this.description = description;
    this.choices = List.of(choices);
  }

  public String key() {
    return key;
  }

  public String description() {
    return description;
  }

  /** The values allowed, or none if they cannot be listed. */
  public List<String> choices() {
    return choices;
  }

  static ConnectionProperty named(String key) throws SQLException {
    for (ConnectionProperty property : values()) {
      if (property.key.equals(key)) {
        return property;
      }
    }
    String known = Arrays.stream(values()).map(ConnectionProperty::key).collect(joining(", "));
    throw SqlState.UNABLE_TO_CONNECT.exception(
        "There is no connection property \"%s\". The properties are %s".formatted(key, known));
  }

  SQLException invalid(String expected) {
    return SqlState.UNABLE_TO_CONNECT.exception(
        "The connection property " + key + " must be " + expected);
  }
}
