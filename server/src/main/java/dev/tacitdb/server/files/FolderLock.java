package dev.tacitdb.server.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps every other server out of a folder. A process loses its lock on a file as soon as it closes
 * any channel to it, so a second server in this JVM must be stopped before it opens the lock file.
 * A shared lock on the folder does that: the JVM records it, for all class loaders.
 */
record FolderLock(FileChannel withinJvm, FileChannel amongProcesses) implements Closeable {
  private static final String LOCK_FILE = "lock";

  static FolderLock take(Path folder) throws IOException {
    FileChannel withinJvm = locked(FileChannel.open(folder), true, folder);
    try {
      FileChannel file =
          FileChannel.open(
              folder.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      return new FolderLock(withinJvm, locked(file, false, folder));
    } catch (IOException e) {
      withinJvm.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try (withinJvm) {
      amongProcesses.close();
    }
  }

  private static FileChannel locked(FileChannel channel, boolean shared, Path folder)
      throws IOException {
    if (!tryLock(channel, shared)) {
      channel.close();
      throw new IOException("Another server is using " + folder + ". Stop it, or connect to it");
    }
    return channel;
  }

  private static boolean tryLock(FileChannel channel, boolean shared) throws IOException {
    try {
      return channel.tryLock(0, Long.MAX_VALUE, shared) != null;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    }
  }
}
