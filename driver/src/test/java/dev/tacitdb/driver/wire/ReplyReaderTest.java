package dev.tacitdb.driver.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacitdb.protocol.message.Messages;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.plane.Layout;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A large reply's temporary file has no name, so only its descriptor shows whether it is gone. */
class ReplyReaderTest {
  private static final int BATCH_BYTES = 9 << 20;

  private final ByteBuffer stream =
      ByteBuffer.allocate(3 * BATCH_BYTES).order(ByteOrder.LITTLE_ENDIAN);

  @Test
  void aWholeReplyKeepsItsFileUntilItsRowsAreClosed() throws IOException {
    ReplyReader reader = largeReplyEndingIn(new Reply.Done(List.of()));
    RowSpool rows = reader.read(1).rows();
    assertThat(openFiles()).isOne();
    rows.close();
    assertThat(openFiles()).isZero();
  }

  @Test
  void aReplyThatEndsInAnErrorLeavesNoFile() throws IOException {
    Response response = largeReplyEndingIn(new Reply.Failure("57014", "Canceled")).read(1);
    assertThat(response.last().header()).isInstanceOf(Reply.Failure.class);
    assertThat(openFiles()).isZero();
  }

  @Test
  void aReplyThatBreaksOffLeavesNoFile() throws IOException {
    ReplyReader reader = largeReplyEndingIn();
    assertThatThrownBy(() -> reader.read(1)).isInstanceOf(EOFException.class);
    assertThat(openFiles()).isZero();
  }

  private ReplyReader largeReplyEndingIn(Reply... last) throws IOException {
    var batch = new Reply.ResultRows(new Layout(BATCH_BYTES / Integer.BYTES, List.of()));
    put(batch, BATCH_BYTES);
    put(batch, BATCH_BYTES);
    for (Reply reply : last) {
      put(reply, 0);
    }
    stream.flip();
    return new ReplyReader(
        new Messages(),
        into -> {
          int bytes = into.remaining();
          if (bytes > stream.remaining()) {
            throw new EOFException();
          }
          into.put(stream.array(), stream.position(), bytes);
          stream.position(stream.position() + bytes);
        });
  }

  private void put(Reply reply, int bodyBytes) throws IOException {
    byte[] header = new ObjectMapper().writeValueAsBytes(reply);
    stream.putInt(header.length).putInt(bodyBytes).put(header).put(new byte[bodyBytes]);
  }

  private static int openFiles() throws IOException {
    int count = 0;
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      try {
        count += Files.readSymbolicLink(descriptor.toPath()).toString().contains(".rows") ? 1 : 0;
      } catch (NoSuchFileException closed) {
        // The listing's own.
      }
    }
    return count;
  }
}
