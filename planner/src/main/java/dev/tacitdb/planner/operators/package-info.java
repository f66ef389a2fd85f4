/** The operators that are {@linkplain dev.tacitdb.protocol.plan.Sweep sweeps}, one to a file. */
@NullMarked
package dev.tacitdb.planner.operators;

import org.jspecify.annotations.NullMarked;
