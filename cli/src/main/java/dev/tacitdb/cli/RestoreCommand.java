package dev.tacitdb.cli;

import dev.tacitdb.cli.backup.Backups;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs on the owner's machine, since it uses the key without attestation. */
@Command(
    name = "restore",
    description = "Make a data folder from a backup, and reset the URL's trust file to it.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class RestoreCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin DatabaseUrl owner;

  @Parameters(index = "1", paramLabel = "FILE", description = "The backup.")
  Path file;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DIR",
      description =
          "The folder to make, which must be new or empty. The URL's server is not contacted.")
  Path data;

  @Override
  public Integer call() throws IOException, SQLException {
    var backups = new Backups(owner.ofOwner());
    Backups.Restored restored = backups.restore(file, data);
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "Restored the database as of commit %d. Serve %s in place of the old folder.%n",
        restored.lastCommit(), data);
    backups
        .url()
        .trustFile()
        .ifPresent(trust -> out.println(trust + " now accepts only the restored database."));
    out.println("Clients with other trust files connect once with acceptRestore=" + restored.at());
    return CommandLine.ExitCode.OK;
  }
}
