package dev.tacitdb.driver.session;

import static java.util.Objects.requireNonNull;

import dev.tacitdb.driver.keys.KeyFile;
import dev.tacitdb.driver.keys.TrustFile;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.url.Location;
import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.driver.wire.Response;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Opens a channel, and unlocks or creates the database at its far end. */
final class Login {
  /** For databases in memory, which end with the process too. */
  private static final byte[] PROCESS_KEY = KeyFile.newKey();

  private final ConnectionUrl url;
  private final Optional<TrustFile> trust;

  /** Read before the server is asked, so that a database made meanwhile is not taken for lost. */
  private final Optional<String> pinnedId;

  Login(ConnectionUrl url) throws SQLException {
    this.url = url;
    trust = url.trustFile().map(TrustFile::new);
    pinnedId = trust.isPresent() ? trust.get().read() : Optional.empty();
  }

  EngineChannel connect() throws SQLException {
    if (url.requiresSgx()) {
      throw SqlState.CONNECTION_REJECTED.exception(
          "The driver cannot verify that this server runs in an SGX enclave, because attestation is not"
              + " supported. Its host could read your key and data. To accept that, add attestation=insecure to the URL");
    }
    if (!url.create()
        && url.location() instanceof Location.Folder folder
        && Files.notExists(folder.path())) {
      throw noDatabase();
    }
    EngineChannel channel = EngineChannel.openUnattested(url);
    try {
      unlock(channel);
      return channel;
    } catch (SQLException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private void unlock(EngineChannel channel) throws SQLException {
    String foundId = channel.call(Request.Hello.CURRENT).header(Reply.Welcome.class).databaseId();
    if (pinnedId.isPresent()) {
      trust.orElseThrow().check(pinnedId.get(), foundId);
    }
    boolean creating = foundId == null;
    if (creating && !url.create()) {
      throw noDatabase();
    }
    // Opening may replay a long log, which the connect timeout is not meant to cut short.
    channel.setTimeoutMillis(url.socketTimeoutMillis());
    Response opened =
        channel.call(new Request.Open(creating), List.of(ByteBuffer.wrap(key(creating))));
    String openedId = opened.header(Reply.Welcome.class).databaseId();
    if (trust.isPresent() && pinnedId.isEmpty()) {
      trust.get().pin(requireNonNull(openedId));
    }
  }

  private byte[] key(boolean creating) throws SQLException {
    if (url.keyFile().isEmpty()) {
      return PROCESS_KEY;
    }
    var file = new KeyFile(url.keyFile().get());
    return creating ? file.readOrCreate() : file.read();
  }

  private SQLException noDatabase() {
    return SqlState.INVALID_CATALOG_NAME.exception(
        "There is no database at " + url.address() + ". To make one, add create=true to the URL");
  }
}
