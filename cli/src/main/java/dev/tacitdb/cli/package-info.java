/** The {@code tacit} command. */
@NullMarked
package dev.tacitdb.cli;

import org.jspecify.annotations.NullMarked;
