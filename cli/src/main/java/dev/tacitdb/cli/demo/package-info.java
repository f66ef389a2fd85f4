/** A tour of what the application and the host each see. */
@NullMarked
package dev.tacitdb.cli.demo;

import org.jspecify.annotations.NullMarked;
