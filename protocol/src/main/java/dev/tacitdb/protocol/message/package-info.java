/** What the driver and the engine exchange inside TLS, as {@code docs/reference/protocol.md} defines it. */
@NullMarked
package dev.tacitdb.protocol.message;

import org.jspecify.annotations.NullMarked;
