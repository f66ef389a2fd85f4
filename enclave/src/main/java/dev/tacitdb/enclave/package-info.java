/** The engine, as the untrusted JVM that hosts it sees it. */
@NullMarked
package dev.tacitdb.enclave;

import org.jspecify.annotations.NullMarked;
