/** Measures the engine, and fits the constants of the cost model. */
@NullMarked
package dev.tacitdb.benchmarks.calibration;

import org.jspecify.annotations.NullMarked;
