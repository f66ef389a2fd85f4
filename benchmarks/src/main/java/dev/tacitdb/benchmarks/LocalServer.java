package dev.tacitdb.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code tacit serve} on loopback, with its data and its owner's files in one folder. */
public final class LocalServer implements AutoCloseable {
  /** That of {@code tacit serve}. */
  public static final String DEFAULT_BUDGET = "2g";

  private static final Pattern BUDGET = Pattern.compile("--enclave-memory[= ](\\d+)([mgMG])");
  private static final Pattern LISTENING = Pattern.compile("Listening on \\S+ port (\\d+)");

  /** More than a narrow row takes in an index and its table together. */
  private static final long RESIDENT_BYTES_PER_ROW = 600;

  private static final long BASE_MEBIBYTES = 1024;

  private final Process process;
  private final String url;
  private final Path data;
  private final List<String> command;

  /** The memory is the engine's budget, as {@code --enclave-memory} takes it. */
  public LocalServer(Path home, String memory) throws IOException {
    this(home, memory, List.of());
  }

  /** The flags are those of {@code tacit serve}, and may name another budget. */
  public LocalServer(Path home, String memory, List<String> flags) throws IOException {
    data = Files.createDirectories(home).resolve("data");
    command = new ArrayList<>(List.of(Jvm.TACIT, "serve", "--port=0", "--data=" + data));
    command.addAll(flags);
    if (!BUDGET.matcher(String.join(" ", flags)).find()) {
      command.add("--enclave-memory=" + memory);
    }
    process = Jvm.start(flags.stream().anyMatch(flag -> flag.startsWith("--spark")), command);
    url =
        "jdbc:tacit://127.0.0.1:%s?attestation=insecure&create=true&keyFile=%s&trustFile=%s"
            .formatted(
                Jvm.await(process, LISTENING),
                encode(home.resolve("key")),
                encode(home.resolve("trust")));
  }

  /** Enough memory that an indexed table of so many rows does not spill. */
  public static String residentBudget(int rows) {
    return BASE_MEBIBYTES + ((RESIDENT_BYTES_PER_ROW * rows) >> 20) + "m";
  }

  public String url() {
    return url;
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  long budgetBytes() {
    var size = BUDGET.matcher(String.join(" ", command)).results().findFirst().orElseThrow();
    return Long.parseLong(size.group(1)) << (size.group(2).equalsIgnoreCase("g") ? 30 : 20);
  }

  public long storedBytes() throws IOException {
    return Folders.bytes(data);
  }

  public long residentBytes() throws IOException {
    return statusBytes("VmRSS");
  }

  public long peakResidentBytes() throws IOException {
    return statusBytes("VmHWM");
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  private long statusBytes(String field) throws IOException {
    String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
    Matcher kibibytes = Pattern.compile(field + ":\\s*(\\d+) kB").matcher(status);
    if (!kibibytes.find()) {
      throw new IOException("The system does not report the server's " + field);
    }
    return Long.parseLong(kibibytes.group(1)) << 10;
  }

  private static String encode(Path file) {
    return URLEncoder.encode(file.toString(), UTF_8);
  }
}
