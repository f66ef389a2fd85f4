package dev.tacitdb.planner;

import dev.tacitdb.protocol.SqlType;
import java.util.List;

/**
 * What a statement takes and gives, as far as that is known without its arguments.
 *
 * @param parameters the type of each question mark; TEXT where its context gives none
 * @param columns empty unless it is a query
 */
public record Description(List<SqlType> parameters, List<Command.ResultColumn> columns) {}
