package dev.tacitdb.spark;

import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import dev.tacitdb.server.files.FileStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Keeps an engine's blocks in memory, from where Spark takes them, and its other files in a store.
 *
 * @param blocks by their files' numbers
 */
record BlockFiles(FileStore others, Supplier<Map<Long, Content>> blocks) implements FileStore {
  @Override
  public void read(FileId file, long offset, ByteBuffer into) throws IOException {
    if (file.kind() == FileKind.BLOCK) {
      blocks.get().getOrDefault(file.number(), new Content()).read(offset, into);
    } else {
      others.read(file, offset, into);
    }
  }

  @Override
  public void write(FileId file, long offset, ByteBuffer from) throws IOException {
    if (file.kind() == FileKind.BLOCK) {
      blocks.get().computeIfAbsent(file.number(), number -> new Content()).append(from);
    } else {
      others.write(file, offset, from);
    }
  }

  @Override
  public void sync(FileId file) throws IOException {
    others.sync(file);
  }

  @Override
  public void remove(FileId file) throws IOException {
    if (file.kind() == FileKind.BLOCK) {
      blocks.get().remove(file.number());
    } else {
      others.remove(file);
    }
  }

  @Override
  public List<FileEntry> list() throws IOException {
    return others.list();
  }

  @Override
  public void close() throws IOException {
    others.close();
  }
}
