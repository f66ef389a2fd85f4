/** What each choice of leakage costs in time. */
@NullMarked
package dev.tacitdb.benchmarks.modes;

import org.jspecify.annotations.NullMarked;
