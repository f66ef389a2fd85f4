package dev.tacitdb.driver.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Request;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A secret of 32 random bytes, in a file that only its owner can read.
 *
 * <p>A rotation first writes the next secret beside it, and moves that into place once the database
 * has taken it. Until then both are tried, so no crash between the steps locks the owner out.
 */
public record KeyFile(Path path) implements OwnerSecret {
  private static final int SECRET_BYTES = Request.Open.KEY_BYTES;

  /** A secret that the owner has made by other means has no mark. */
  private static final Pattern HEX =
      Pattern.compile("\\x{FEFF}?\\s*(?:" + FormatMark.CURRENT + ")?(\\p{XDigit}{64})\\s*");

  @Override
  public List<byte[]> keysFor(KeySalt salt) throws SQLException {
    // In this order, so that a move between the two reads cannot hide the next secret.
    Optional<byte[]> next = resolved().successor().read();
    Optional<byte[]> present = read();
    if (present.isEmpty()) {
      throw SqlState.INVALID_AUTHORIZATION.exception(
          ("The database exists, but there is no key at %s. Give its owner's keyFile, passphrase"
                  + " or keyStore, or a user and password")
              .formatted(path));
    }
    return Stream.concat(present.stream(), next.stream()).map(salt::derive).toList();
  }

  @Override
  public byte[] newKey(KeySalt salt) throws SQLException {
    String line =
        FormatMark.CURRENT + HexFormat.of().formatHex(RandomBytes.of(SECRET_BYTES)) + "\n";
    return salt.derive(parse(new PrivateFile(path).writeIfAbsent(line.getBytes(UTF_8))));
  }

  /** The file itself, where the path is a link to it. */
  public KeyFile resolved() throws SQLException {
    return new KeyFile(new PrivateFile(path).realPath());
  }

  /** Where a rotation keeps the next secret. */
  public KeyFile successor() {
    return new KeyFile(Path.of(path + ".next"));
  }

  /** Keeps other rotations of this file waiting until the work is done. */
  public <T> T whileLocked(FileWork<T> work) throws SQLException {
    return new PrivateFile(path).whileLocked(work);
  }

  /**
   * Ends a rotation. The successor moves into place if the database's present key comes from it,
   * and is otherwise put aside.
   *
   * @return where the secret that lost is kept, since backups and other databases may still need it
   */
  public Optional<Path> settle(KeySalt salt, byte[] presentKey) throws SQLException {
    KeyFile next = successor();
    Optional<byte[]> secret = next.read();
    if (secret.isEmpty()) {
      return Optional.empty();
    }
    boolean taken = MessageDigest.isEqual(salt.derive(secret.get()), presentKey);
    Path retired = new PrivateFile(taken ? path : next.path).keepCopy(path + ".retired-");
    new PrivateFile(taken ? path : retired).replaceWith(next.path);
    return Optional.of(retired);
  }

  private Optional<byte[]> read() throws SQLException {
    Optional<byte[]> content = new PrivateFile(path).read();
    return content.isPresent() ? Optional.of(parse(content.get())) : Optional.empty();
  }

  private byte[] parse(byte[] content) throws SQLException {
    Matcher hex = HEX.matcher(new String(content, UTF_8));
    if (!hex.matches() && content.length != SECRET_BYTES) {
      FormatMark.requireKnown(path, content);
      throw SqlState.INVALID_AUTHORIZATION.exception(
          path + " is no key file, which holds 64 hex digits in UTF-8, or exactly 32 bytes");
    }
    new PrivateFile(path).requireOwnerOnly();
    return hex.matches() ? HexFormat.of().parseHex(hex.group(1)) : content;
  }
}
