package dev.tacitdb.jdbc.result;

import dev.tacitdb.protocol.SqlState;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place among rows. Only one that scrolls keeps those that it has passed. */
final class RowCursor {
  private final boolean scrolls;
  private final List<List<@Nullable Object>> kept = new ArrayList<>();
  private Stream<List<@Nullable Object>> source;
  private Iterator<List<@Nullable Object>> unread;
  private @Nullable List<@Nullable Object> row;
  private long rowsRead;

  /** It is kept, since reading on would skip the rows that were lost. */
  private @Nullable UncheckedIOException failure;

  /** From 1. Zero is before the first row. */
  private long position;

  RowCursor(Stream<List<@Nullable Object>> rows, boolean scrolls) {
    this.source = rows;
    this.unread = rows.iterator();
    this.scrolls = scrolls;
  }

  @Nullable List<@Nullable Object> row() {
    return row;
  }

  long position() {
    return position;
  }

  /** Stops just outside the rows if there is no such one. */
  boolean moveTo(long target) throws SQLException {
    while (rowsRead < target && hasUnread()) {
      row = unread.next();
      rowsRead++;
      if (scrolls) {
        kept.add(row);
      }
    }
    position = Math.max(0, Math.min(target, rowsRead + 1));
    if (position == 0 || position > rowsRead) {
      row = null;
    } else if (scrolls) {
      row = kept.get((int) position - 1);
    }
    return row != null;
  }

  boolean hasRow(long number) throws SQLException {
    return number <= rowsRead || hasUnread();
  }

  void close() {
    release();
    kept.clear();
  }

  private boolean hasUnread() throws SQLException {
    try {
      if (failure == null && unread.hasNext()) {
        return true;
      }
      release();
    } catch (UncheckedIOException e) {
      failure = e;
    }
    if (failure != null) {
      throw failure.getCause() instanceof ProtocolException malformed
          ? SqlState.PROTOCOL_VIOLATION.exception(String.valueOf(malformed.getMessage()), malformed)
          : SqlState.IO_ERROR.exception("The result's temporary file cannot be read", failure);
    }
    return false;
  }

  private void release() {
    source.close();
    source = Stream.empty();
    unread = Collections.emptyIterator();
  }
}
