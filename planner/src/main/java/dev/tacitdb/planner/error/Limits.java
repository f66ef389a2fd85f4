package dev.tacitdb.planner.error;

import dev.tacitdb.protocol.SqlState;

/** The limits on a statement. docs/reference/limits.md lists them. */
public final class Limits {
  public static final int STATEMENT_CHARS = 16 << 20;

  /** Before any VALUES. So many would pass {@link #EXPRESSION_NODES}, after filling the heap. */
  public static final int STATEMENT_TOKENS = 500_000;

  public static final int PARENTHESIS_DEPTH = 100;

  /** Tokens between two commas. Calcite's time to parse a chain of operators is quadratic. */
  public static final int CHAIN_TOKENS = 20_000;

  /** Operators and operands in a statement or in one expanded expression, plain VALUES aside. */
  public static final int EXPRESSION_NODES = 100_000;

  /** The engine's limit, less room for the conditions that the optimizer combines. */
  public static final int EXPRESSION_DEPTH = 240;

  /** Tables and SELECTs, with a WITH query counted at each use. */
  public static final int RELATIONS = 2_000;

  public static final int COLUMNS = 1600;

  /** Of a table's indexes, its checks and its foreign keys, each. */
  public static final int RULES = 1600;

  /** In an index or a foreign key. */
  public static final int KEY_COLUMNS = 32;

  public static final int TEXT_BYTES = 64 << 10;

  private Limits() {}

  public static void checkColumns(int count) {
    if (count > COLUMNS) {
      throw new Refusal(
          SqlState.TOO_MANY_COLUMNS, "A query can have at most " + COLUMNS + " columns");
    }
  }
}
