package dev.tacitdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.server.files.MemoryStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SessionTest {
  private static final int FRAME_BYTES = 100_000;

  /** Takes no frame until it is let go. */
  private static final class SlowClient implements Client {
    final CompletableFuture<Void> letGo = new CompletableFuture<>();
    final AtomicInteger frames = new AtomicInteger();

    @Override
    public void send(Frame frame) {
      letGo.join();
      frames.incrementAndGet();
    }

    @Override
    public void hangUp() {
      letGo.complete(null);
    }
  }

  @Test
  void aClientThatDoesNotReadIsNotReadFromUntilItDoes() throws IOException {
    var client = new SlowClient();
    try (var server = new Server(new MemoryStore(), Settings.defaults())) {
      Session session = server.connect(client);
      CompletableFuture<Void> ready;
      int sent = 0;
      do {
        // Each gets an error frame in reply.
        ready = session.submit(new Frame(Frame.Kind.PLAN, ByteBuffer.allocate(FRAME_BYTES)));
        assertThat(++sent * FRAME_BYTES).isLessThan(4 << 20);
      } while (ready.isDone());

      client.letGo.complete(null);
      ready.join();
      assertThat(client.frames).hasValueGreaterThanOrEqualTo(sent / 2);
    }
  }

  @Test
  void stoppingEndsASessionThatIsBlockedOnItsClient() throws IOException {
    var client = new SlowClient();
    var server = new Server(new MemoryStore(), Settings.defaults());
    server.connect(client).submit(new Frame(Frame.Kind.PLAN, ByteBuffer.allocate(1))).join();

    server.close();

    assertThat(client.letGo).isDone();
    assertThatThrownBy(() -> server.connect(client)).hasMessageContaining("stopping");
  }
}
