/** What the driver and the server's JVM exchange. The host can read and forge all of it. */
@NullMarked
package dev.tacitdb.protocol.frame;

import org.jspecify.annotations.NullMarked;
