package dev.tacitdb.driver.url;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;

/**
 * A checked URL, with the defaults filled in.
 *
 * @param address the URL without its properties, which is safe to show
 * @param keyFile empty for a database in memory, whose key need not outlive the process
 */
public record ConnectionUrl(
    String address,
    Location location,
    boolean requiresSgx,
    boolean create,
    Optional<Path> keyFile,
    Optional<Path> trustFile,
    int connectTimeoutMillis,
    int socketTimeoutMillis) {
  public static final String PREFIX = "jdbc:tacit:";

  private static final int DEFAULT_CONNECT_SECONDS = 30;

  /** The URL must start with {@link #PREFIX}. */
  public static ConnectionUrl parse(String url, Properties given) throws SQLException {
    String address = url.split("\\?", 2)[0];
    Location location = Location.parse(address.substring(PREFIX.length()));
    var values = new PropertyValues(url, given);
    return new ConnectionUrl(
        address,
        location,
        values
            .text(ConnectionProperty.ATTESTATION)
            .map("sgx"::equals)
            .orElse(location instanceof Location.Network),
        values
            .text(ConnectionProperty.CREATE)
            .map(Boolean::parseBoolean)
            .orElse(location instanceof Location.Memory),
        values.path(ConnectionProperty.KEY_FILE).or(() -> inHome(location, ".key")),
        values.path(ConnectionProperty.TRUST_FILE).or(() -> inHome(location, ".trust")),
        values.millis(ConnectionProperty.CONNECT_TIMEOUT, DEFAULT_CONNECT_SECONDS),
        values.millis(ConnectionProperty.SOCKET_TIMEOUT, 0));
  }

  private static Optional<Path> inHome(Location location, String suffix) {
    return location
        .fileStem()
        .map(stem -> Path.of(System.getProperty("user.home"), ".tacit", stem + suffix));
  }
}
