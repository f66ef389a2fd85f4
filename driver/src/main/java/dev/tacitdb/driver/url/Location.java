package dev.tacitdb.driver.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is. */
public sealed interface Location {
  int DEFAULT_PORT = 7433;

  /** {@code //HOST[:PORT][/]}, with an IPv6 address in brackets. */
  Pattern AUTHORITY = Pattern.compile("//(\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(\\d{1,5}))?/?");

  /** What its key and trust files are called by default. Empty if it needs neither. */
  Optional<String> fileStem();

  record Network(String host, int port) implements Location {
    @Override
    public Optional<String> fileStem() {
      return Optional.of(URLEncoder.encode(host, UTF_8) + "_" + port);
    }
  }

  /** The path is canonical. */
  record Folder(Path path) implements Location {
    @Override
    public Optional<String> fileStem() {
      return Optional.of("file_" + UUID.nameUUIDFromBytes(path.toString().getBytes(UTF_8)));
    }
  }

  record Memory(String name) implements Location {
    @Override
    public Optional<String> fileStem() {
      return Optional.empty();
    }
  }

  /** Reads what stands between {@code jdbc:tacit:} and the properties. */
  static Location parse(String text) throws SQLException {
    Matcher authority = AUTHORITY.matcher(text);
    if (authority.matches()) {
      return network(authority.group(1), authority.group(2));
    }
    String name = text.substring(text.indexOf(':') + 1);
    if (text.startsWith("file:") && !name.isEmpty()) {
      return folder(name);
    }
    if (text.startsWith("mem:") && !name.isEmpty()) {
      return new Memory(name);
    }
    throw SqlState.UNABLE_TO_CONNECT.exception(
        "The URL must be jdbc:tacit://HOST[:PORT], jdbc:tacit:file:DIR or jdbc:tacit:mem:NAME");
  }

  private static Location network(String host, @Nullable String digits) throws SQLException {
    int port = digits == null ? DEFAULT_PORT : Integer.parseInt(digits);
    if (port < 1 || port > 0xFFFF) {
      throw SqlState.UNABLE_TO_CONNECT.exception("The URL's port must be from 1 to 65535");
    }
    return new Network(host.toLowerCase(Locale.ROOT), port);
  }

  private static Location folder(String path) throws SQLException {
    try {
      return new Folder(Home.expand(path).toFile().getCanonicalFile().toPath());
    } catch (IOException | InvalidPathException e) {
      throw SqlState.UNABLE_TO_CONNECT.exception("The URL's folder is no valid path", e);
    }
  }
}
