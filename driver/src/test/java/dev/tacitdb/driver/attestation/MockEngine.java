package dev.tacitdb.driver.attestation;

import static dev.tacitdb.driver.attestation.TestQuote.littleEndian;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacitdb.protocol.message.CommitId;
import dev.tacitdb.protocol.message.Reply;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/**
 * A server on loopback that speaks real TLS, gives the evidence that a test chooses, welcomes any
 * login, and records what it is sent.
 */
public final class MockEngine implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String DATABASE_ID = "0123456789abcdef0123456789abcdef";
  private static final CommitId HEAD = new CommitId(1, 0, "ab".repeat(16), "cd".repeat(32));
  private static final int TICKET_BYTES = 32;

  private final TestCertificate certificate = new TestCertificate("tacit", TestKey.generate(), 1);
  private final ServerSocket listener = new FramedSocket.Listener();
  private final Thread thread = new Thread(this::serve, "mock-engine");
  private final List<String> requests = new ArrayList<>();
  private volatile SSLContext tls = tlsWith(certificate.key);
  private volatile String protocol = "TLSv1.3";
  private volatile Reply evidence;
  private volatile Reply welcome = new Reply.Welcome(null, null);

  public MockEngine() throws IOException, GeneralSecurityException {
    thread.start();
  }

  public String url() {
    return "jdbc:tacit://localhost:" + listener.getLocalPort() + "/";
  }

  public PublicKey tlsKey() {
    return certificate.key.pair().getPublic();
  }

  public void answerAttestWith(Reply reply) {
    evidence = reply;
  }

  public void holdDatabase(byte[] keySalt) {
    welcome = new Reply.Welcome(DATABASE_ID, keySalt);
  }

  public void speakOnly(String tlsProtocol) {
    protocol = tlsProtocol;
  }

  /** Shows the same certificate, as anyone who has seen it can. */
  public void losePrivateKey() throws IOException, GeneralSecurityException {
    tls = tlsWith(TestAuthority.STRANGER);
  }

  /** Stops, once the client has hung up, and gives the kind of every request that came. */
  public List<String> finish() throws IOException, InterruptedException {
    close();
    thread.join();
    return requests;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void serve() {
    while (!listener.isClosed()) {
      try (Socket socket = listener.accept();
          var secured = (SSLSocket) tls.getSocketFactory().createSocket(socket, null, true)) {
        secured.setEnabledProtocols(new String[] {protocol});
        converse(new DataInputStream(secured.getInputStream()), secured.getOutputStream());
      } catch (IOException hungUp) {
        // Every conversation ends so, and the tests judge it by its requests.
      }
    }
  }

  private void converse(DataInputStream in, OutputStream out) throws IOException {
    while (true) {
      int headerBytes = Integer.reverseBytes(in.readInt());
      int bodyBytes = Integer.reverseBytes(in.readInt());
      JsonNode request = JSON.readTree(in.readNBytes(headerBytes));
      String kind = request.get("type").textValue();
      requests.add(kind);
      in.skipNBytes(bodyBytes);
      if (List.of("open", "login", "resume").contains(kind)) {
        send(new Reply.Head(), out);
      }
      send(answer(kind, request), out);
    }
  }

  private Reply answer(String kind, JsonNode request) throws IOException {
    if (request.has("keySalt")) {
      holdDatabase(request.get("keySalt").binaryValue());
    }
    return switch (kind) {
      case "attest" -> evidence;
      case "hello", "open" -> welcome;
      case "rotateKey", "prove" -> new Reply.Done(List.of());
      default -> new Reply.Admitted();
    };
  }

  private static void send(Reply reply, OutputStream out) throws IOException {
    byte[] header = JSON.writeValueAsBytes(reply);
    byte[] body =
        reply instanceof Reply.Head
            ? HEAD.encoded()
            : new byte[reply instanceof Reply.Admitted ? TICKET_BYTES : 0];
    out.write(
        littleEndian(8 + header.length + body.length)
            .putInt(header.length)
            .putInt(body.length)
            .put(header)
            .put(body)
            .array());
  }

  private SSLContext tlsWith(TestKey key) throws IOException, GeneralSecurityException {
    var chain =
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(certificate.encode()))
            .toArray(java.security.cert.Certificate[]::new);
    var password = new char[0];
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry("engine", key.pair().getPrivate(), password, chain);
    KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
    keys.init(store, password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
