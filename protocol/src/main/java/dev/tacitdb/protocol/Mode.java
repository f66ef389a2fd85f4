package dev.tacitdb.protocol;

/**
 * What a connection lets the host learn of sizes.
 *
 * @param padded whether no size is revealed at all
 * @param maxResultRows the bound on a padded reply or write, or {@link #DEFAULT} for its slots
 * @param maxJoinRows the bound on a padded many-to-many join, or {@link #DEFAULT}
 */
public record Mode(boolean padded, long maxResultRows, long maxJoinRows) {
  public static final long DEFAULT = 0;
  public static final long MAX_BOUND = 1L << 28;
  public static final Mode OBLIVIOUS = new Mode(false, DEFAULT, DEFAULT);

  /** How many times its inputs' slots a join gets by default. */
  public static final int JOIN_GROWTH = 8;

  /** The slots of a padded result that comes from so many. */
  public double resultSlots(double slots) {
    return maxResultRows == DEFAULT ? slots : Math.min(slots, (double) maxResultRows);
  }

  /** The slots of a padded many-to-many join of inputs that have so many. */
  public double joinSlots(double left, double right) {
    double bound = maxJoinRows == DEFAULT ? JOIN_GROWTH * (left + right) : (double) maxJoinRows;
    return Math.min(bound, left * right);
  }
}
