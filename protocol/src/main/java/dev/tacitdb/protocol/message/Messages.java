package dev.tacitdb.protocol.message;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plane.Layout;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts one connection's headers and bodies together, and takes them apart. A statement that runs
 * again has the same headers, which hold nothing secret, so the last few are kept.
 */
public final class Messages {
  public static final int MAX_HEADER_BYTES = 16 << 20;
  public static final int MAX_BODY_BYTES = 256 << 20;

  private static final int LENGTHS_BYTES = 8;
  private static final int KEPT_HEADERS = 256;
  private static final int MAX_KEPT_BYTES = 4096;

  /** Room for more of a reply is made only as its bytes arrive. */
  private static final int FIRST_ROOM_BYTES = 16 << 20;

  private final RepeatedHeaders written = new RepeatedHeaders();
  private final Map<String, Reply> parsed = new HashMap<>();

  /** A stream of bytes that never ends quietly. */
  @FunctionalInterface
  public interface Source {
    /** Fills what remains of the buffer. */
    void readFully(ByteBuffer into) throws IOException;
  }

  /** A reply and its little-endian body. */
  public record Received(Reply header, ByteBuffer body) {}

  /** Has Jackson study the messages of a first query, of which the plan is an example. */
  public static void prepare(Plan example) throws SQLException {
    var none = new Layout(0, List.of());
    toJson(new Request.Execute(0, example, true, List.of(), none, List.of(), false));
    List.of(SchemaReply.class, Reply.ResultRows.class, Reply.Done.class)
        .forEach(Json.MAPPER::readerFor);
  }

  /** The pieces of one message, in order. */
  public ByteBuffer[] encode(Request request, List<ByteBuffer> body) throws SQLException {
    byte[] header = write(request);
    long bodyBytes = 0;
    for (ByteBuffer piece : body) {
      bodyBytes += piece.remaining();
    }
    checkBodySize(bodyBytes);
    ByteBuffer start =
        littleEndian(LENGTHS_BYTES + header.length)
            .putInt(header.length)
            .putInt((int) bodyBytes)
            .put(header)
            .flip();
    var pieces = new ByteBuffer[1 + body.size()];
    pieces[0] = start;
    for (int i = 0; i < body.size(); i++) {
      pieces[1 + i] = body.get(i);
    }
    return pieces;
  }

  public static void checkBodySize(long bodyBytes) throws SQLException {
    if (bodyBytes > MAX_BODY_BYTES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.exception(
          "The statement's values take %d bytes once padded, and the limit is %d. Send them as a batch"
              .formatted(bodyBytes, MAX_BODY_BYTES));
    }
  }

  public Received read(Source source) throws IOException {
    return read(source, Integer.MAX_VALUE);
  }

  /** Refuses a header or a body of over so many bytes, before it makes room for either. */
  public Received read(Source source, int maxBytes) throws IOException {
    ByteBuffer lengths = take(source, LENGTHS_BYTES);
    int headerBytes = checkLength(lengths.getInt(), maxBytes);
    int bodyBytes = checkLength(lengths.getInt(), maxBytes);
    Reply header = parse(take(source, headerBytes).array());
    return new Received(header, take(source, bodyBytes));
  }

  private byte[] write(Request request) throws SQLException {
    if (!(request instanceof Request.Execute run)) {
      return toJson(request);
    }
    byte[] header = written.find(run);
    if (header == null) {
      header = toJson(request);
      if (header.length <= MAX_KEPT_BYTES) {
        written.keep(run, header);
      }
    }
    return header;
  }

  private Reply parse(byte[] header) throws IOException {
    String text = new String(header, ISO_8859_1);
    Reply reply = parsed.get(text);
    if (reply == null) {
      reply = Json.read(header, Reply.class);
      if (reply instanceof Reply.ResultRows
          || reply instanceof Reply.Done
          || reply instanceof Reply.Head) {
        keep(text, reply);
      }
    }
    return reply;
  }

  private void keep(String header, Reply reply) {
    if (parsed.size() == KEPT_HEADERS) {
      parsed.clear();
    }
    if (header.length() <= MAX_KEPT_BYTES) {
      parsed.put(header, reply);
    }
  }

  private static byte[] toJson(Request request) throws SQLException {
    try {
      byte[] header = Json.MAPPER.writeValueAsBytes(request);
      if (header.length > MAX_HEADER_BYTES) {
        throw SqlState.STATEMENT_TOO_COMPLEX.exception(
            "The statement's plan is over %d bytes. Split it into smaller statements"
                .formatted(MAX_HEADER_BYTES));
      }
      return header;
    } catch (JsonProcessingException e) {
      throw SqlState.STATEMENT_TOO_COMPLEX.exception("The statement nests too deeply", e);
    }
  }

  private static int checkLength(int bytes, int maxBytes) throws ProtocolException {
    if (bytes < 0 || bytes > maxBytes) {
      throw new ProtocolException("The engine announced a reply of over " + maxBytes + " bytes");
    }
    return bytes;
  }

  private static ByteBuffer take(Source source, int bytes) throws IOException {
    ByteBuffer buffer = littleEndian(Math.min(bytes, FIRST_ROOM_BYTES));
    source.readFully(buffer);
    while (buffer.capacity() < bytes) {
      buffer = littleEndian((int) Math.min(bytes, 2L * buffer.capacity())).put(buffer.flip());
      source.readFully(buffer);
    }
    return buffer.flip();
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
