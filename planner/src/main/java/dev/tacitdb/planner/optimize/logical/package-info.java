/** The driver's rewrites, which depend on a statement's shape and the catalog alone. */
@NullMarked
package dev.tacitdb.planner.optimize.logical;

import org.jspecify.annotations.NullMarked;
