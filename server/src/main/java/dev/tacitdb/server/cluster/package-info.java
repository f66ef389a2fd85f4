/** What a server needs of a cluster. The {@code spark} module provides it. */
@NullMarked
package dev.tacitdb.server.cluster;

import org.jspecify.annotations.NullMarked;
