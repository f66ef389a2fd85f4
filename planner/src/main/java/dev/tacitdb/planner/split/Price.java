package dev.tacitdb.planner.split;

/** The time that some rows are expected to take until the driver has them, and their number. */
public record Price(double nanos, double rows) {
  /** A link of a gigabit a second. */
  private static final double BYTE_NANOS = 8;

  /** Round guesses: to make a row of objects, and to take it through one of the driver's steps. */
  private static final double DECODE_NANOS = 500;

  private static final double STEP_NANOS = 100;

  /** Enough to lose to any plan that is expected to finish. */
  private static final double REFUSAL_NANOS = 1e15;

  static final Price ONE_ROW = new Price(0, 1);

  /** The engine's time includes that of its reply. */
  public static Price ofFetch(double engineNanos, double slots, int planes, long maxClientRows) {
    double refusal = REFUSAL_NANOS * Math.max(0, 1 - (double) maxClientRows / slots);
    return new Price(engineNanos + transferNanos(slots, planes) + refusal, slots);
  }

  public static double transferNanos(double slots, int planes) {
    return slots * ((planes + 1) * Integer.BYTES * BYTE_NANOS + DECODE_NANOS);
  }

  Price through(double kept) {
    return new Price(nanos + rows * STEP_NANOS, rows * kept);
  }

  /** A join on keys is taken for a foreign key's. Any other tries every pair. */
  Price joined(Price other, boolean onKeys) {
    double tried = onKeys ? rows + other.rows : rows * other.rows;
    return new Price(nanos + other.nanos + tried * STEP_NANOS, Math.max(rows, other.rows));
  }
}
