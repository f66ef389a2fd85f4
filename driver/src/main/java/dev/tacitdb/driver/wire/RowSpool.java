package dev.tacitdb.driver.wire;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plane.Layout;
import dev.tacitdb.protocol.plane.RowBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A reply's slots, live and dead alike: the first in memory, and the rest in a file. The driver
 * takes a whole reply before it looks at any row, so neither the pace of its reading nor where that
 * stops can show the host which slots are live.
 */
public final class RowSpool implements AutoCloseable {
  private static final long MAX_HELD_BYTES = Runtime.getRuntime().maxMemory() / 8;

  /** A reply this small is not worth a file, whatever the fetch size. */
  private static final long SMALL_BYTES = 8 << 20;

  private final long maxHeldSlots;
  private final List<Part> parts = new ArrayList<>();
  private final SpoolFile file = new SpoolFile();
  private long slots;
  private long bytes;
  private @Nullable IOException failure;

  @FunctionalInterface
  private interface Part {
    RowBatch load() throws IOException;
  }

  /** With a fetch size of zero, only the heap's size bounds what stays in memory. */
  RowSpool(int fetchSize) {
    maxHeldSlots = fetchSize == 0 ? Long.MAX_VALUE : fetchSize;
  }

  /** The file's failure waits for {@link #check}, since the reply must be read to its end. */
  void add(Layout layout, ByteBuffer body) throws ProtocolException {
    var batch = new RowBatch(layout, body);
    boolean held = (slots < maxHeldSlots || bytes < SMALL_BYTES) && bytes < MAX_HELD_BYTES;
    slots += layout.count();
    bytes += body.remaining();
    if (held) {
      parts.add(() -> batch);
    } else if (failure == null) {
      try {
        SpoolFile.Extent extent = file.append(body);
        parts.add(() -> new RowBatch(layout, file.read(extent)));
      } catch (IOException e) {
        failure = e;
      }
    }
  }

  /** The live and the dead, whose sum the host knows. */
  public long slots() {
    return slots;
  }

  /** Throws unless all of the reply is here. */
  public void check() throws SQLException {
    if (failure != null) {
      throw SqlState.IO_ERROR.exception(
          "A large result needs a temporary file, which failed. Make room in java.io.tmpdir. "
              + failure,
          failure);
    }
  }

  /**
   * The live rows, which are decoded as they are read, and may throw {@link UncheckedIOException}.
   * Closing the stream closes this.
   */
  public Stream<List<@Nullable Object>> rows() {
    return StreamSupport.stream(new LiveRows(), false).onClose(this::close);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class LiveRows extends Spliterators.AbstractSpliterator<List<@Nullable Object>> {
    private int nextPart;
    private @Nullable RowBatch batch;
    private int slot;

    LiveRows() {
      super(Long.MAX_VALUE, ORDERED);
    }

    @Override
    public boolean tryAdvance(Consumer<? super List<@Nullable Object>> action) {
      try {
        return advance(action);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private boolean advance(Consumer<? super List<@Nullable Object>> action) throws IOException {
      while (true) {
        while (batch != null && slot < batch.slots()) {
          if (batch.isLive(slot++)) {
            action.accept(batch.row(slot - 1));
            return true;
          }
        }
        if (nextPart == parts.size()) {
          return false;
        }
        batch = parts.get(nextPart++).load();
        slot = 0;
      }
    }
  }
}
