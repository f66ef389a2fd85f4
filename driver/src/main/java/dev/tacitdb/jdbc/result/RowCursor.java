package dev.tacitdb.jdbc.result;

import dev.tacitdb.protocol.Apart;
import dev.tacitdb.protocol.SqlState;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place among rows. Only one that scrolls keeps those that it has passed. */
final class RowCursor {
  private final boolean scrolls;
  private final List<List<@Nullable Object>> kept = new ArrayList<>();
  private @Nullable Stream<List<@Nullable Object>> source;
  private Spliterator<List<@Nullable Object>> unread;
  private @Nullable List<@Nullable Object> ahead;
  private @Nullable List<@Nullable Object> row;
  private long rowsRead;

  /** It is kept, since reading on would skip the rows that were lost. */
  private @Nullable UncheckedIOException failure;

  /** From 1. Zero is before the first row. */
  private long position;

  RowCursor(Stream<List<@Nullable Object>> rows, boolean scrolls) {
    this.source = rows;
    this.unread = rows.spliterator();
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
      row = ahead;
      ahead = null;
      rowsRead++;
      if (scrolls) {
        kept.add(Objects.requireNonNull(row));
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
    ahead = null;
    kept.clear();
  }

  private boolean hasUnread() throws SQLException {
    try {
      if (ahead != null || (source != null && failure == null && Apart.run(this::readAhead))) {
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

  private boolean readAhead() {
    return unread.tryAdvance(next -> ahead = next);
  }

  private void release() {
    if (source != null) {
      source.close();
      source = null;
      unread = Spliterators.emptySpliterator();
    }
  }
}
