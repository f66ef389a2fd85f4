/** Statements, their parameters and their batches. */
@NullMarked
package dev.tacitdb.jdbc.statement;

import org.jspecify.annotations.NullMarked;
