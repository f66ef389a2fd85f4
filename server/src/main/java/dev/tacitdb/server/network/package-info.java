/** Serves connections over TCP. */
@NullMarked
package dev.tacitdb.server.network;

import org.jspecify.annotations.NullMarked;
