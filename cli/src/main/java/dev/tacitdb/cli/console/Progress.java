package dev.tacitdb.cli.console;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/**
 * Says how far long work has come, and stays silent about short work. On a terminal it rewrites one
 * line, and to a log it adds a line now and then.
 */
public final class Progress implements AutoCloseable {
  private static final Duration ON_TERMINAL = Duration.ofSeconds(1);
  private static final Duration IN_LOG = Duration.ofSeconds(10);
  private static final String ERASE_LINE = "\r\u001B[K";

  private final Timer timer = new Timer("progress", true);
  private final PrintWriter err;
  private final boolean terminal;
  private String stage = "";
  private String unit = "";
  private long total;
  private volatile long done;
  private boolean showing;

  public Progress(PrintWriter err) {
    this(err, isTerminal(), isTerminal() ? ON_TERMINAL : IN_LOG);
  }

  Progress(PrintWriter err, boolean terminal, Duration period) {
    this.err = err;
    this.terminal = terminal;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            show();
          }
        },
        period.toMillis(),
        period.toMillis());
  }

  /** Whether both standard input and standard output are a terminal. */
  @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without one.
  public static boolean isTerminal() {
    return System.console() != null;
  }

  /** The total is 0 if it is not known. */
  public synchronized void begin(String stage, String unit, long total) {
    this.stage = stage;
    this.unit = unit;
    this.total = total;
    done = 0;
  }

  public void reach(long done) {
    this.done = done;
  }

  /** Clears the line for other output, and says no more until the work moves on. */
  public synchronized void pause() {
    done = 0;
    if (showing) {
      err.print(ERASE_LINE);
      err.flush();
      showing = false;
    }
  }

  public synchronized void note(String message) {
    pause();
    err.println(Printable.of(message));
  }

  @Override
  public void close() {
    timer.cancel();
    pause();
  }

  private synchronized void show() {
    if (done == 0) {
      return;
    }
    String line =
        stage
            + ": "
            + Printable.count(done, unit)
            + (total > 0 ? " (" + 100 * done / total + "%)" : "");
    err.print(terminal ? ERASE_LINE + line : line + System.lineSeparator());
    err.flush();
    showing = terminal;
  }
}
