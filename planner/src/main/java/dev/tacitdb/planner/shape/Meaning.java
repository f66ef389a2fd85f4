package dev.tacitdb.planner.shape;

import dev.tacitdb.protocol.SqlType;

/** What an {@link Opaque} operator does. Each prints differently from every other. */
public interface Meaning {
  /** No operands: a secret, by its position in {@link Shape#secrets}. */
  record Slot(int index, boolean nullable) implements Meaning {}

  /** An operator or function under its lower-case name, which is Calcite's where it has one. */
  record Function(String name) implements Meaning {
    /** Written out, since a record's own takes a new JVM long to link. */
    @Override
    public String toString() {
      return "Function[" + name + "]";
    }
  }

  record Cast(SqlType type) implements Meaning {}

  /** The places are public, because they are the scale of the result's type. */
  record Round(String function, int places) implements Meaning {}

  /**
   * nextval, currval or setval. The sequence is no operand, but part of the shape.
   *
   * @param name of the sequence, or of the table whose column owns it
   * @param column that column, or empty
   * @param call tells the calls of one statement apart
   */
  record Sequence(String function, String name, String column, int call) implements Meaning {
    /** With the name's length, so that no name can pass for anything else. */
    @Override
    public String toString() {
      return "Sequence[%s %d %d:%s%s]".formatted(function, call, name.length(), name, column);
    }
  }

  /** Its first operand is a subquery. In the algebra, the outer values that it uses follow. */
  record Subquery() implements Meaning {}

  /** No operands: inside a subquery, a value of the row that it is evaluated for. */
  record Outer(int number) implements Meaning {}
}
