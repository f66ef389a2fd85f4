package dev.tacitdb.driver.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tacitdb.fuzz.Seeds;
import dev.tacitdb.fuzz.Target;
import dev.tacitdb.jdbc.value.Conversions;
import dev.tacitdb.protocol.message.Messages;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.SchemaReply;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * What comes out of the tunnel. An input that opens with a brace is one message's header, a line
 * break and its body, and is given the right lengths and a last message.
 */
public final class ReplyTarget implements Target {
  private static final byte[] DONE =
      message("{\"type\":\"done\",\"revealed\":[]}".getBytes(ISO_8859_1), new byte[16]);

  /** A line has a header and then parts of the body: hex digits, or a number of zeros. */
  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>(List.of(DONE));
    for (String line : Seeds.lines("replies.txt")) {
      String[] parts = line.split(" ", -1);
      byte[] seed = (parts[0] + "\n").getBytes(ISO_8859_1);
      for (String part : Arrays.copyOfRange(parts, 1, parts.length)) {
        byte[] bytes =
            part.startsWith("+") ? new byte[Integer.parseInt(part)] : HexFormat.of().parseHex(part);
        seed = Bytes.concat(seed, bytes);
      }
      seeds.add(seed);
    }
    return seeds;
  }

  @Override
  public boolean allowsInternalError() {
    return true;
  }

  @Override
  public void read(byte[] input) throws IOException, SQLException {
    ByteBuffer stream = ByteBuffer.wrap(framed(input));
    Response response = new ReplyReader(new Messages(), into -> take(stream, into)).read(0);
    Reply last = response.last().header();
    if (last instanceof Reply.Failure) {
      assertThat(response.failure().orElseThrow().getSQLState()).hasSize(5);
    } else if (last instanceof SchemaReply) {
      assertThat(response.catalog().relations()).doesNotContainNull();
    } else if (last instanceof Reply.Done done) {
      assertThat(response.sizes()).hasSize(Math.max(0, response.last().body().limit() - 16) / 8);
      assertThat(done.revealed()).allMatch(reveal -> reveal.reason() != null);
      assertThat(response.outcome().fault()).isNotNull();
      readValues(response);
    } else {
      assertThat(response.diverged().isPresent()).isEqualTo(last instanceof Reply.Diverged);
    }
  }

  private static void readValues(Response response) throws IOException, SQLException {
    try (Stream<List<Object>> rows = response.rows().rows()) {
      for (Object value : rows.flatMap(List::stream).toList()) {
        if (value != null) {
          assertThat(Conversions.to(byte[].class, value)).isNotNull();
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static byte[] framed(byte[] input) {
    int end = Bytes.indexOf(input, (byte) '\n');
    if (end < 0 || input[0] != '{') {
      return input;
    }
    byte[] body = Arrays.copyOfRange(input, end + 1, input.length);
    return Bytes.concat(message(Arrays.copyOf(input, end), body), DONE);
  }

  private static byte[] message(byte[] header, byte[] body) {
    var message = new byte[2 * Integer.BYTES + header.length + body.length];
    ByteBuffer.wrap(message)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(header.length)
        .putInt(body.length)
        .put(header)
        .put(body);
    return message;
  }

  private static void take(ByteBuffer stream, ByteBuffer into) throws EOFException {
    if (stream.remaining() < into.remaining()) {
      throw new EOFException();
    }
    while (into.hasRemaining()) {
      into.put(stream.get());
    }
  }
}
