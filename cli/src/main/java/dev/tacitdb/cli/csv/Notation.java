package dev.tacitdb.cli.csv;

import org.jspecify.annotations.Nullable;

/** One of two ways to write numbers or dates. Some values mean different things in the two. */
sealed interface Notation permits DecimalMark, DateOrder {
  /** The value as SQL writes it, or null if it is not written this way. */
  @Nullable String read(String text);

  /** What it reads, as in "is not a number like 1234.5". */
  String description();

  /** The option that chooses it. */
  String option();
}
