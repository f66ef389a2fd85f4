package dev.tacitdb.driver.keys;

import static java.util.Objects.requireNonNullElse;

import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Optional;

/** A small file that only its owner can read, and that is written once. */
record PrivateFile(Path path) {
  /** Far more than any of these files holds, so that a wrong path is never read whole. */
  private static final int MAX_BYTES = 4096;

  /** Empty if there is no such file. */
  Optional<byte[]> read() throws SQLException {
    try (InputStream in = Files.newInputStream(path)) {
      return Optional.of(in.readNBytes(MAX_BYTES));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  /**
   * Gives the file this content unless it exists. Of several callers at once, one wins.
   *
   * @return what the file holds, which by then is on the disk
   */
  byte[] writeIfAbsent(byte[] content) throws SQLException {
    try {
      Path folder = requireNonNullElse(path.getParent(), path);
      createFolder(folder);
      if (Files.notExists(path)) {
        publish(folder, content);
      }
      syncFolder(folder);
    } catch (IOException e) {
      throw failure("write", e);
    }
    return read().orElseThrow(() -> failure("write", new NoSuchFileException(path.toString())));
  }

  /** A link appears whole or not at all, and unlike a rename it never replaces a file. */
  private void publish(Path folder, byte[] content) throws IOException {
    // A temporary file is readable by its owner alone.
    Path draft = Files.createTempFile(folder, ".tacit", null);
    try {
      Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.createLink(path, draft);
    } catch (FileAlreadyExistsException lostTheRace) {
      // The winner's content stands.
    } finally {
      Files.delete(draft);
    }
  }

  private void createFolder(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null || Files.isDirectory(folder)) {
      return;
    }
    createFolder(parent);
    if (isPosix()) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
    syncFolder(parent);
  }

  private void syncFolder(Path folder) throws IOException {
    // Windows cannot open a folder.
    if (isPosix()) {
      try (FileChannel entries = FileChannel.open(folder)) {
        entries.force(true);
      }
    }
  }

  private boolean isPosix() {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private SQLException failure(String verb, IOException cause) {
    return SqlState.IO_ERROR.exception("Cannot %s %s: %s".formatted(verb, path, cause), cause);
  }
}
