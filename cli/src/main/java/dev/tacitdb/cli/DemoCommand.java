package dev.tacitdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.cli.demo.Demo;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Query a small hospital database, and show what its host sees.")
final class DemoCommand implements Callable<Integer> {
  @Override
  public Integer call() throws IOException, SQLException {
    Demo.run(new PrintWriter(System.out, true, UTF_8));
    return CommandLine.ExitCode.OK;
  }
}
