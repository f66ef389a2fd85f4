package dev.tacitdb.cli.shell;

import dev.tacitdb.cli.files.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that forgets whatever could hold a password, even if that word is misspelt. */
final class PrivateHistory extends DefaultHistory {
  private static final Pattern SECRET =
      Pattern.compile("(?i)password|passphrase|\\b(create|alter)\\s+(user|role)\\b");

  static Path prepare(Path file) throws IOException {
    Files.createDirectories(
        file.toAbsolutePath().getParent(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    return TextFile.makePrivate(file);
  }

  @Override
  public void add(Instant time, String line) {
    if (!SECRET.matcher(line).find()) {
      super.add(time, line);
    }
  }
}
