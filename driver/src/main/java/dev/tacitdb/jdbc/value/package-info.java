/** How Tacit's types and values appear in JDBC. */
@NullMarked
package dev.tacitdb.jdbc.value;

import org.jspecify.annotations.NullMarked;
