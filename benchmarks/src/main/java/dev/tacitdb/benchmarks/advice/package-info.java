/** The designer's advice beside the default layout and a greedy choice. */
@NullMarked
package dev.tacitdb.benchmarks.advice;

import org.jspecify.annotations.NullMarked;
