package dev.tacitdb.jdbc.value;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plane.PlaneText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.sql.SQLException;

/** Reads a parameter from a stream. It stops just past the longest value, which is then refused. */
public final class Streams {
  /** In place of a length. */
  public static final long WHOLE = Long.MIN_VALUE;

  private static final int MOST = PlaneText.MAX_BYTES + 1;

  private Streams() {}

  public static byte[] bytes(InputStream stream, long length) throws SQLException {
    try {
      byte[] bytes = stream.readNBytes(wanted(length));
      if (length != WHOLE && bytes.length < wanted(length)) {
        throw SqlState.INVALID_PARAMETER_VALUE.exception(
            "The stream ended after %d of its %d bytes".formatted(bytes.length, length));
      }
      return bytes;
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /** As in pgjdbc, a reader may end early. */
  public static String text(Reader reader, long length) throws SQLException {
    CharBuffer text = CharBuffer.allocate(wanted(length));
    try {
      int count = 0;
      while (count >= 0 && text.hasRemaining()) {
        count = reader.read(text);
      }
      return text.flip().toString();
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private static int wanted(long length) throws SQLException {
    if (length < 0 && length != WHOLE) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception("A stream's length cannot be negative");
    }
    return length == WHOLE ? MOST : (int) Math.min(length, MOST);
  }

  private static SQLException failed(IOException cause) {
    return SqlState.IO_ERROR.exception("Reading a parameter's stream failed", cause);
  }
}
