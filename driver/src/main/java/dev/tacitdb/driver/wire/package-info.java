/** The channel into the engine: frames, TLS and one exchange at a time. */
@NullMarked
package dev.tacitdb.driver.wire;

import org.jspecify.annotations.NullMarked;
