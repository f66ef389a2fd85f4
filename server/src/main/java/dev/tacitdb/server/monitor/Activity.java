package dev.tacitdb.server.monitor;

import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;

/** Running totals of what a server has done. Safe from any thread. */
public final class Activity {
  /** Each is a counter of Prometheus's, by its name in lower case. */
  public enum Total {
    SESSIONS("Connections that have reached the engine"),
    REFUSED_CONNECTIONS("Connections past --max-connections"),
    RECEIVED_BYTES("TLS records for the engine"),
    SENT_BYTES("TLS records from the engine"),
    ENGINE_CALLS("Frames that the engine was given; a small statement is one"),
    ENGINE_SECONDS("Time in those calls, waits for locks and for the client included"),
    PLAN_SEARCHES("Requests for a plan"),
    PLAN_SEARCH_SECONDS("Time spent on those"),
    CANCELS("Requests to cancel a statement"),
    FILE_READ_BYTES("Read from the database's files and from spill files"),
    FILE_WRITTEN_BYTES("Written to the database's files"),
    SPILL_WRITTEN_BYTES("Written because the memory budget was full"),
    SYNCS("Waits for the disk; commits may share one"),
    SYNC_SECONDS("Time in those waits"),
    FILE_ERRORS("File calls that failed, as on a full disk");

    private final String help;

    Total(String help) {
      this.help = help;
    }

    String help() {
      return help;
    }
  }

  private final LongAdder[] totals = new LongAdder[Total.values().length];

  public Activity() {
    Arrays.setAll(totals, total -> new LongAdder());
  }

  public void add(Total total, long amount) {
    of(total).add(amount);
  }

  /** Counts one event, and the time since it started, which is from {@link System#nanoTime}. */
  public void addTimed(Total events, Total seconds, long startNanos) {
    add(events, 1);
    add(seconds, System.nanoTime() - startNanos);
  }

  /** A time is in nanoseconds. */
  public long get(Total total) {
    return of(total).sum();
  }

  @SuppressWarnings("EnumOrdinal")
  private LongAdder of(Total total) {
    return totals[total.ordinal()];
  }
}
