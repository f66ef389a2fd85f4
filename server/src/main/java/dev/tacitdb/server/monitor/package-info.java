/** What an operator sees of a server: its log, counts and metrics. All are facts of the host's. */
@NullMarked
package dev.tacitdb.server.monitor;

import org.jspecify.annotations.NullMarked;
