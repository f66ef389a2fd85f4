package dev.tacitdb.driver.wire;

import dev.tacitdb.driver.keys.TrustFile;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.CommitId;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;

/**
 * Holds each reply against the trust file, and keeps the file up to date. So a connection that is
 * open to a fork of the database is refused once any other that shares the file has seen further.
 */
public record Witness(TrustFile file) {
  /** To be read before a request goes. Its reply must descend from this. */
  CommitId floor() throws SQLException {
    return file.read().commit();
  }

  void settle(EngineChannel channel, CommitId floor) throws SQLException {
    if (!channel.head().follows(floor)) {
      Optional<CommitId> diverged = channel.divergesFrom(floor);
      if (diverged.isPresent()) {
        throw refusal(file.path(), floor, diverged.get());
      }
    }
    CommitId head = channel.head();
    if (head.equals(floor)) {
      return;
    }
    CommitId recorded =
        file.update(
                pin ->
                    pin.commit().equals(floor) || head.follows(pin.commit()) ? pin.at(head) : pin)
            .commit();
    if (!recorded.follows(head)) {
      // Another connection has meanwhile seen another epoch, of which only the engine can tell.
      settle(channel, recorded);
    }
  }

  /** For a database that is at a commit which does not descend from the one that was seen. */
  public static SQLException refusal(Path file, CommitId seen, CommitId found) {
    if (found.restoredAt() > seen.restoredAt()) {
      return SqlState.CONNECTION_REJECTED.exception(
          ("The database says that its owner restored it from a backup at %1$s, so it lacks commits"
                  + " that %2$s has seen. If the owner confirms that this was the last restore,"
                  + " connect once with acceptRestore=%1$s")
              .formatted(Instant.ofEpochSecond(found.restoredAt()), file));
    }
    boolean superseded = found.restoredAt() < seen.restoredAt();
    String problem =
        superseded
            ? "is not the one that its owner last restored"
            : found.sequence() < seen.sequence() ? "has been rolled back" : "has been forked";
    String advice =
        superseded
            ? "Have the server's operator serve the restored folder. If that restore was only a trial, the owner can start a new trust file"
            : "Have the server's operator put back the newest files. If they are lost, the owner can run `tacit restore`";
    return SqlState.CONNECTION_REJECTED.exception(
        "The database %s: it is at commit %d, which does not descend from commit %d that %s has seen. %s"
            .formatted(problem, found.sequence(), seen.sequence(), file, advice));
  }
}
