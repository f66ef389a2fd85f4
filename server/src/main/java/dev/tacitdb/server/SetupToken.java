package dev.tacitdb.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.server.files.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What keeps a stranger on the network from creating the database before its owner does. */
public final class SetupToken {
  private static final int RANDOM_BYTES = 16;
  private static final int MAX_FILE_BYTES = 1024;

  /** One line, after any byte order mark. Bytes that are not UTF-8 decode to U+FFFD. */
  private static final Pattern FILE =
      Pattern.compile("\\x{FEFF}?+\\s*+([^\\p{Cntrl}\\x{FFFD}]+?)\\s*");

  private final String token;
  private final String shown;

  private SetupToken(String token, String shown) {
    this.token = token;
    this.shown = shown;
  }

  /** The file's token, or else a random one if other machines can reach the address. */
  public static Optional<SetupToken> required(InetAddress bind, Optional<Path> file)
      throws IOException {
    if (file.isPresent()) {
      return Optional.of(new SetupToken(read(file.get()), "<the token in " + file.get() + ">"));
    }
    if (bind.isLoopbackAddress()) {
      return Optional.empty();
    }
    var random = new byte[RANDOM_BYTES];
    new SecureRandom().nextBytes(random);
    String token = HexFormat.of().formatHex(random);
    return Optional.of(new SetupToken(token, token));
  }

  public byte[] digest() {
    try {
      return MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256", e);
    }
  }

  /** What to tell the operator. Nothing, once there is a database. */
  public Optional<String> adviceFor(FileStore files) throws IOException {
    if (files.holdsDatabase()) {
      return Optional.empty();
    }
    return Optional.of(
        "There is no database yet. To create it, connect with create=true&setupToken=" + shown);
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      Matcher line = FILE.matcher(new String(bytes, UTF_8));
      if (bytes.length > MAX_FILE_BYTES || !line.matches()) {
        throw new IOException(
            "%s must hold the set-up token as one line of UTF-8, in at most %d bytes"
                .formatted(file, MAX_FILE_BYTES));
      }
      return line.group(1);
    }
  }
}
