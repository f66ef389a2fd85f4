/** What tools ask about the product and the schema. */
@NullMarked
package dev.tacitdb.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
