package dev.tacitdb.protocol;

import java.util.List;
import java.util.Optional;

/**
 * The schema as one session sees it. It holds names, so it never goes to the server's JVM.
 *
 * @param version identifies the schema. It is compared for equality only
 */
public record Catalog(long version, List<Table> tables) {
  /** The longest name, in bytes of UTF-8. */
  public static final int MAX_NAME_BYTES = 63;

  /**
   * A stored table, kept in the order of its key.
   *
   * @param primaryKey column ordinals. If there are none, the key is a hidden BIGINT row id whose
   *     ordinal is {@code columns.size()}
   * @param slots the public bound on the table's rows
   */
  public record Table(
      int id, String name, List<Column> columns, List<Integer> primaryKey, long slots) {
    /** The ordinals of the key that identifies and orders rows, be it declared or hidden. */
    public List<Integer> storageKey() {
      return primaryKey.isEmpty() ? List.of(columns.size()) : primaryKey;
    }
  }

  /**
   * A declared column.
   *
   * @param words the 32-bit words that each stored value takes now. For text this grows
   */
  public record Column(String name, SqlType type, boolean nullable, int words) {}

  public Optional<Table> table(String name) {
    return tables.stream().filter(table -> table.name().equals(name)).findFirst();
  }

  public Table table(int id) {
    return tables.stream().filter(table -> table.id() == id).findFirst().orElseThrow();
  }
}
