/** Where the engine's sealed files are kept. */
@NullMarked
package dev.tacitdb.server.files;

import org.jspecify.annotations.NullMarked;
