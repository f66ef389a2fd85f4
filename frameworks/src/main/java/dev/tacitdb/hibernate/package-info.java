/** The dialect for Hibernate 7. */
@NullMarked
package dev.tacitdb.hibernate;

import org.jspecify.annotations.NullMarked;
