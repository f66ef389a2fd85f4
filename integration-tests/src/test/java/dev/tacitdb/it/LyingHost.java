package dev.tacitdb.it;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.protocol.frame.Frame;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.sql.SQLException;

/** Relays one connection to a test's server, but answers its requests for plans by itself. */
final class LyingHost implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final TestServer server;
  private volatile PlanService planner = new PlanSearch();

  LyingHost(TestServer server) throws IOException {
    this.server = server;
    inBackground(this::relay);
  }

  String url() {
    return server
        .url()
        .replace(server.address(), "jdbc:tacit://127.0.0.1:" + listener.getLocalPort());
  }

  void planWith(PlanService service) {
    planner = service;
  }

  private void relay() throws IOException, SQLException {
    try (Socket driver = listener.accept();
        Socket engine = server.openSocket()) {
      driver.setTcpNoDelay(true);
      engine.setTcpNoDelay(true);
      inBackground(() -> engine.getInputStream().transferTo(driver.getOutputStream()));
      var in = new DataInputStream(driver.getInputStream());
      for (int kind = in.read(); kind >= 0; kind = in.read()) {
        var header = Frame.Header.parse((byte) kind, in.readInt());
        byte[] payload = in.readNBytes(header.payloadBytes());
        boolean plans = header.kind() == Frame.Kind.PLAN;
        var frame =
            new Frame(header.kind(), ByteBuffer.wrap(plans ? planner.search(payload) : payload));
        (plans ? driver : engine).getOutputStream().write(frame.encode());
      }
    }
  }

  private interface Work {
    void run() throws IOException, SQLException;
  }

  private static void inBackground(Work work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | SQLException closed) {
                // The driver sees its connection end, and a test that still needs it fails.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
