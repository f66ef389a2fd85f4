/** The designer, after Monomi's: it picks a physical layout for a workload. */
@NullMarked
package dev.tacitdb.cli.advise;

import org.jspecify.annotations.NullMarked;
