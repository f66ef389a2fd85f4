/** The engine's kernels and its ORAM, with no database around them. */
@NullMarked
package dev.tacitdb.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
