package dev.tacitdb.server.files;

import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The file calls of {@link Host}, which says what each means. Safe from any thread. */
public interface FileStore extends Closeable {
  void read(FileId file, long offset, ByteBuffer into) throws IOException;

  void write(FileId file, long offset, ByteBuffer from) throws IOException;

  void sync(FileId file) throws IOException;

  void remove(FileId file) throws IOException;

  List<FileEntry> list() throws IOException;

  default boolean holdsDatabase() throws IOException {
    return list().stream().anyMatch(file -> file.id().kind() == FileKind.ROOT);
  }
}
