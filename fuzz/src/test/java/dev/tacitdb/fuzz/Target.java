package dev.tacitdb.fuzz;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** A parser under test. One that is not public has its target in its own package. */
public interface Target {
  /** Inputs that it accepts. */
  List<byte[]> seeds() throws IOException, SQLException;

  /** Refuses the input with a checked exception, or else asserts what must hold of the result. */
  void read(byte[] input) throws IOException, SQLException;

  /** What one input may allocate, garbage included. The default has room for the largest frame. */
  default long maxAllocatedBytes() {
    return 64 << 20;
  }

  /** A user's input must never give XX000. A peer may claim any state. */
  default boolean allowsInternalError() {
    return false;
  }
}
