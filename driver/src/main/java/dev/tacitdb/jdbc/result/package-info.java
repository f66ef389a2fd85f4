/** Result sets: forward-only, read-only, and held whole by the driver. */
@NullMarked
package dev.tacitdb.jdbc.result;

import org.jspecify.annotations.NullMarked;
