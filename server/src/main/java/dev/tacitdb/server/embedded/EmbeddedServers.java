package dev.tacitdb.server.embedded;

import dev.tacitdb.protocol.frame.EmbeddedService;
import dev.tacitdb.protocol.frame.FrameLink;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Settings;
import dev.tacitdb.server.files.FileStore;
import dev.tacitdb.server.files.FolderStore;
import dev.tacitdb.server.files.MemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs one server for each embedded database, from its first connection until its last closes. */
public final class EmbeddedServers implements EmbeddedService {
  private static final Map<Path, SharedServer> FOLDERS = new ConcurrentHashMap<>();
  private static final Map<String, SharedServer> MEMORIES = new ConcurrentHashMap<>();

  @Override
  public FrameLink connectToFolder(Path folder) throws IOException {
    // The canonical path, so that two spellings of a folder share its lock.
    Path canonical = folder.toFile().getCanonicalFile().toPath();
    return FOLDERS
        .computeIfAbsent(canonical, path -> new SharedServer(() -> FolderStore.open(path)))
        .connect();
  }

  @Override
  public FrameLink connectToMemory(String name) throws IOException {
    return MEMORIES.computeIfAbsent(name, absent -> inMemory()).connect();
  }

  private static SharedServer inMemory() {
    var files = new MemoryStore();
    return new SharedServer(() -> files);
  }

  @FunctionalInterface
  private interface Storage {
    FileStore open() throws IOException;
  }

  private record Running(FileStore files, Server server) {}

  private static final class SharedServer {
    private final Storage storage;
    private @Nullable Running running;
    private int connections;

    SharedServer(Storage storage) {
      this.storage = storage;
    }

    synchronized FrameLink connect() throws IOException {
      Running current = running == null ? start() : running;
      running = current;
      var link = new InProcessLink(current.server(), () -> release(current));
      connections++;
      return link;
    }

    private Running start() throws IOException {
      FileStore files = storage.open();
      try {
        return new Running(files, new Server(files, Settings.defaults()));
      } catch (IOException | RuntimeException | LinkageError e) {
        files.close();
        throw e;
      }
    }

    private synchronized void release(Running current) throws IOException {
      if (--connections == 0) {
        running = null;
        current.server().close();
        current.files().close();
      }
    }
  }
}
