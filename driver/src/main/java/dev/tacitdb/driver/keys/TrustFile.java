package dev.tacitdb.driver.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.protocol.SqlState;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Records which database a URL led to first, so that no other can be passed off for it. */
public record TrustFile(Path path) {
  private static final Pattern CONTENT = Pattern.compile("database=(\\p{XDigit}{32})\\s*");

  /** The id of the database, unless none has been seen yet. */
  public Optional<String> read() throws SQLException {
    Optional<byte[]> content = new PrivateFile(path).read();
    return content.isPresent() ? Optional.of(parse(content.get())) : Optional.empty();
  }

  /** Records the id, and refuses it if another was recorded first. */
  public void pin(String databaseId) throws SQLException {
    byte[] content = ("database=" + databaseId + "\n").getBytes(UTF_8);
    check(parse(new PrivateFile(path).writeIfAbsent(content)), databaseId);
  }

  /** Refuses a server that has another database than the pinned one, or none. */
  public void check(String pinnedId, @Nullable String databaseId) throws SQLException {
    if (!pinnedId.equals(databaseId)) {
      String found = databaseId == null ? "no database" : "another database";
      throw SqlState.CONNECTION_REJECTED.exception(
          "The server has %s where %s expects %s. If you replaced the database yourself, delete that file"
              .formatted(found, path, pinnedId));
    }
  }

  private String parse(byte[] content) throws SQLException {
    Matcher match = CONTENT.matcher(new String(content, UTF_8));
    if (!match.matches()) {
      throw SqlState.CONNECTION_REJECTED.exception(path + " is no trust file. Check trustFile");
    }
    return match.group(1);
  }
}
