package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.split.DriverBounds;
import dev.tacitdb.planner.split.ReturnTrip;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plane.EncodedRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pads the rows that go back to the engine, so that they show no more than EXPLAIN says. */
public record Batch(ReturnTrip trip, DriverBounds bounds, Mode mode, long maxClientRows) {
  private static final int LEAST_ROUNDED = 64;

  /** Padding to this many costs little. */
  private static final int CHEAP_SLOTS = 4096;

  /** Whether its size is the rounded number of its rows, and not a public bound. */
  public boolean showsRows() {
    // An insert's dummies keep their slots in the table.
    int cheap = trip.plan().sink() instanceof Plan.Insert ? LEAST_ROUNDED : CHEAP_SLOTS;
    return !mode.padded() && trip.writes() && !bounds.keepsRows() && bounds.ofResult() > cheap;
  }

  /** Its slots, or if it shows its rows the most that it can have. One can carry a failure. */
  public int bound() {
    double most =
        Math.min(bounds.ofResult(), (double) rounded(Math.min(maxClientRows, Mode.MAX_BOUND)));
    boolean lacksBound =
        mode.padded()
            ? mode.maxResultRows() == Mode.DEFAULT
            : !trip.writes() && Double.isInfinite(bounds.ofResult());
    if (lacksBound) {
      most = Math.min(most, Math.max(CHEAP_SLOTS, Mode.JOIN_GROWTH * bounds.ofInputs()));
    }
    return (int) Math.max(1, mode.padded() ? mode.resultSlots(most) : most);
  }

  /** One that looks as if it had no rows, and on which the engine fails. */
  public Rows failing(Catalog catalog) {
    return padded(List.of(), slots(0), null, catalog);
  }

  private int slots(int rows) {
    return showsRows() ? (int) Math.min(bound(), rounded(rows)) : bound();
  }

  /** The catalog has the columns' present widths. */
  public Rows of(List<List<@Nullable Object>> rows, Catalog catalog) throws SQLException {
    int slots = slots(rows.size());
    if (rows.size() > slots) {
      String advice =
          mode.padded() ? "Raise maxResultRows in the URL" : "Give the query a LIMIT of its size";
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.exception(
          "The driver's part gives more than the %d rows that it may send to the engine. %s"
              .formatted(slots, advice));
    }
    Rows batch = padded(rows, slots, false, catalog);
    var widths = EncodedRows.of(batch).layout().columns();
    if (mode.padded()
        && !widths.equals(
            EncodedRows.of(padded(List.of(), 1, false, catalog)).layout().columns())) {
      throw Fault.TEXT_GROWTH
          .state()
          .exception(
              Fault.TEXT_GROWTH.message()
                  + ". To widen it first, assign it a constant of the length that you need");
    }
    return batch;
  }

  /** A dummy has the mark where a real row has TRUE. */
  private Rows padded(
      List<List<@Nullable Object>> rows, int slots, @Nullable Boolean mark, Catalog catalog) {
    List<Rows.Column> columns = new ArrayList<>();
    for (SqlType type : trip.types()) {
      int column = columns.size();
      List<@Nullable Object> values = new ArrayList<>(slots);
      rows.forEach(row -> values.add(row.get(column)));
      values.addAll(Collections.nCopies(slots - rows.size(), null));
      int words = type.words() == 0 ? trip.words(column, catalog) : 0;
      columns.add(
          new Rows.Column(
              type,
              true,
              values,
              type.precision() == 0 ? words : Math.min(words, type.precision())));
    }
    List<@Nullable Object> real = new ArrayList<>(Collections.nCopies(rows.size(), true));
    real.addAll(Collections.nCopies(slots - rows.size(), mark));
    columns.add(new Rows.Column(SqlType.BOOLEAN, true, real));
    return new Rows(slots, columns);
  }

  /** As the engine rounds a size that it reveals: to 64 at least, then by Padmé. */
  private static long rounded(long size) {
    long least = Math.max(size, LEAST_ROUNDED);
    int exponent = Long.SIZE - 1 - Long.numberOfLeadingZeros(least);
    int keptBits = Integer.SIZE - Integer.numberOfLeadingZeros(exponent);
    long dropped = (1L << (exponent - keptBits)) - 1;
    return (least + dropped) & ~dropped;
  }
}
