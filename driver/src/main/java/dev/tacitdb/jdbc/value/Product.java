package dev.tacitdb.jdbc.value;

import dev.tacitdb.planner.syntax.Names;

/** What Tacit calls itself. */
public final class Product {
  public static final String NAME = "Tacit";
  public static final int MAJOR_VERSION = 0;
  public static final int MINOR_VERSION = 1;
  public static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION + ".0";

  /** The one schema that there is. */
  public static final String SCHEMA = Names.SCHEMA;

  private Product() {}
}
