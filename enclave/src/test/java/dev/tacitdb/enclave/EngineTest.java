package dev.tacitdb.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;

/** The crossing between Java and C++. The engine's own tests cover what lies beyond it. */
abstract class EngineTest {
  static final long MEMORY_BYTES = 8 << 20;
  private static final byte TLS_HANDSHAKE = 22;

  private final List<String> sent = new ArrayList<>();
  final Host host =
      host(
          (proxy, method, arguments) -> {
            if (method.getName().equals("send")) {
              sent.add(arguments[0] + ": " + ((ByteBuffer) arguments[1]).get());
            }
            return method.getName().equals("list") ? List.of() : null;
          });

  abstract Backend backend() throws IOException;

  Engine start(Host its, long memoryBytes) throws IOException {
    return Engine.start(
        its, new Engine.Options(backend(), memoryBytes, Engine.Isa.BEST, Optional.empty()));
  }

  @Test
  void answersAHandshakeFromTheMiddleOfABuffer() throws Exception {
    SSLEngine client = SSLContext.getDefault().createSSLEngine();
    client.setUseClientMode(true);
    ByteBuffer records = ByteBuffer.allocateDirect(1 << 16).position(5);
    client.wrap(ByteBuffer.allocate(0), records);
    records.flip().position(5);
    try (Engine engine = start(host, MEMORY_BYTES)) {
      engine.openSession(7);
      assertThat(engine.receive(7, records)).isTrue();
    }
    assertThat(records.hasRemaining()).isFalse();
    assertThat(sent).containsExactly("7: " + TLS_HANDSHAKE);
  }

  @Test
  void hangsUpOnWhatIsNotTls() throws IOException {
    byte[] request = "GET / HTTP/1.1\r\n".getBytes(StandardCharsets.US_ASCII);
    try (Engine engine = start(host, MEMORY_BYTES)) {
      engine.openSession(1);
      assertThat(engine.receive(1, ByteBuffer.allocateDirect(64).put(request).flip())).isFalse();
    }
  }

  @Test
  void carriesAHostsFailureThroughTheEngine() {
    Host broken =
        host(
            (proxy, method, arguments) -> {
              throw new IOException("the disk is gone");
            });
    assertThatThrownBy(() -> start(broken, MEMORY_BYTES))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("the disk is gone");
  }

  @Test
  void refusesTooSmallABudget() {
    assertThatThrownBy(() -> start(host, -1))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("at least 4 MiB");
  }

  @Test
  void closeGivesBackLentThreadsAndEndsSessions() throws Exception {
    Engine engine = start(host, MEMORY_BYTES);
    engine.openSession(1);
    var lent = new Thread(engine::lendThread);
    lent.start();
    engine.close();
    lent.join();
    assertThat(engine.receive(1, ByteBuffer.allocateDirect(0))).isFalse();
  }

  private static Host host(InvocationHandler calls) {
    return (Host)
        Proxy.newProxyInstance(
            Host.class.getClassLoader(),
            new Class<?>[] {Host.class},
            (proxy, method, arguments) ->
                method.isDefault()
                    ? InvocationHandler.invokeDefault(proxy, method, arguments)
                    : calls.invoke(proxy, method, arguments));
  }
}
