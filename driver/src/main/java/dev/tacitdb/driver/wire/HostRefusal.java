package dev.tacitdb.driver.wire;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.Frame;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Set;

/**
 * An error frame. The host can forge one, so it may only say why the connection or a plan search
 * failed: never that a key exists, say, or that a commit was rolled back.
 */
final class HostRefusal extends IOException {
  private static final long serialVersionUID = 1;

  private static final Set<SqlState> BELIEVABLE =
      Set.of(
          SqlState.PROTOCOL_VIOLATION,
          SqlState.TOO_MANY_CONNECTIONS,
          SqlState.STATEMENT_TOO_COMPLEX,
          SqlState.INTERNAL_ERROR);

  private final SqlState state;

  HostRefusal(Frame frame) {
    this(frame.claimedError());
  }

  private HostRefusal(SQLException claim) {
    super("The server says: " + claim.getMessage());
    SqlState claimed = SqlState.of(claim.getSQLState());
    state = BELIEVABLE.contains(claimed) ? claimed : SqlState.PROTOCOL_VIOLATION;
  }

  SQLException toSqlException() {
    return state.exception(String.valueOf(getMessage()));
  }

  /** The payload of a frame that is of the kind that was due. */
  static ByteBuffer expect(Frame.Kind kind, Frame frame) throws IOException {
    if (frame.kind() == Frame.Kind.ERROR) {
      throw new HostRefusal(frame);
    }
    if (frame.kind() != kind) {
      throw new ProtocolException("The server sent a frame that was not asked for");
    }
    return frame.payload();
  }
}
