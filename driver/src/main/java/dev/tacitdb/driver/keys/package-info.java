/** The files that the owner keeps on the trusted side. */
@NullMarked
package dev.tacitdb.driver.keys;

import org.jspecify.annotations.NullMarked;
