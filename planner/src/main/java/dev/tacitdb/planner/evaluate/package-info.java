/** Expressions in the driver: a twin in Java for each operator, with the engine's meaning. */
@NullMarked
package dev.tacitdb.planner.evaluate;

import org.jspecify.annotations.NullMarked;
