package dev.tacitdb.spark;

import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;

/**
 * The bytes of a block, in the pieces in which an engine wrote them. Once shared, it is only read.
 */
final class Content implements Serializable {
  private static final long serialVersionUID = 1;

  private final TreeMap<Long, byte[]> piecesByOffset = new TreeMap<>();
  private long size;

  static Content of(byte[] bytes) {
    var content = new Content();
    content.append(ByteBuffer.wrap(bytes));
    return content;
  }

  long size() {
    return size;
  }

  void append(ByteBuffer from) {
    var piece = new byte[from.remaining()];
    from.get(piece);
    piecesByOffset.put(size, piece);
    size += piece.length;
  }

  void read(long offset, ByteBuffer into) throws IOException {
    if (offset < 0 || offset + into.remaining() > size) {
      throw new EOFException("A block ends before byte " + (offset + into.remaining()));
    }
    long at = offset;
    for (Map.Entry<Long, byte[]> entry = piecesByOffset.floorEntry(at);
        entry != null && into.hasRemaining();
        entry = piecesByOffset.floorEntry(at)) {
      int skipped = (int) (at - entry.getKey());
      int taken = Math.min(into.remaining(), entry.getValue().length - skipped);
      into.put(entry.getValue(), skipped, taken);
      at += taken;
    }
  }
}
