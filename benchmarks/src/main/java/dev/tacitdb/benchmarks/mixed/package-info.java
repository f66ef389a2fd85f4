/** Joins of an oblivious table with encrypted ones. */
@NullMarked
package dev.tacitdb.benchmarks.mixed;

import org.jspecify.annotations.NullMarked;
