package dev.tacitdb.protocol.frame;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a server says of itself. It is the host's word, which nothing authenticates.
 *
 * @param details only for a client on the server's own machine
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ServerStatus(State state, @Nullable Details details) {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Of the engine and its database. */
  public enum State {
    /** There is no database yet. */
    EMPTY,
    /** The engine has not been given the key since it started. */
    LOCKED,
    OPEN,
    /** The engine has stopped answering its host. */
    STUCK
  }

  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Details(
      String version,
      String protection,
      long uptimeSeconds,
      int connections,
      int maxConnections,
      long storedBytes,
      long spilledBytes,
      long fileErrors,
      @Nullable Integer clusterCores) {
    public Details {
      Objects.requireNonNull(version);
      Objects.requireNonNull(protection);
    }
  }

  public ServerStatus {
    Objects.requireNonNull(state);
  }

  public static Frame question() {
    return new Frame(Frame.Kind.STATUS, ByteBuffer.allocate(0));
  }

  public static ServerStatus parse(ByteBuffer payload) throws IOException {
    ServerStatus status =
        JSON.readValue(new ByteBufferBackedInputStream(payload), ServerStatus.class);
    if (status == null) {
      throw new ProtocolException("The server's answer is no status");
    }
    return status;
  }

  public Frame toFrame() throws IOException {
    return new Frame(Frame.Kind.STATUS, ByteBuffer.wrap(JSON.writeValueAsBytes(this)));
  }
}
