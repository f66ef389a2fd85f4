package dev.tacitdb.protocol;

/**
 * What the owner has chosen for a table. All of it is public.
 *
 * @param capacity the slots that the table always has, and so the most rows; or {@link
 *     #NO_CAPACITY}
 * @param requiresPadded whether only padded sessions may read or write it
 */
public record TableOptions(
    Catalog.Storage storage, long capacity, Protection protection, boolean requiresPadded) {
  public static final long NO_CAPACITY = 0;
  public static final long MAX_CAPACITY = 1L << 28;
  public static final TableOptions DEFAULT =
      new TableOptions(Catalog.Storage.AUTO, NO_CAPACITY, Protection.OBLIVIOUS, false);

  /** An encrypted table has opted out of obliviousness. */
  public enum Protection {
    OBLIVIOUS,
    ENCRYPTED
  }

  public boolean encrypted() {
    return protection == Protection.ENCRYPTED;
  }

  public TableOptions withStorage(Catalog.Storage chosen) {
    return new TableOptions(chosen, capacity, protection, requiresPadded);
  }

  public TableOptions withCapacity(long chosen) {
    return new TableOptions(storage, chosen, protection, requiresPadded);
  }

  public TableOptions withProtection(Protection chosen) {
    return new TableOptions(storage, capacity, chosen, requiresPadded);
  }

  public TableOptions withRequiresPadded(boolean chosen) {
    return new TableOptions(storage, capacity, protection, chosen);
  }
}
