package dev.tacitdb.server.monitor;

import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import dev.tacitdb.server.files.FileNames;
import dev.tacitdb.server.files.FileStore;
import dev.tacitdb.server.monitor.Activity.Total;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Counts a store's calls. It also logs their failures, of which only a client would hear. */
public final class WatchedFiles implements FileStore {
  private final FileStore files;
  private final Activity activity;
  private final SparseLog log = new SparseLog();

  @FunctionalInterface
  private interface Call {
    void make() throws IOException;
  }

  public WatchedFiles(FileStore files, Activity activity) {
    this.files = files;
    this.activity = activity;
  }

  @Override
  public void read(FileId file, long offset, ByteBuffer into) throws IOException {
    int bytes = into.remaining();
    watch("read", file, () -> files.read(file, offset, into));
    activity.add(Total.FILE_READ_BYTES, bytes);
  }

  @Override
  public void write(FileId file, long offset, ByteBuffer from) throws IOException {
    int bytes = from.remaining();
    watch("write", file, () -> files.write(file, offset, from));
    boolean spills = file.kind() == FileKind.SPILL;
    activity.add(spills ? Total.SPILL_WRITTEN_BYTES : Total.FILE_WRITTEN_BYTES, bytes);
  }

  @Override
  public void sync(FileId file) throws IOException {
    long start = System.nanoTime();
    watch("sync", file, () -> files.sync(file));
    activity.addTimed(Total.SYNCS, Total.SYNC_SECONDS, start);
  }

  @Override
  public void remove(FileId file) throws IOException {
    watch("remove", file, () -> files.remove(file));
  }

  @Override
  public List<FileEntry> list() throws IOException {
    return files.list();
  }

  @Override
  public void close() throws IOException {
    files.close();
  }

  private void watch(String verb, FileId file, Call call) throws IOException {
    try {
      call.make();
    } catch (IOException e) {
      activity.add(Total.FILE_ERRORS, 1);
      log.warn("Cannot %s %s: %s".formatted(verb, FileNames.of(file), e));
      throw e;
    }
  }
}
