/** JDBC's escapes in braces, as PostgreSQL's SQL. */
@NullMarked
package dev.tacitdb.jdbc.escape;

import org.jspecify.annotations.NullMarked;
