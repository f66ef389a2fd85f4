/** The database plugin for Flyway. */
@NullMarked
package dev.tacitdb.flyway;

import org.jspecify.annotations.NullMarked;
