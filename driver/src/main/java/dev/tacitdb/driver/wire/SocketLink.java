package dev.tacitdb.driver.wire;

import dev.tacitdb.driver.url.Location;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.protocol.frame.FrameLink;
import dev.tacitdb.protocol.frame.Polling;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/** Frames over TCP. */
final class SocketLink implements FrameLink {
  private final Socket socket;
  private final DataInputStream in;
  private final ByteBuffer start = ByteBuffer.allocate(Frame.HEADER_BYTES);
  private final Polling polling = new Polling();

  SocketLink(Socket socket) throws IOException {
    this.socket = socket;
    this.in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  static SocketLink connect(Location.Network server, int timeoutMillis) throws IOException {
    var socket = new Socket();
    try {
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      socket.connect(new InetSocketAddress(server.host(), server.port()), timeoutMillis);
      return new SocketLink(socket);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  @Override
  public void send(Frame frame) throws IOException {
    socket.getOutputStream().write(frame.encode());
    polling.noteSent();
  }

  @Override
  public Frame receive() throws IOException {
    try {
      polling.poll(() -> in.available() > 0);
      in.readFully(start.array());
      Frame.Header header = Frame.Header.parse(start.get(0), start.getInt(1));
      polling.end();
      var payload = new byte[header.payloadBytes()];
      in.readFully(payload);
      return new Frame(header.kind(), ByteBuffer.wrap(payload));
    } catch (EOFException e) {
      throw new IOException("The server closed the connection", e);
    }
  }

  @Override
  public void setTimeoutMillis(int timeoutMillis) throws IOException {
    socket.setSoTimeout(timeoutMillis);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
