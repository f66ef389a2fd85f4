/** The public facts that the server plans from, and the choices that it answers with. */
@NullMarked
package dev.tacitdb.planner.optimize.problem;

import org.jspecify.annotations.NullMarked;
