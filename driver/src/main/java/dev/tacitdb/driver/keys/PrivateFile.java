package dev.tacitdb.driver.keys;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;

/** A small file that only its owner can read. A crash leaves it as it was, or whole and new. */
record PrivateFile(Path path) {
  /** Far more than any of these files holds, so that a wrong path is never read whole. */
  static final int MAX_BYTES = 4096;

  private static final Interner<Path> THREADS = Interners.newWeakInterner();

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
      createFolder(folder());
      if (Files.notExists(path)) {
        publish(content);
      }
      syncFolder(folder());
    } catch (IOException e) {
      throw failure("write", e);
    }
    return read().orElseThrow(() -> failure("write", missing()));
  }

  void replaceWith(byte[] content) throws SQLException {
    try {
      replaceWith(draft(content));
    } catch (IOException e) {
      throw failure("write", e);
    }
  }

  /** Moves a file of the same folder over this one. */
  void replaceWith(Path other) throws SQLException {
    try {
      Files.move(other, path, StandardCopyOption.ATOMIC_MOVE);
      syncFolder(folder());
    } catch (IOException e) {
      throw failure("replace", e);
    }
  }

  /** Copies the file to the first path of this prefix and a number that holds nothing else. */
  Path keepCopy(String prefix) throws SQLException {
    byte[] content = read().orElseThrow(() -> failure("copy", missing()));
    for (int number = 1; ; number++) {
      Path copy = Path.of(prefix + number);
      if (Arrays.equals(new PrivateFile(copy).writeIfAbsent(content), content)) {
        return copy;
      }
    }
  }

  /** The path as it is, if there is no such file. */
  Path realPath() throws SQLException {
    try {
      return path.toRealPath();
    } catch (NoSuchFileException e) {
      return path;
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  /** Takes turns with other threads and processes, by a lock on NAME.lock, which stays. */
  <T> T whileLocked(FileWork<T> work) throws SQLException {
    // The system's lock belongs to the whole process.
    synchronized (THREADS.intern(realPath())) {
      try (FileChannel lock = FileChannel.open(Path.of(path + ".lock"), CREATE, WRITE)) {
        lock.lock();
        return work.run();
      } catch (IOException e) {
        throw failure("lock", e);
      }
    }
  }

  /** As ssh does for its keys. Only POSIX permissions are checked. */
  void requireOwnerOnly() throws SQLException {
    try {
      if (isPosix()
          && !PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
              .endsWith("------")) {
        throw SqlState.INVALID_AUTHORIZATION.exception(
            "Other users have access to %s. Keep it to yourself, with chmod 600".formatted(path));
      }
    } catch (NoSuchFileException moved) {
      // A rotation has just moved it into place.
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  /** A link appears whole or not at all, and unlike a rename it never replaces a file. */
  private void publish(byte[] content) throws IOException {
    Path draft = draft(content);
    try {
      Files.createLink(path, draft);
    } catch (FileAlreadyExistsException lostTheRace) {
      // The winner's content stands.
    } finally {
      Files.delete(draft);
    }
  }

  /** A temporary file is readable by its owner alone. */
  private Path draft(byte[] content) throws IOException {
    Path draft = Files.createTempFile(folder(), ".tacit", null);
    try {
      return Files.write(draft, content, WRITE, SYNC);
    } catch (IOException e) {
      Files.delete(draft);
      throw e;
    }
  }

  private Path folder() {
    return requireNonNullElse(path.getParent(), path);
  }

  private NoSuchFileException missing() {
    return new NoSuchFileException(path.toString());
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
