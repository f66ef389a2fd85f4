/** Connection URLs and their properties. */
@NullMarked
package dev.tacitdb.driver.url;

import org.jspecify.annotations.NullMarked;
