/** Plans, which hold neither names nor constants. */
@NullMarked
package dev.tacitdb.protocol.plan;

import org.jspecify.annotations.NullMarked;
