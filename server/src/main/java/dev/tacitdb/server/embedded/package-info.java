/** Serves connections from inside the application's process. */
@NullMarked
package dev.tacitdb.server.embedded;

import org.jspecify.annotations.NullMarked;
