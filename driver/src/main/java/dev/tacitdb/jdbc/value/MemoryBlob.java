package dev.tacitdb.jdbc.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;

/** A copy of a BYTEA. Changing it changes nothing in the database. */
public final class MemoryBlob implements Blob {
  /** A character for each byte. */
  private final MemoryClob content;

  public MemoryBlob() {
    this(new byte[0]);
  }

  MemoryBlob(byte[] bytes) {
    content = new MemoryClob(new String(bytes, ISO_8859_1));
  }

  @Override
  public long length() throws SQLException {
    return content.length();
  }

  @Override
  public byte[] getBytes(long position, int length) throws SQLException {
    return content.getSubString(position, length).getBytes(ISO_8859_1);
  }

  @Override
  public InputStream getBinaryStream() throws SQLException {
    return getBinaryStream(1, length());
  }

  @Override
  public InputStream getBinaryStream(long position, long length) throws SQLException {
    int end = content.end(position, length);
    return new ByteArrayInputStream(getBytes(position, (int) (end - position + 1)));
  }

  @Override
  public long position(byte[] sought, long start) throws SQLException {
    return content.position(new String(sought, ISO_8859_1), start);
  }

  @Override
  public long position(Blob sought, long start) throws SQLException {
    return position(Streams.bytes(sought.getBinaryStream(), Streams.WHOLE), start);
  }

  @Override
  public int setBytes(long position, byte[] bytes) throws SQLException {
    return setBytes(position, bytes, 0, bytes.length);
  }

  @Override
  public int setBytes(long position, byte[] bytes, int offset, int length) throws SQLException {
    return content.setString(position, new String(bytes, offset, length, ISO_8859_1));
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    return content.setAsciiStream(position);
  }

  @Override
  public void truncate(long length) throws SQLException {
    content.truncate(length);
  }

  @Override
  public void free() {
    content.free();
  }
}
