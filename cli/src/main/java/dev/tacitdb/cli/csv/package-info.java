/** Import and export of CSV files. */
@NullMarked
package dev.tacitdb.cli.csv;

import org.jspecify.annotations.NullMarked;
