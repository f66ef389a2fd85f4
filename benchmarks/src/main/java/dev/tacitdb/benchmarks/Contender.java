package dev.tacitdb.benchmarks;

import java.sql.Connection;

/** A database under test, by the name that tables and charts give it. */
public record Contender(String name, Product product, Connection connection) {
  public boolean isTacit() {
    return product == Product.TACIT;
  }
}
