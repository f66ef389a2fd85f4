package dev.tacitdb.driver.url;

import static dev.tacitdb.driver.url.ConnectionProperty.ALLOW_DEBUG;
import static dev.tacitdb.driver.url.ConnectionProperty.ATTESTATION;
import static dev.tacitdb.driver.url.ConnectionProperty.CONNECT_TIMEOUT;
import static dev.tacitdb.driver.url.ConnectionProperty.CREATE;
import static dev.tacitdb.driver.url.ConnectionProperty.MAX_CLIENT_ROWS;
import static dev.tacitdb.driver.url.ConnectionProperty.MAX_JOIN_ROWS;
import static dev.tacitdb.driver.url.ConnectionProperty.MAX_RESULT_ROWS;
import static dev.tacitdb.driver.url.ConnectionProperty.MIN_SVN;
import static dev.tacitdb.driver.url.ConnectionProperty.MODE;
import static dev.tacitdb.driver.url.ConnectionProperty.MRENCLAVE;
import static dev.tacitdb.driver.url.ConnectionProperty.MRSIGNER;
import static dev.tacitdb.driver.url.ConnectionProperty.PRODUCT_ID;
import static dev.tacitdb.driver.url.ConnectionProperty.SOCKET_TIMEOUT;
import static dev.tacitdb.driver.url.ConnectionProperty.TCB;
import static dev.tacitdb.driver.url.ConnectionProperty.TRUST_FILE;

import dev.tacitdb.driver.attestation.Policy;
import dev.tacitdb.driver.attestation.TcbStatus;
import dev.tacitdb.planner.Distribute;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A checked URL, with the defaults filled in.
 *
 * @param address the URL without its properties, which is safe to show
 * @param policy empty with {@code attestation=insecure}
 * @param trustFile empty for a database in memory, unless one is named
 * @param acceptRestore in seconds since 1970, or zero
 */
public record ConnectionUrl(
    String address,
    Location location,
    Optional<Policy> policy,
    Credentials credentials,
    boolean create,
    Optional<Path> trustFile,
    long acceptRestore,
    int connectTimeoutMillis,
    int socketTimeoutMillis,
    int lockTimeoutMillis,
    Mode mode,
    long maxClientRows,
    Distribute distribute) {
  public static final String PREFIX = "jdbc:tacit:";

  private static final int DEFAULT_CONNECT_SECONDS = 30;
  private static final long DEFAULT_CLIENT_ROWS = 1_000_000;

  public static ConnectionUrl parse(String url, Properties given) throws SQLException {
    String address = url.split("\\?", 2)[0];
    PropertyValues.refuseMisplaced(address);
    Location location =
        Location.parse(address.startsWith(PREFIX) ? address.substring(PREFIX.length()) : "");
    var values = new PropertyValues(url, given);
    return new ConnectionUrl(
        address,
        location,
        policy(values, location),
        Credentials.of(values, location),
        values.text(CREATE).map(Boolean::parseBoolean).orElse(location instanceof Location.Memory),
        values.has(TRUST_FILE) ? values.path(TRUST_FILE) : Home.fileOf(location, ".trust"),
        values.epochSeconds(ConnectionProperty.ACCEPT_RESTORE),
        values.millis(CONNECT_TIMEOUT, DEFAULT_CONNECT_SECONDS),
        values.millis(SOCKET_TIMEOUT, 0),
        values.millis(ConnectionProperty.LOCK_TIMEOUT, 0),
        mode(values),
        values.has(MAX_CLIENT_ROWS) ? values.rows(MAX_CLIENT_ROWS) : DEFAULT_CLIENT_ROWS,
        values
            .text(ConnectionProperty.DISTRIBUTE)
            .map(text -> Distribute.valueOf(text.toUpperCase(Locale.ROOT)))
            .orElse(Distribute.AUTO));
  }

  /** For commands that act on a database, and must not make one by the way. */
  public ConnectionUrl withoutCreate() {
    return new ConnectionUrl(
        address,
        location,
        policy,
        credentials,
        false,
        trustFile,
        acceptRestore,
        connectTimeoutMillis,
        socketTimeoutMillis,
        lockTimeoutMillis,
        mode,
        maxClientRows,
        distribute);
  }

  /** The same credentials, for a folder that no trust file has seen. */
  public ConnectionUrl forCopyIn(Path folder) {
    return new ConnectionUrl(
        PREFIX + "file:" + folder,
        new Location.Folder(folder),
        Optional.empty(),
        credentials,
        false,
        Optional.empty(),
        0,
        0,
        0,
        0,
        mode,
        maxClientRows,
        Distribute.NEVER);
  }

  /** Those in which a worker of the server's cluster may be given a job's key. */
  public List<String> acceptedTcb() {
    return policy.map(Policy::tcb).orElse(Set.of(TcbStatus.UP_TO_DATE)).stream()
        .sorted()
        .map(TcbStatus::toString)
        .toList();
  }

  public boolean requiresSgx() {
    return policy.isPresent();
  }

  private static Optional<Policy> policy(PropertyValues values, Location location)
      throws SQLException {
    if (values.text(ATTESTATION).map("sgx"::equals).orElse(location instanceof Location.Network)) {
      return Optional.of(
          Policy.of(
              values.text(MRENCLAVE).orElse(null),
              values.text(MRSIGNER).orElse(null),
              values.text(PRODUCT_ID).orElse(null),
              values.text(MIN_SVN).orElse(null),
              values.text(TCB).orElse(null),
              values.text(ALLOW_DEBUG).map(Boolean::parseBoolean).orElse(false)));
    }
    if (Stream.of(MRENCLAVE, MRSIGNER, PRODUCT_ID, MIN_SVN, TCB).anyMatch(values::has)) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "The URL says which enclave to trust, but attestation=insecure would check nothing. Remove one or the other");
    }
    return Optional.empty();
  }

  private static Mode mode(PropertyValues values) throws SQLException {
    if (values.text(MODE).filter("padded"::equals).isPresent()) {
      return new Mode(true, values.rows(MAX_RESULT_ROWS), values.rows(MAX_JOIN_ROWS));
    }
    if (values.has(MAX_RESULT_ROWS) || values.has(MAX_JOIN_ROWS)) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "maxResultRows and maxJoinRows hide nothing without mode=padded. Add it, or remove them");
    }
    return Mode.OBLIVIOUS;
  }
}
