/** Types, values and the catalog, as the driver and the engine both understand them. */
@NullMarked
package dev.tacitdb.protocol;

import org.jspecify.annotations.NullMarked;
