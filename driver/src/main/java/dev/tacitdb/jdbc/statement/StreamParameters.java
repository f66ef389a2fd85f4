package dev.tacitdb.jdbc.statement;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.value.Arguments;
import dev.tacitdb.jdbc.value.Streams;
import java.io.InputStream;
import java.io.Reader;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** The setters of bytes, streams and large objects. Each is read at once, as BYTEA or text. */
abstract class StreamParameters extends ScalarParameters {
  StreamParameters(Connection connection, DatabaseSession session) {
    super(connection, session);
  }

  /** Takes only what {@link Arguments} gives. */
  abstract void bind(int position, @Nullable Object value) throws SQLException;

  @Override
  public void setAsciiStream(int position, @Nullable InputStream value) throws SQLException {
    setAsciiStream(position, value, Streams.WHOLE);
  }

  @Override
  public void setAsciiStream(int position, @Nullable InputStream value, int length)
      throws SQLException {
    setAsciiStream(position, value, (long) length);
  }

  @Override
  public void setAsciiStream(int position, @Nullable InputStream value, long length)
      throws SQLException {
    bind(position, value == null ? null : new String(Streams.bytes(value, length), US_ASCII));
  }

  @Override
  public void setBinaryStream(int position, @Nullable InputStream value) throws SQLException {
    setBinaryStream(position, value, Streams.WHOLE);
  }

  @Override
  public void setBinaryStream(int position, @Nullable InputStream value, int length)
      throws SQLException {
    setBinaryStream(position, value, (long) length);
  }

  @Override
  public void setBinaryStream(int position, @Nullable InputStream value, long length)
      throws SQLException {
    setBytes(position, value == null ? null : Streams.bytes(value, length));
  }

  @Override
  public void setCharacterStream(int position, @Nullable Reader value) throws SQLException {
    setCharacterStream(position, value, Streams.WHOLE);
  }

  @Override
  public void setCharacterStream(int position, @Nullable Reader value, int length)
      throws SQLException {
    setCharacterStream(position, value, (long) length);
  }

  @Override
  public void setCharacterStream(int position, @Nullable Reader value, long length)
      throws SQLException {
    bind(position, value == null ? null : Streams.text(value, length));
  }

  @Override
  public void setNCharacterStream(int position, @Nullable Reader value) throws SQLException {
    setCharacterStream(position, value);
  }

  @Override
  public void setNCharacterStream(int position, @Nullable Reader value, long length)
      throws SQLException {
    setCharacterStream(position, value, length);
  }

  @Override
  public void setBlob(int position, @Nullable InputStream value) throws SQLException {
    setBinaryStream(position, value);
  }

  @Override
  public void setBlob(int position, @Nullable InputStream value, long length) throws SQLException {
    setBinaryStream(position, value, length);
  }

  @Override
  public void setClob(int position, @Nullable Reader value) throws SQLException {
    setCharacterStream(position, value);
  }

  @Override
  public void setClob(int position, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(position, value, length);
  }

  @Override
  public void setNClob(int position, @Nullable Reader value) throws SQLException {
    setCharacterStream(position, value);
  }

  @Override
  public void setNClob(int position, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(position, value, length);
  }

  @Override
  public void setBlob(int position, @Nullable Blob value) throws SQLException {
    setObject(position, value, Types.BLOB);
  }

  @Override
  public void setClob(int position, @Nullable Clob value) throws SQLException {
    setObject(position, value, Types.CLOB);
  }

  @Override
  public void setNClob(int position, @Nullable NClob value) throws SQLException {
    setObject(position, value, Types.NCLOB);
  }

  @Override
  public void setBytes(int position, byte @Nullable [] value) throws SQLException {
    setObject(position, value, Types.BINARY);
  }
}
