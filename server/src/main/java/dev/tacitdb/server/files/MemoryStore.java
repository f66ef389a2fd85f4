package dev.tacitdb.server.files;

import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Files on the Java heap. Closing keeps them, so that another server can take them over. */
public final class MemoryStore implements FileStore {
  private static final int BLOCK_BYTES = 16 << 10;

  private final Map<FileId, BlockFile> files = new LinkedHashMap<>();

  /** In blocks, so that growing copies nothing and a file may pass 2 GiB. */
  private static final class BlockFile {
    private final List<byte[]> blocks = new ArrayList<>();
    private long bytes;

    void grow(long leastBytes) {
      while ((long) blocks.size() * BLOCK_BYTES < leastBytes) {
        blocks.add(new byte[BLOCK_BYTES]);
      }
      bytes = Math.max(bytes, leastBytes);
    }

    /** Views of the bytes in a range, in order. */
    List<ByteBuffer> range(long offset, int length) {
      var views = new ArrayList<ByteBuffer>();
      for (long at = offset, end = offset + length; at < end; ) {
        int start = (int) (at % BLOCK_BYTES);
        int size = (int) Math.min(BLOCK_BYTES - start, end - at);
        views.add(ByteBuffer.wrap(blocks.get((int) (at / BLOCK_BYTES)), start, size));
        at += size;
      }
      return views;
    }
  }

  @Override
  public synchronized void read(FileId file, long offset, ByteBuffer into) throws IOException {
    BlockFile content = files.get(file);
    if (content == null) {
      throw new NoSuchFileException(FileNames.of(file));
    }
    if (offset + into.remaining() > content.bytes) {
      throw new EOFException(FileNames.of(file) + " ends at byte " + content.bytes);
    }
    content.range(offset, into.remaining()).forEach(into::put);
  }

  @Override
  public synchronized void write(FileId file, long offset, ByteBuffer from) {
    BlockFile content = files.computeIfAbsent(file, absent -> new BlockFile());
    content.grow(offset + from.remaining());
    int at = from.position();
    for (ByteBuffer view : content.range(offset, from.remaining())) {
      int size = view.remaining();
      view.put(from.slice(at, size));
      at += size;
    }
  }

  @Override
  public void sync(FileId file) {}

  @Override
  public synchronized void remove(FileId file) {
    files.remove(file);
  }

  @Override
  public synchronized List<FileEntry> list() {
    return files.entrySet().stream()
        .map(file -> new FileEntry(file.getKey(), file.getValue().bytes))
        .toList();
  }

  @Override
  public void close() {}
}
