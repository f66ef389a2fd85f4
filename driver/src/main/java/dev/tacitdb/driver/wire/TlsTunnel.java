package dev.tacitdb.driver.wire;

import dev.tacitdb.protocol.Apart;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.protocol.frame.FrameLink;
import dev.tacitdb.protocol.message.Messages;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.PublicKey;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;

/** TLS 1.3 to the engine, with its records carried in frames. */
final class TlsTunnel implements Messages.Source {
  private static final List<String> CIPHER_SUITES =
      List.of("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384");
  private static final int FRAME_BYTES = 256 << 10;

  private final FrameLink link;
  private final SSLEngine tls;
  private final ByteBuffer unsent = ByteBuffer.allocate(FRAME_BYTES);

  /** Both are kept ready for reading. */
  private final ByteBuffer plaintext;

  private ByteBuffer received = ByteBuffer.allocate(0);
  private boolean established;

  TlsTunnel(FrameLink link, SSLEngine tls) {
    this.link = link;
    this.tls = tls;
    tls.setUseClientMode(true);
    tls.setEnabledProtocols(new String[] {"TLSv1.3"});
    tls.setEnabledCipherSuites(CIPHER_SUITES.toArray(String[]::new));
    plaintext = ByteBuffer.allocate(tls.getSession().getApplicationBufferSize()).flip();
  }

  /** Its last records wait to go with the first message. */
  void handshake() throws IOException {
    tls.beginHandshake();
    while (true) {
      switch (tls.getHandshakeStatus()) {
        case NEED_TASK -> tls.getDelegatedTask().run();
        case NEED_WRAP -> wrap(new ByteBuffer[0]);
        case NEED_UNWRAP, NEED_UNWRAP_AGAIN -> unwrap();
        case FINISHED, NOT_HANDSHAKING -> {
          established = true;
          return;
        }
      }
    }
  }

  PublicKey peerKey() throws IOException {
    return tls.getSession().getPeerCertificates()[0].getPublicKey();
  }

  void write(ByteBuffer[] sources) throws IOException {
    for (ByteBuffer source : sources) {
      while (source.hasRemaining()) {
        wrap(sources);
      }
    }
    flush();
  }

  @Override
  public void readFully(ByteBuffer into) throws IOException {
    while (into.hasRemaining()) {
      if (!plaintext.hasRemaining()) {
        Apart.run(this::unwrap);
      }
      int bytes = Math.min(plaintext.remaining(), into.remaining());
      into.put(plaintext.array(), plaintext.position(), bytes);
      plaintext.position(plaintext.position() + bytes);
    }
  }

  private void wrap(ByteBuffer[] sources) throws IOException {
    refuseAnotherHandshake();
    switch (tls.wrap(sources, unsent).getStatus()) {
      case OK -> {}
      case BUFFER_OVERFLOW -> flush();
      case BUFFER_UNDERFLOW, CLOSED -> throw closed();
    }
  }

  /** Decrypts a record, or fetches more of one. All earlier plaintext must have been read. */
  private ByteBuffer unwrap() throws IOException {
    refuseAnotherHandshake();
    if (!received.hasRemaining()) {
      receive();
    }
    SSLEngineResult.Status status = tls.unwrap(received, plaintext.clear()).getStatus();
    plaintext.flip();
    switch (status) {
      case OK -> {}
      case BUFFER_UNDERFLOW -> receive();
      case BUFFER_OVERFLOW -> throw new SSLException("A TLS record is too long");
      case CLOSED -> throw closed();
    }
    return plaintext;
  }

  /** The JDK would wait for its task to be run, and until then neither move bytes nor fail. */
  private void refuseAnotherHandshake() throws SSLException {
    if (established && tls.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.NEED_TASK) {
      throw new SSLException("The server began a second handshake");
    }
  }

  private void receive() throws IOException {
    flush();
    ByteBuffer more = HostRefusal.expect(Frame.Kind.TUNNEL, Apart.run(link::receive));
    received =
        received.hasRemaining()
            ? ByteBuffer.allocate(received.remaining() + more.remaining())
                .put(received)
                .put(more)
                .flip()
            : more;
  }

  private void flush() throws IOException {
    if (unsent.position() > 0) {
      link.send(new Frame(Frame.Kind.TUNNEL, unsent.flip()));
      unsent.clear();
    }
  }

  private static EOFException closed() {
    return new EOFException("The engine closed the connection");
  }
}
