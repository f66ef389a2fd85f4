package dev.tacitdb.driver.wire;

import dev.tacitdb.planner.explain.Analysis;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.CommitId;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.message.Messages;
import dev.tacitdb.protocol.message.Outcome;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.SchemaReply;
import dev.tacitdb.protocol.message.TableSize;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * The engine's whole answer to one request.
 *
 * @param steps the reports of an analyzed run, timed from when the request had been sent
 * @param last the message that ended it
 */
public record Response(RowSpool rows, List<Analysis.Timed> steps, Messages.Received last) {
  public boolean isStale() {
    return last.header() instanceof Reply.Stale;
  }

  /** The commit that the database is at, if it does not descend from the request's. */
  public Optional<CommitId> diverged() throws SQLException {
    try {
      return last.header() instanceof Reply.Diverged
          ? Optional.of(CommitId.decode(last.body().array()))
          : Optional.empty();
    } catch (ProtocolException e) {
      throw SqlState.PROTOCOL_VIOLATION.exception(String.valueOf(e.getMessage()), e);
    }
  }

  /** The last header, which must be of the kind that the request calls for. */
  public <T extends Reply> T header(Class<T> kind) throws SQLException {
    if (!kind.isInstance(last.header())) {
      throw SqlState.PROTOCOL_VIOLATION.exception(
          "The engine sent a reply that does not fit the request");
    }
    return kind.cast(last.header());
  }

  public Outcome outcome() throws SQLException {
    header(Reply.Done.class);
    return Outcome.beforeSizes(last.body());
  }

  /** Of the tables that a statement used. */
  public List<TableSize> sizes() throws SQLException {
    header(Reply.Done.class);
    return TableSize.afterOutcome(last.body());
  }

  public Catalog catalog() throws SQLException {
    return header(SchemaReply.class).withNames(last.body());
  }

  /** The engine's public error. It has a body if its cause is a secret. */
  Optional<SQLException> failure() throws SQLException {
    if (!(last.header() instanceof Reply.Failure failure)) {
      return Optional.empty();
    }
    Optional<Fault> cause =
        last.body().hasRemaining() ? Outcome.decode(last.body()).fault() : Optional.empty();
    return Optional.of(
        cause.isPresent()
            ? cause.get().state().exception(failure.message() + " " + cause.get().message())
            : SqlState.of(failure.state()).exception(failure.message()));
  }
}
