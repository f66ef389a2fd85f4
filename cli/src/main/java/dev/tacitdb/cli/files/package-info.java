/** Files that the commands read and write. */
@NullMarked
package dev.tacitdb.cli.files;

import org.jspecify.annotations.NullMarked;
