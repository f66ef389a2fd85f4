/** The JDBC driver's entry point and connections. */
@NullMarked
package dev.tacitdb.jdbc;

import org.jspecify.annotations.NullMarked;
