package dev.tacitdb.driver.session;

import dev.tacitdb.driver.keys.RandomBytes;
import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.driver.wire.Response;
import dev.tacitdb.planner.UserCommand;
import dev.tacitdb.planner.access.Password;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.message.Names;
import dev.tacitdb.protocol.message.Outcome;
import dev.tacitdb.protocol.message.Passwords;
import dev.tacitdb.protocol.message.Request;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Sends the commands about users. Names, passwords and privileges all go in the secret body. */
record UserRunner(EngineChannel channel, Transaction transaction, String passwordRealm) {
  private static final int DIGEST_BYTES = 32;

  /** Empty if the command was stale. */
  Optional<Result> run(UserCommand command) throws SQLException {
    if (command instanceof UserCommand.Grant grant) {
      return grant(grant);
    }
    if (command instanceof UserCommand.Create create) {
      send(new Request.CreateUser(enlist()), create.name(), digest(create.password()));
    } else if (command instanceof UserCommand.SetPassword change) {
      send(new Request.SetPassword(enlist()), change.name(), digest(change.password()));
    } else if (command instanceof UserCommand.Rename rename) {
      rename(rename);
    } else if (command instanceof UserCommand.SetMode change) {
      ByteBuffer required =
          ByteBuffer.allocate(Integer.BYTES).putInt(change.padded() ? -1 : 0).flip();
      send(new Request.SetUserMode(enlist()), change.name(), required);
    } else {
      return Optional.of(transaction.atomically(() -> drop((UserCommand.Drop) command)));
    }
    return Optional.of(Result.NOTHING);
  }

  private void send(Request request, String user, ByteBuffer secret) throws SQLException {
    List<ByteBuffer> body = List.of(Names.encode(List.of(user)), secret);
    Optional<Fault> fault = channel.call(request, body).outcome().fault();
    if (fault.isPresent()) {
      throw Faults.aboutUser(fault.get(), user);
    }
  }

  /** No password matches random bytes, and the host cannot tell them from a digest. */
  private ByteBuffer digest(Optional<Password> password) throws SQLException {
    if (password.isPresent()) {
      return ByteBuffer.wrap(Passwords.digest(passwordRealm, password.get().text()));
    }
    return ByteBuffer.wrap(RandomBytes.of(DIGEST_BYTES));
  }

  private void rename(UserCommand.Rename rename) throws SQLException {
    List<ByteBuffer> body = List.of(Names.encode(List.of(rename.name(), rename.newName())));
    Optional<Fault> fault = channel.call(new Request.RenameUser(enlist()), body).outcome().fault();
    if (fault.isPresent()) {
      boolean taken = fault.get() == Fault.DUPLICATE_USER;
      throw Faults.aboutUser(fault.get(), taken ? rename.newName() : rename.name());
    }
  }

  private Result drop(UserCommand.Drop drop) throws SQLException {
    for (String user : drop.names()) {
      List<ByteBuffer> body = List.of(Names.encode(List.of(user)));
      Optional<Fault> fault = channel.call(new Request.DropUser(enlist()), body).outcome().fault();
      if (fault.isPresent() && !(drop.ifExists() && fault.get() == Fault.UNKNOWN_USER)) {
        throw Faults.aboutUser(fault.get(), user);
      }
    }
    return Result.NOTHING;
  }

  private Optional<Result> grant(UserCommand.Grant grant) throws SQLException {
    ByteBuffer privileges = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    privileges.putInt(grant.given()).putInt(grant.taken()).flip();
    var request =
        new Request.Grant(grant.schemaVersion(), enlist(), grant.tables(), grant.users().size());
    Response response = channel.call(request, List.of(privileges, Names.encode(grant.users())));
    if (response.isStale()) {
      return Optional.empty();
    }
    Outcome outcome = response.outcome();
    Optional<Fault> fault = outcome.fault();
    if (fault.isPresent()) {
      throw Faults.aboutUser(fault.get(), grant.users().get(outcome.detail()));
    }
    return Optional.of(Result.NOTHING);
  }

  /** Whether the engine is to commit the next change at once. */
  private boolean enlist() {
    return transaction.enlist(true);
  }
}
