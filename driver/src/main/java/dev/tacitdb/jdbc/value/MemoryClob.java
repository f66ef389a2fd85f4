package dev.tacitdb.jdbc.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tacitdb.protocol.SqlState;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A copy of a text. Changing it changes nothing in the database. */
public final class MemoryClob implements NClob {
  private @Nullable StringBuilder content;

  public MemoryClob() {
    this("");
  }

  MemoryClob(String text) {
    content = new StringBuilder(text);
  }

  @Override
  public long length() throws SQLException {
    return content().length();
  }

  @Override
  public String getSubString(long position, int length) throws SQLException {
    int start = index(position);
    long end = (long) start + Bounds.nonNegative("length", length);
    return content().substring(start, (int) Math.min(end, length()));
  }

  @Override
  public Reader getCharacterStream() throws SQLException {
    return new StringReader(content().toString());
  }

  @Override
  public Reader getCharacterStream(long position, long length) throws SQLException {
    return new StringReader(content().substring(index(position), end(position, length)));
  }

  @Override
  public InputStream getAsciiStream() throws SQLException {
    return new ByteArrayInputStream(content().toString().getBytes(US_ASCII));
  }

  @Override
  public long position(String sought, long start) throws SQLException {
    int found = content().indexOf(sought, index(start));
    return found < 0 ? -1 : found + 1L;
  }

  @Override
  public long position(Clob sought, long start) throws SQLException {
    return position(Streams.text(sought.getCharacterStream(), Streams.WHOLE), start);
  }

  @Override
  public int setString(long position, String text) throws SQLException {
    int start = index(position);
    content().replace(start, start + text.length(), text);
    return text.length();
  }

  @Override
  public int setString(long position, String text, int offset, int length) throws SQLException {
    return setString(position, text.substring(offset, offset + length));
  }

  /** Each byte is the character of that code. */
  @Override
  public OutputStream setAsciiStream(long position) throws SQLException {
    Cursor cursor = new Cursor(content(), index(position));
    return new OutputStream() {
      @Override
      public void write(int value) {
        cursor.write(new char[] {(char) Byte.toUnsignedInt((byte) value)}, 0, 1);
      }
    };
  }

  @Override
  public Writer setCharacterStream(long position) throws SQLException {
    return new Cursor(content(), index(position));
  }

  @Override
  public void truncate(long length) throws SQLException {
    content().setLength(index(length + 1));
  }

  @Override
  public void free() {
    content = null;
  }

  /** Of a part that lies wholly within the text. */
  int end(long position, long length) throws SQLException {
    return index(length < 0 ? 0 : position + length);
  }

  /** A position counts from 1, and may be just past the end. */
  private int index(long position) throws SQLException {
    if (position < 1 || position > length() + 1) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception(
          "The position %d is outside a value of length %d".formatted(position, length()));
    }
    return (int) position - 1;
  }

  private StringBuilder content() throws SQLException {
    if (content == null) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.exception("The value has been freed");
    }
    return content;
  }

  private static final class Cursor extends Writer {
    private final StringBuilder text;
    private int next;

    Cursor(StringBuilder text, int next) {
      this.text = text;
      this.next = next;
    }

    @Override
    public void write(char[] characters, int offset, int length) {
      text.replace(next, next + length, new String(characters, offset, length));
      next += length;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
