package dev.tacitdb.driver.url;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Every property that a URL, or the {@link Properties} given with it, can set. */
public enum ConnectionProperty {
  ATTESTATION(
      "attestation",
      "The proof to ask of the server: sgx, or insecure for none",
      "sgx",
      "insecure"),
  MRENCLAVE("mrenclave", "The hash of the enclave to trust, or several with commas"),
  MRSIGNER("mrsigner", "The hash of the key whose enclaves to trust"),
  PRODUCT_ID("productId", "With mrsigner: the product that it signed"),
  MIN_SVN("minSvn", "With mrsigner: the least security version"),
  TCB("tcb", "The platform's accepted TCB states, with commas"),
  ALLOW_DEBUG("allowDebug", "Whether to trust an enclave that its host can read", "true", "false"),
  USER("user", "A user's name. Empty for the owner"),
  PASSWORD("password", "The user's password"),
  KEY_FILE("keyFile", "The file that holds the owner's secret"),
  PASSPHRASE("passphrase", "The owner's passphrase, in place of a key file"),
  KEY_STORE("keyStore", "A Java KeyStore with the owner's secret, in place of a key file"),
  KEY_STORE_PASSWORD("keyStorePassword", "The password of the key store and of its key"),
  KEY_ALIAS("keyAlias", "The key's name in the key store"),
  CREATE("create", "Whether to make the database, and its key, if there is none", "true", "false"),
  SETUP_TOKEN("setupToken", "What a server on the network asks of the first create=true"),
  TRUST_FILE("trustFile", "The file that records which database this is, and its last commit"),
  ACCEPT_RESTORE("acceptRestore", "The time of a restore that the owner has confirmed"),
  CONNECT_TIMEOUT(
      "connectTimeout", "Seconds to wait for the server when connecting; 0 is for ever"),
  SOCKET_TIMEOUT(
      "socketTimeout", "Seconds to wait for a reply before closing the connection; 0 is for ever"),
  LOCK_TIMEOUT("lockTimeout", "Seconds that a statement waits for a table; 0 is for ever"),
  MODE("mode", "What to hide from the host: padded hides all sizes too", "oblivious", "padded"),
  MAX_RESULT_ROWS("maxResultRows", "With mode=padded: the most rows of a result or a write"),
  MAX_JOIN_ROWS("maxJoinRows", "With mode=padded: the most rows of a many-to-many join"),
  MAX_CLIENT_ROWS("maxClientRows", "The most rows that the driver's part of a query may hold"),
  DISTRIBUTE("distribute", "When a query runs on the server's cluster", "auto", "always", "never");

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

  /** Whether its value must never be shown. */
  public boolean isSecret() {
    return this == PASSWORD
        || this == PASSPHRASE
        || this == KEY_STORE_PASSWORD
        || this == SETUP_TOKEN;
  }

  static Optional<ConnectionProperty> named(String key) {
    return Arrays.stream(values()).filter(property -> property.key.equals(key)).findAny();
  }

  static String allKeys(String separator) {
    return Arrays.stream(values()).map(ConnectionProperty::key).collect(joining(separator));
  }

  SQLException invalid(String expected) {
    return SqlState.UNABLE_TO_CONNECT.exception(
        "The connection property " + key + " must be " + expected);
  }
}
