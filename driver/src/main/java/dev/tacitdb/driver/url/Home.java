package dev.tacitdb.driver.url;

import dev.tacitdb.protocol.SqlState;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;

/** Paths under the user's home folder. */
final class Home {
  private Home() {}

  /** No shell expands the tilde of a path within a URL. */
  static Path expand(String path) throws SQLException {
    return path.startsWith("~/") ? Path.of(folder().toString(), path.substring(1)) : Path.of(path);
  }

  /** Where a database's key or trust file is unless the URL says otherwise, if it needs one. */
  static Optional<Path> fileOf(Location location, String suffix) throws SQLException {
    Optional<String> stem = location.fileStem();
    return stem.isEmpty()
        ? Optional.empty()
        : Optional.of(folder().resolve(".tacit").resolve(stem.get() + suffix));
  }

  /** Java says "?" for a user with no account, as in many containers. A key there would be lost. */
  private static Path folder() throws SQLException {
    String home = System.getProperty("user.home");
    if (!Path.of(home).isAbsolute()) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "This user has no home folder. Give full paths for keyFile and trustFile, or start Java with -Duser.home=DIR");
    }
    return Path.of(home);
  }
}
