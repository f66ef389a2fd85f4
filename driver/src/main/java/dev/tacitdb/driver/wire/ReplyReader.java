package dev.tacitdb.driver.wire;

import dev.tacitdb.planner.explain.Analysis;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.CommitId;
import dev.tacitdb.protocol.message.Messages;
import dev.tacitdb.protocol.message.Reply;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the messages that answer each request. */
final class ReplyReader {
  /** Room for evidence and endorsements at their limits, in base64. */
  private static final int MAX_EVIDENCE_REPLY_BYTES = 4 << 20;

  private final Messages messages;
  private final Messages.Source source;
  private @Nullable CommitId head;

  ReplyReader(Messages messages, Messages.Source source) {
    this.messages = messages;
    this.source = source;
  }

  CommitId head() throws SQLException {
    if (head == null) {
      throw SqlState.PROTOCOL_VIOLATION.exception("The engine has not named its last commit");
    }
    return head;
  }

  /** Reads one message, of bounded size, since the peer may be anyone. */
  Response readEvidence() throws IOException {
    return new Response(
        new RowSpool(0), List.of(), messages.read(source, MAX_EVIDENCE_REPLY_BYTES));
  }

  Response read(int fetchSize) throws IOException {
    return read(fetchSize, ReplyReader::refusePiece);
  }

  Response read(int fetchSize, EngineChannel.Pieces pieces) throws IOException {
    var rows = new RowSpool(fetchSize);
    try {
      Response response = readInto(rows, pieces);
      if (!(response.last().header() instanceof Reply.Done)) {
        rows.close();
      }
      return response;
    } catch (IOException | RuntimeException | Error e) {
      rows.close();
      throw e;
    }
  }

  private Response readInto(RowSpool rows, EngineChannel.Pieces pieces) throws IOException {
    var steps = new ArrayList<Analysis.Timed>();
    long start = System.nanoTime();
    while (true) {
      Messages.Received message = messages.read(source);
      if (message.header() instanceof Reply.ResultRows batch) {
        rows.add(batch.layout(), message.body());
      } else if (message.header() instanceof Reply.StepEnded step) {
        steps.add(new Analysis.Timed(step, System.nanoTime() - start));
      } else if (message.header() instanceof Reply.Head) {
        head = CommitId.decode(message.body().array());
      } else if (message.header() instanceof Reply.Piece piece) {
        pieces.accept(piece, message.body());
      } else {
        return new Response(rows, steps, message);
      }
    }
  }

  private static void refusePiece(Reply.Piece piece, ByteBuffer bytes) throws IOException {
    throw new ProtocolException("The engine sent a backup that nobody asked for");
  }
}
