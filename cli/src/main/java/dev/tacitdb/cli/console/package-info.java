/** What the commands show on a terminal. */
@NullMarked
package dev.tacitdb.cli.console;

import org.jspecify.annotations.NullMarked;
