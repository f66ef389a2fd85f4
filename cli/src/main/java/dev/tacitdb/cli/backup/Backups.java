package dev.tacitdb.cli.backup;

import dev.tacitdb.cli.files.Draft;
import dev.tacitdb.driver.attestation.Attestor;
import dev.tacitdb.driver.keys.Pin;
import dev.tacitdb.driver.keys.TrustFile;
import dev.tacitdb.driver.login.Login;
import dev.tacitdb.driver.login.OwnCopy;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.server.files.FolderStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Stream;

/** What the owner of a URL's database can do with backups. */
public record Backups(ConnectionUrl url) {
  /** The last commit that the backup held, and the time by which other clients accept it. */
  public record Restored(long lastCommit, Instant at) {}

  public void backUpTo(Path file) throws IOException, SQLException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException(file + " exists, and a backup replaces nothing. Choose another name");
    }
    try (EngineChannel channel = logIn();
        Draft draft = Draft.beside(file)) {
      new BackupFile(draft.work()).receive(channel);
      draft.publishAs(file);
    }
  }

  /** Gives the last commit. */
  public long verifyDatabase() throws SQLException {
    try (EngineChannel channel = logIn()) {
      long commit = channel.head().sequence();
      channel.call(new Request.Verify()).header(Reply.Done.class);
      return commit;
    }
  }

  /** Gives the last commit that the backup holds. */
  public long verify(Path file) throws IOException, SQLException {
    try (Draft draft = Draft.temporary();
        OwnCopy copy = unpack(file, draft.work())) {
      copy.verify();
      return copy.lastCommit();
    }
  }

  /** The trust file is reset last. Should that not happen, it asks to accept the restore. */
  public Restored restore(Path file, Path folder) throws IOException, SQLException {
    Path target = folder.toFile().getCanonicalFile().toPath();
    requireVacant(target);
    long lastCommit;
    Pin restored;
    try (Draft draft = Draft.beside(target)) {
      try (OwnCopy copy = unpack(file, draft.work())) {
        copy.verify();
        lastCommit = copy.lastCommit();
        restored = copy.markRestored(url.trustFile(), Instant.now());
      }
      draft.publishAs(target);
    }
    if (url.trustFile().isPresent()) {
      try (TrustFile trust = TrustFile.open(url.trustFile().get(), restored)) {
        trust.update(pin -> restored.attestedIf(pin.attested()));
      }
    }
    return new Restored(lastCommit, Instant.ofEpochSecond(restored.commit().restoredAt()));
  }

  private EngineChannel logIn() throws SQLException {
    return Login.to(url, Attestor.intel()).channel();
  }

  private OwnCopy unpack(Path file, Path folder) throws IOException, SQLException {
    if (Files.isDirectory(file)) {
      throw new IOException(
          file
              + " is a folder, and a backup is a file. A data folder's URL is jdbc:tacit:file:DIR");
    }
    try (FolderStore files = FolderStore.open(folder)) {
      new BackupFile(file).unpack(files);
    }
    try {
      return OwnCopy.open(url, folder);
    } catch (SQLException e) {
      SqlState state = SqlState.of(e.getSQLState());
      String advice =
          state == SqlState.INVALID_AUTHORIZATION
              ? "needs the secret that the database had when it was made"
              : "cannot be used";
      throw state.exception("The backup %s %s. %s".formatted(file, advice, e.getMessage()), e);
    }
  }

  private static void requireVacant(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      return;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      if (entries.findAny().isPresent()) {
        throw new IOException(
            folder
                + " is not empty, and a restore replaces nothing. Name a new folder, or stop its server and move it away");
      }
    }
  }
}
