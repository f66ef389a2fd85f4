package dev.tacitdb.cli;

import dev.tacitdb.cli.advise.Advice;
import dev.tacitdb.cli.advise.AdviceOptions;
import dev.tacitdb.cli.advise.Designer;
import dev.tacitdb.cli.console.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "advise",
    description = "Propose indexes, storage kinds, encodings and precomputed expressions.",
    footer = "%nThe workload is not run, and never leaves this machine.",
    sortOptions = false,
    abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class AdviseCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin DatabaseUrl database;

  @Mixin AdviceOptions options;

  @Option(names = "--apply", description = "Also run the DDL: all of it, or none.")
  boolean apply;

  @Override
  public Integer call() throws IOException, SQLException {
    PrintWriter out = spec.commandLine().getOut();
    try (Connection connection = database.connect();
        var progress = new Progress(spec.commandLine().getErr())) {
      Advice advice = Designer.advise(connection, database.parse().mode(), options, progress);
      progress.pause();
      advice.print(out);
      if (out.checkError()) {
        throw new IOException("The advice could not be written");
      }
      if (apply) {
        advice.apply(connection, progress);
      }
    }
    return CommandLine.ExitCode.OK;
  }
}
