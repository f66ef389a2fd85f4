package dev.tacitdb.driver.keys;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Request;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.SQLException;

/** The owner's key: 32 random bytes, without which the database cannot be read. */
public record KeyFile(Path path) {
  private static final SecureRandom RANDOM = new SecureRandom();

  public static byte[] newKey() {
    var key = new byte[Request.Open.KEY_BYTES];
    RANDOM.nextBytes(key);
    return key;
  }

  public byte[] read() throws SQLException {
    return checked(
        new PrivateFile(path)
            .read()
            .orElseThrow(
                () ->
                    SqlState.INVALID_AUTHORIZATION.exception(
                        "The database exists, but there is no key at "
                            + path
                            + ". Set keyFile to its owner's key")));
  }

  /** The key in the file, after making one if there was none. It is on the disk on return. */
  public byte[] readOrCreate() throws SQLException {
    return checked(new PrivateFile(path).writeIfAbsent(newKey()));
  }

  private byte[] checked(byte[] key) throws SQLException {
    if (key.length != Request.Open.KEY_BYTES) {
      throw SqlState.INVALID_AUTHORIZATION.exception(
          "%s is no key file, which holds exactly %d bytes"
              .formatted(path, Request.Open.KEY_BYTES));
    }
    return key;
  }
}
