package dev.tacitdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.cli.console.Printable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.MaxValuesExceededException;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Exits with 0 on success, 1 on a failure and 2 on wrong usage. */
@Command(
    name = "tacit",
    description = "A SQL database for data on a server that its owner does not trust.",
    subcommands = {
      ServeCommand.class,
      StatusCommand.class,
      ClusterCommand.class,
      ShellCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      AdviseCommand.class,
      SignCommand.class,
      AttestCommand.class,
      RotateKeyCommand.class,
      SealKeyCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      VerifyCommand.class,
      DemoCommand.class
    },
    versionProvider = Version.class,
    footerHeading = "%nIn a checkout:%n",
    footer = {
      "  build    Build whatever is out of date.",
      "  test     Install what is missing and run every test. Options go to Maven.",
      "  bench    Run the benchmarks. Options go to JMH.",
      "  release  Build the archive and a Maven repository."
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  public static void main(String[] arguments) {
    System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
  }

  /** Gives the exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    // Java puts this character for bytes that it cannot read, and a statement would store it.
    if (Arrays.stream(arguments).anyMatch(argument -> argument.contains("\uFFFD"))) {
      err.println("tacit: An argument is not in the locale's encoding. Set LC_ALL=C.UTF-8");
      return CommandLine.ExitCode.USAGE;
    }
    return new CommandLine(new Main())
        .setOut(out)
        .setErr(err)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Main::reportUsage)
        .setExecutionExceptionHandler(Main::report)
        .execute(arguments);
  }

  /** Not System.out, which would hide a failed write. */
  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }

  /** Picocli would repeat a stray argument, which may be a passphrase or a URL that holds one. */
  private static int reportUsage(ParameterException failure, String[] arguments) {
    CommandLine command = failure.getCommandLine();
    String problem = failure.getMessage();
    if (failure instanceof UnmatchedArgumentException unmatched) {
      String first = unmatched.getUnmatched().get(0).split("=", 2)[0];
      problem =
          first.matches("--[a-z-]+") ? "Unknown option: " + first : "An argument is not expected";
    } else if (failure instanceof MaxValuesExceededException) {
      problem = "An option was given a value that it does not take";
    }
    command.getErr().println(problem);
    command.usage(command.getErr());
    return CommandLine.ExitCode.USAGE;
  }

  /** A failure that the user can act on needs no stack trace. */
  private static int report(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof IOException || failure instanceof SQLException)) {
      throw failure;
    }
    command.getErr().println("tacit: " + Printable.failure(failure));
    return CommandLine.ExitCode.SOFTWARE;
  }
}
