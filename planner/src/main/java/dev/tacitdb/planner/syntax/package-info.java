/** PostgreSQL's syntax, parsed by Calcite's grammar. */
@NullMarked
package dev.tacitdb.planner.syntax;

import org.jspecify.annotations.NullMarked;
