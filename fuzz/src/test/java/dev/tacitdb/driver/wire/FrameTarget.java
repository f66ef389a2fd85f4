package dev.tacitdb.driver.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tacitdb.fuzz.Target;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.server.network.ServerFrames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A stream of frames. Both ends must read the same ones, which must encode to the same bytes. */
public final class FrameTarget implements Target {
  @Override
  public List<byte[]> seeds() {
    byte[] tunnel = new Frame(Frame.Kind.TUNNEL, UTF_8.encode("records")).encode();
    byte[] plan = new Frame(Frame.Kind.PLAN, UTF_8.encode("{}")).encode();
    byte[] error = Frame.error(SqlState.TOO_MANY_CONNECTIONS, "Full").encode();
    return List.of(tunnel, error, Bytes.concat(tunnel, Frame.cancel().encode(), plan, error));
  }

  @Override
  public void read(byte[] input) throws IOException {
    List<Frame> frames = new ArrayList<>();
    try (var link = new SocketLink(socketThatGives(input))) {
      for (int at = 0; at < input.length; ) {
        Frame frame = link.receive();
        frames.add(frame);
        byte[] encoded = frame.encode();
        assertThat(encoded).isEqualTo(Arrays.copyOfRange(input, at, at + encoded.length));
        at += encoded.length;
        if (frame.kind() == Frame.Kind.ERROR) {
          assertThat(new HostRefusal(frame).toSqlException().getSQLState())
              .isIn("08P01", "53300", "54001", "XX000");
        }
      }
    } finally {
      assertThat(ServerFrames.of(input, 1 + input.length % 13)).isEqualTo(frames);
    }
  }

  /** It is never connected. */
  private static Socket socketThatGives(byte[] input) {
    return new Socket() {
      @Override
      public InputStream getInputStream() {
        return new ByteArrayInputStream(input);
      }
    };
  }
}
