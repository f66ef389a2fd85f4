package dev.tacitdb.driver.keys;

import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One connection's handle on the file that records what has been seen of a database. Any number of
 * handles, in any number of processes, can share a file. Only {@link #close} is safe from any
 * thread.
 */
public final class TrustFile implements AutoCloseable {
  private static final int LOCK_WAIT_SECONDS = 30;
  private static final long LOCK_RETRY_NANOS = 20_000;

  /** Past the content, since on Windows a lock would keep readers out. */
  private static final long LOCKED_BYTE = 1 << 20;

  private final Path path;
  private final byte[] buffer = new byte[PrivateFile.MAX_BYTES];

  /**
   * The system's lock belongs to the process, which loses it on closing any handle on the file. So
   * locking and closing take turns on an interned string, which all class loaders share.
   */
  private final Object turn;

  /** Not a channel, which an interrupt of the application's thread would close. */
  private RandomAccessFile file;

  private @Nullable Object fileKey;
  private boolean closed;
  private byte[] content = new byte[0];
  private TrustLine newest;

  private TrustFile(Path path, Object turn, Pin first) throws SQLException, IOException {
    this.path = path;
    this.turn = turn;
    newest = new TrustLine(1, first);
    file = create(path, newest);
    fileKey = fileKey(path);
  }

  /** Empty if no database has been seen yet. */
  public static Optional<Pin> peek(Path path) throws SQLException {
    synchronized (turnFor(path)) {
      Optional<byte[]> content = new PrivateFile(path).read();
      return content.isPresent()
          ? Optional.of(newestIn(path, content.get()).orElseThrow(() -> unknown(path)).pin())
          : Optional.empty();
    }
  }

  /** Makes the file, with this pin, if there is none. */
  public static TrustFile open(Path path, Pin first) throws SQLException {
    Object turn = turnFor(path);
    synchronized (turn) {
      try {
        return new TrustFile(path, turn, first);
      } catch (IOException e) {
        throw failure("open", path, e);
      }
    }
  }

  /** Refuses a server that has another database than the pinned one, or none. */
  public static void check(Path path, Pin pinned, @Nullable String databaseId) throws SQLException {
    if (!pinned.databaseId().equals(databaseId)) {
      String found = databaseId == null ? "no database" : "another database";
      throw SqlState.CONNECTION_REJECTED.exception(
          "The server has %s where %s expects %s. If you replaced the database yourself, delete that file"
              .formatted(found, path, pinned.databaseId()));
    }
  }

  public Path path() {
    return path;
  }

  /** It takes no lock, unless it has met two writes. */
  public Pin read() throws SQLException {
    try {
      if (!Objects.equals(fileKey, fileKey(path))) {
        synchronized (turn) {
          followPath();
        }
      }
      return refresh() ? newest.pin() : update(UnaryOperator.identity());
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  /** Changes the pin under the lock, and gives what the file then holds. */
  public Pin update(UnaryOperator<Pin> change) throws SQLException {
    synchronized (turn) {
      try {
        followPath();
        FileLock lock = lock();
        try (lock) {
          if (!refresh()) {
            throw unknown(path);
          }
          write(change.apply(newest.pin()));
          return newest.pin();
        }
      } catch (IOException e) {
        throw failure("write", path, e);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    synchronized (turn) {
      closed = true;
      try {
        file.close();
      } catch (IOException e) {
        throw failure("close", path, e);
      }
    }
  }

  /** False if the file has no whole line. */
  private boolean refresh() throws IOException, SQLException {
    file.seek(0);
    int length = Math.max(0, file.read(buffer));
    if (length > 0 && Arrays.equals(buffer, 0, length, content, 0, content.length)) {
      return true;
    }
    byte[] found = Arrays.copyOf(buffer, length);
    Optional<TrustLine> line = newestIn(path, found);
    if (line.isPresent()) {
      content = found;
      newest = line.get();
    }
    return line.isPresent();
  }

  private static Optional<TrustLine> newestIn(Path path, byte[] content) throws SQLException {
    FormatMark.requireKnown(path, content);
    return TrustLine.newestIn(content);
  }

  private void write(Pin pin) throws IOException {
    Pin old = newest.pin();
    if (pin.equals(old)) {
      return;
    }
    if (newest.serial() == TrustLine.MAX_SERIAL) {
      throw new IOException("Its serial number can go no higher");
    }
    // An editor may have moved the lines, so both are put in their places.
    byte[] next = contentOf(newest, newest.next(pin));
    file.seek(0);
    file.write(next);
    if (content.length > next.length) {
      file.setLength(next.length);
    }
    content = next;
    newest = newest.next(pin);
    // A power cut may cost the last few commits, but never these.
    if (pin.attested() != old.attested()
        || pin.commit().restoredAt() != old.commit().restoredAt()) {
      file.getFD().sync();
    }
  }

  /** What is seen must not go to a file that has been deleted or replaced. */
  private void followPath() throws IOException, SQLException {
    if (closed || Objects.equals(fileKey, fileKey(path))) {
      return;
    }
    file.close();
    file = create(path, newest);
    fileKey = fileKey(path);
  }

  /** By trying, since an interrupt during a wait for the lock would close the file. */
  private FileLock lock() throws IOException {
    long start = System.nanoTime();
    do {
      Optional<FileLock> lock = tryLock();
      if (lock.isPresent()) {
        return lock.get();
      }
      LockSupport.parkNanos(LOCK_RETRY_NANOS);
    } while (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(LOCK_WAIT_SECONDS));
    throw new IOException("Another process keeps it locked");
  }

  private Optional<FileLock> tryLock() throws IOException {
    try {
      return Optional.ofNullable(file.getChannel().tryLock(LOCKED_BYTE, 1, false));
    } catch (OverlappingFileLockException underAnotherName) {
      return Optional.empty();
    }
  }

  private static RandomAccessFile create(Path path, TrustLine line)
      throws SQLException, IOException {
    if (Files.notExists(path)) {
      new PrivateFile(path).writeIfAbsent(contentOf(line, line.next(line.pin())));
    }
    return new RandomAccessFile(path.toFile(), "rw");
  }

  private static byte[] contentOf(TrustLine older, TrustLine newer) {
    var both = new byte[2 * TrustLine.BYTES];
    System.arraycopy(older.encoded(), 0, both, older.offset(), TrustLine.BYTES);
    System.arraycopy(newer.encoded(), 0, both, newer.offset(), TrustLine.BYTES);
    return both;
  }

  private static @Nullable Object fileKey(Path path) throws IOException {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    } catch (NoSuchFileException deleted) {
      return null;
    }
  }

  private static Object turnFor(Path path) throws SQLException {
    try {
      return ("Tacit's trust file " + path.toFile().getCanonicalPath()).intern();
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  private static SQLException unknown(Path path) {
    return SqlState.CONNECTION_REJECTED.exception(path + " is no trust file. Check trustFile");
  }

  private static SQLException failure(String verb, Path path, IOException cause) {
    return SqlState.IO_ERROR.exception("Cannot %s %s: %s".formatted(verb, path, cause), cause);
  }
}
