package dev.tacitdb.server.files;

import dev.tacitdb.enclave.DiskFullException;
import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files in one folder, which is locked against any other server for as long as this is open. */
public final class FolderStore implements FileStore {
  private final Path folder;
  private final FolderLock lock;
  private final Map<FileId, FileChannel> channels = new HashMap<>();

  /** Which file each channel is open on, to tell when another has taken its name. */
  private final Map<FileId, Object> identities = new HashMap<>();

  /** Files whose entries in the folder are known to have reached the disk. */
  private final Set<FileId> durableNames = ConcurrentHashMap.newKeySet();

  private FolderStore(Path folder, FolderLock lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Makes the folder if need be. */
  public static FolderStore open(Path folder) throws IOException {
    createDurably(folder.toAbsolutePath());
    return new FolderStore(folder, FolderLock.take(folder));
  }

  @Override
  public void read(FileId file, long offset, ByteBuffer into) throws IOException {
    FileChannel channel = channel(file, false);
    for (long at = offset; into.hasRemaining(); ) {
      int bytes = channel.read(into, at);
      if (bytes < 0) {
        throw new EOFException(path(file) + " ends before byte " + at);
      }
      at += bytes;
    }
  }

  @Override
  public void write(FileId file, long offset, ByteBuffer from) throws IOException {
    if (file.kind() == FileKind.BLOCK) {
      throw new IOException("A block is for a cluster, and this server has none");
    }
    try {
      FileChannel channel = channel(file, true);
      for (long at = offset; from.hasRemaining(); ) {
        at += channel.write(from, at);
      }
    } catch (IOException e) {
      throw classified(e);
    }
  }

  @Override
  public void sync(FileId file) throws IOException {
    try {
      // Without the metadata, this still flushes the file's length.
      channel(file, false).force(false);
      if (!durableNames.contains(file)) {
        syncFolder(folder);
        durableNames.add(file);
      }
    } catch (IOException e) {
      throw classified(e);
    }
  }

  @Override
  public void remove(FileId file) throws IOException {
    // Closing frees the blocks, which can take long, so other files' calls do not wait for it.
    FileChannel channel = unlink(file);
    try (channel) {
      // A log that came back after a power cut would hide the commits in an older one.
      if (file.kind() == FileKind.LOG) {
        syncFolder(folder);
      }
    }
  }

  @Override
  public synchronized List<FileEntry> list() throws IOException {
    var entries = new ArrayList<FileEntry>();
    try (Stream<Path> paths = Files.list(folder)) {
      for (Path path : paths.sorted().toList()) {
        Optional<FileId> file = FileNames.parse(path.getFileName().toString());
        if (file.isPresent()) {
          // What this server reads and writes of a replaced file is no longer in the folder.
          BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
          Object opened = identities.get(file.get());
          boolean replaced = opened != null && !opened.equals(found.fileKey());
          entries.add(new FileEntry(file.get(), replaced ? 0 : found.size()));
        }
      }
    }
    return entries;
  }

  @Override
  public synchronized void close() throws IOException {
    try (lock) {
      for (FileChannel channel : channels.values()) {
        channel.close();
      }
    }
  }

  private synchronized FileChannel channel(FileId file, boolean create) throws IOException {
    FileChannel channel = channels.get(file);
    if (channel == null) {
      var options = new HashSet<>(Set.of(StandardOpenOption.READ, StandardOpenOption.WRITE));
      if (create) {
        options.add(StandardOpenOption.CREATE);
      }
      channel = FileChannel.open(path(file), options);
      channels.put(file, channel);
      identities.put(file, Files.readAttributes(path(file), BasicFileAttributes.class).fileKey());
    }
    return channel;
  }

  private synchronized @Nullable FileChannel unlink(FileId file) throws IOException {
    Files.deleteIfExists(path(file));
    durableNames.remove(file);
    identities.remove(file);
    return channels.remove(file);
  }

  /** Java gives no error number, and the system's message may be in any language. */
  private IOException classified(IOException failure) {
    String message = String.valueOf(failure.getMessage());
    boolean full =
        message.contains("No space left")
            || message.contains("quota exceeded")
            || (folder.toFile().getTotalSpace() > 0 && folder.toFile().getUsableSpace() == 0);
    return full ? new DiskFullException(failure) : failure;
  }

  private Path path(FileId file) {
    return folder.resolve(FileNames.of(file));
  }

  private static void createDurably(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null || Files.isDirectory(folder)) {
      return;
    }
    if (Files.exists(folder)) {
      throw new IOException(folder + " is not a folder");
    }
    createDurably(parent);
    Files.createDirectories(folder);
    syncFolder(parent);
  }

  private static void syncFolder(Path folder) throws IOException {
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    }
  }
}
