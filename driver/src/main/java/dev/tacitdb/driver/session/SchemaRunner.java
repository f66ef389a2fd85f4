package dev.tacitdb.driver.session;

import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.driver.wire.Response;
import dev.tacitdb.planner.Command;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Outcome;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.protocol.message.SchemaMessage;
import dev.tacitdb.protocol.message.SchemaRequest;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Sends the commands that need no plan. Each gives an empty result if it was stale. */
record SchemaRunner(
    EngineChannel channel, CatalogCache catalog, Transaction transaction, Mode mode) {
  Optional<Result> run(Command command) throws SQLException {
    if (command instanceof Command.Reindex reindex) {
      var request =
          new SchemaRequest.Reindex(
              reindex.schemaVersion(), transaction.enlist(false), reindex.table());
      return result(send(request, List.of()));
    }
    return command instanceof Command.ChangeSchema change
        ? change(change)
        : vacuum((Command.Vacuum) command);
  }

  private Optional<Result> change(Command.ChangeSchema change) throws SQLException {
    var message = new SchemaMessage(change.changes());
    Response response =
        send(message.header(change.after().version(), transaction.enlist(true)), message.body());
    if (!response.isStale()) {
      Outcome outcome = response.outcome();
      if (outcome.fault().isPresent() && change.changes().alterations().isEmpty()) {
        throw SqlState.INVALID_PARAMETER_VALUE.exception(
            "A sequence's present value must lie between its MINVALUE and MAXVALUE. Add RESTART");
      }
      if (outcome.fault().isPresent()) {
        throw Faults.explain(outcome.fault().get(), outcome.detail(), change.after(), mode);
      }
    }
    return result(response);
  }

  private Optional<Result> vacuum(Command.Vacuum vacuum) throws SQLException {
    if (transaction.isOpen()) {
      throw SqlState.ACTIVE_SQL_TRANSACTION.exception(
          "VACUUM cannot run inside a transaction. Turn autocommit on");
    }
    return result(send(new Request.Vacuum(vacuum.schemaVersion(), vacuum.tables()), List.of()));
  }

  private Response send(Request request, List<ByteBuffer> body) throws SQLException {
    catalog.forget();
    Response response = channel.call(request, body);
    if (!response.isStale()) {
      response.header(Reply.Done.class);
    }
    return response;
  }

  private static Optional<Result> result(Response response) {
    return response.isStale() ? Optional.empty() : Optional.of(Result.NOTHING);
  }
}
