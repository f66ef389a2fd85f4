package dev.tacitdb.protocol;

import java.util.Optional;

/**
 * One of EncDBDB's nine dictionaries, for a column of an encrypted table. It is public.
 *
 * @param kind 1 for ED1, and so on
 * @param largestBucket the most rows that share an entry if frequencies are smoothed, and else 0
 */
public record Encoding(int kind, int largestBucket) {
  public static final int KINDS = 9;
  public static final int DEFAULT_BUCKET = 10;
  public static final int MAX_BUCKET = 1 << 29;

  private static final int ORDERS = 3;

  /** Of the entries. Each hides more than the one before. */
  public enum Order {
    SORTED,
    ROTATED,
    UNSORTED
  }

  /** Each hides more than the one before. */
  public enum Frequency {
    REVEALED,
    SMOOTHED,
    HIDDEN
  }

  /** With the default bucket, if it has any. */
  public static Encoding of(int kind) {
    boolean smoothed = new Encoding(kind, 0).frequency() == Frequency.SMOOTHED;
    return new Encoding(kind, smoothed ? DEFAULT_BUCKET : 0);
  }

  /** By a name such as ED5, in either case. */
  public static Optional<Encoding> named(String name) {
    return name.matches("(?i)ed[1-9]")
        ? Optional.of(of(Integer.parseInt(name.substring(2))))
        : Optional.empty();
  }

  public Order order() {
    return Order.values()[(kind - 1) % ORDERS];
  }

  public Frequency frequency() {
    return Frequency.values()[(kind - 1) / ORDERS];
  }

  public boolean hidesAnything() {
    return kind > 1;
  }

  /** Whether it shows nothing that the other hides. */
  public boolean hidesAllOf(Encoding other) {
    int byFrequency = frequency().compareTo(other.frequency());
    return order().compareTo(other.order()) >= 0
        && (byFrequency > 0 || (byFrequency == 0 && largestBucket <= other.largestBucket));
  }

  /** About how many its dictionary has, for so many rows that have so many different values. */
  public double entries(double rows, double values) {
    return switch (frequency()) {
      case REVEALED -> values;
      case SMOOTHED -> Math.min(rows, values + 2 * (rows - values) / (1 + largestBucket));
      case HIDDEN -> rows;
    };
  }

  /** What the host learns of rows whose entries it sees. */
  public String shows() {
    String ofOrder =
        switch (order()) {
          case SORTED -> "the order of their values";
          case ROTATED -> "the order of their values, but not where it starts";
          case UNSORTED -> "nothing of their order";
        };
    return ofOrder
        + switch (frequency()) {
          case REVEALED -> ", and which are equal";
          case SMOOTHED -> ", and which share a bucket of at most " + largestBucket + " equal ones";
          case HIDDEN -> ", and nothing of which are equal";
        };
  }

  /** As SQL spells it. */
  @Override
  public String toString() {
    return "ED" + kind + (largestBucket == 0 ? "" : "(" + largestBucket + ")");
  }
}
