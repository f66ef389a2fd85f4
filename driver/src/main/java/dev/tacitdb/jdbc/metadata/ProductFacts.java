package dev.tacitdb.jdbc.metadata;

import dev.tacitdb.jdbc.escape.EscapeFunctions;
import dev.tacitdb.jdbc.value.Product;
import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.protocol.Catalog;

/** The product's names, terms and limits. To JDBC, a limit of 0 is none or unknown. */
abstract class ProductFacts extends JdbcCapabilities {
  @Override
  public String getDatabaseProductName() {
    return Product.NAME;
  }

  @Override
  public String getDriverName() {
    return Product.NAME + " JDBC Driver";
  }

  @Override
  public String getDatabaseProductVersion() {
    return Product.VERSION;
  }

  @Override
  public String getDriverVersion() {
    return Product.VERSION;
  }

  @Override
  public int getDatabaseMajorVersion() {
    return Product.MAJOR_VERSION;
  }

  @Override
  public int getDriverMajorVersion() {
    return Product.MAJOR_VERSION;
  }

  @Override
  public int getDatabaseMinorVersion() {
    return Product.MINOR_VERSION;
  }

  @Override
  public int getDriverMinorVersion() {
    return Product.MINOR_VERSION;
  }

  @Override
  public int getJDBCMajorVersion() {
    return 4;
  }

  @Override
  public int getJDBCMinorVersion() {
    return 3;
  }

  @Override
  public String getIdentifierQuoteString() {
    return "\"";
  }

  @Override
  public String getSearchStringEscape() {
    return "\\";
  }

  @Override
  public String getSQLKeywords() {
    return "analyze,comment,conflict,explain,ilike,index,limit,offset,reindex,rename,returning,serial,show,vacuum";
  }

  @Override
  public String getNumericFunctions() {
    return EscapeFunctions.numeric();
  }

  @Override
  public String getStringFunctions() {
    return EscapeFunctions.string();
  }

  @Override
  public String getSystemFunctions() {
    return EscapeFunctions.system();
  }

  @Override
  public String getTimeDateFunctions() {
    return EscapeFunctions.timeDate();
  }

  @Override
  public String getExtraNameCharacters() {
    return "";
  }

  @Override
  public String getSchemaTerm() {
    return "schema";
  }

  @Override
  public String getProcedureTerm() {
    return "function";
  }

  @Override
  public String getCatalogTerm() {
    return "database";
  }

  @Override
  public String getCatalogSeparator() {
    return ".";
  }

  @Override
  public boolean isCatalogAtStart() {
    return true;
  }

  @Override
  public boolean doesMaxRowSizeIncludeBlobs() {
    return false;
  }

  @Override
  public int getMaxColumnNameLength() {
    return Catalog.MAX_NAME_BYTES;
  }

  @Override
  public int getMaxTableNameLength() {
    return Catalog.MAX_NAME_BYTES;
  }

  @Override
  public int getMaxSchemaNameLength() {
    return Catalog.MAX_NAME_BYTES;
  }

  @Override
  public int getMaxBinaryLiteralLength() {
    return 0;
  }

  @Override
  public int getMaxCharLiteralLength() {
    return 0;
  }

  @Override
  public int getMaxColumnsInGroupBy() {
    return 0;
  }

  @Override
  public int getMaxColumnsInIndex() {
    return Limits.KEY_COLUMNS;
  }

  @Override
  public int getMaxColumnsInOrderBy() {
    return 0;
  }

  @Override
  public int getMaxColumnsInSelect() {
    return Limits.COLUMNS;
  }

  @Override
  public int getMaxColumnsInTable() {
    return Limits.COLUMNS;
  }

  @Override
  public int getMaxConnections() {
    return 0;
  }

  @Override
  public int getMaxCursorNameLength() {
    return 0;
  }

  @Override
  public int getMaxIndexLength() {
    return 0;
  }

  @Override
  public int getMaxProcedureNameLength() {
    return 0;
  }

  @Override
  public int getMaxCatalogNameLength() {
    return 0;
  }

  @Override
  public int getMaxRowSize() {
    return 0;
  }

  @Override
  public int getMaxStatementLength() {
    return Limits.STATEMENT_CHARS;
  }

  @Override
  public int getMaxStatements() {
    return 0;
  }

  @Override
  public int getMaxTablesInSelect() {
    return Limits.RELATIONS;
  }

  @Override
  public int getMaxUserNameLength() {
    return Catalog.MAX_NAME_BYTES;
  }
}
