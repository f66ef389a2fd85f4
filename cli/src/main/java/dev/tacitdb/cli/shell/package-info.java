/** Runs statements from a prompt or a script. */
@NullMarked
package dev.tacitdb.cli.shell;

import org.jspecify.annotations.NullMarked;
