package dev.tacitdb.cli;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.cli.console.TableName;
import dev.tacitdb.cli.csv.ImportOptions;
import dev.tacitdb.cli.csv.Importer;
import dev.tacitdb.cli.files.Draft;
import dev.tacitdb.cli.files.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = "Load a CSV file into a table: all of its rows, or none.",
    footer = "%nAn empty field is NULL, and \"\" is empty text.",
    sortOptions = false,
    abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ImportCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin DatabaseUrl database;

  @Parameters(index = "1", paramLabel = "TABLE", description = "The table to add the rows to.")
  String table;

  @Parameters(index = "2", paramLabel = "FILE", description = "A dash is standard input.")
  Path file;

  @Mixin ImportOptions options;

  @Override
  public Integer call() throws IOException, SQLException {
    if (!TextFile.isStandard(file) && Files.isRegularFile(file)) {
      load(file);
      return CommandLine.ExitCode.OK;
    }
    // A pipe can be read only once.
    try (InputStream pipe = TextFile.bytes(file);
        Draft copy = Draft.temporary()) {
      Files.copy(pipe, copy.work());
      load(copy.work());
    }
    return CommandLine.ExitCode.OK;
  }

  private void load(Path source) throws IOException, SQLException {
    boolean padded = database.parse().mode().padded();
    try (Connection connection = database.connect();
        var progress = new Progress(spec.commandLine().getErr())) {
      new Importer(connection, padded, options, spec.commandLine().getOut(), progress)
          .run(source, TableName.of(table));
    }
  }
}
