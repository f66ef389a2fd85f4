/** What a connection does, without JDBC's interfaces: login, statements and transactions. */
@NullMarked
package dev.tacitdb.driver.session;

import org.jspecify.annotations.NullMarked;
