package dev.tacitdb.hibernate;

import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.dialect.PostgreSQLDriverKind;
import org.hibernate.dialect.function.CommonFunctionFactory;
import org.hibernate.exception.spi.ViolatedConstraintNameExtractor;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.tool.schema.extract.internal.InformationExtractorJdbcDatabaseMetaDataImpl;
import org.hibernate.tool.schema.extract.spi.ExtractionContext;
import org.hibernate.tool.schema.extract.spi.InformationExtractor;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.jdbc.BlobJdbcType;
import org.hibernate.type.descriptor.jdbc.ClobJdbcType;
import org.hibernate.type.descriptor.jdbc.spi.JdbcTypeRegistry;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's dialect, less what Tacit lacks: arrays, large objects, MERGE and pg_catalog. */
public class TacitDialect extends PostgreSQLDialect {
  /** The last version for which Hibernate writes ON CONFLICT and never MERGE. */
  private static final DatabaseVersion LIKE_POSTGRESQL = DatabaseVersion.make(14);

  private static final Pattern CONSTRAINT =
      Pattern.compile("(?:against (?:foreign key )?|constraint: |[Cc]olumn )\"([^\"]+)\"");

  public TacitDialect() {
    super(LIKE_POSTGRESQL, PostgreSQLDriverKind.OTHER);
  }

  @Override
  protected String columnType(int sqlTypeCode) {
    return switch (sqlTypeCode) {
      case SqlTypes.BLOB -> "bytea";
      case SqlTypes.CLOB, SqlTypes.NCLOB -> "text";
      default -> super.columnType(sqlTypeCode);
    };
  }

  @Override
  public void contributeTypes(TypeContributions types, ServiceRegistry services) {
    super.contributeTypes(types, services);
    JdbcTypeRegistry registry = types.getTypeConfiguration().getJdbcTypeRegistry();
    registry.addDescriptor(SqlTypes.BLOB, BlobJdbcType.MATERIALIZED);
    registry.addDescriptor(SqlTypes.CLOB, ClobJdbcType.MATERIALIZED);
  }

  /** PostgreSQL's forms of these read a large object by its id. */
  @Override
  public void initializeFunctionRegistry(FunctionContributions functions) {
    super.initializeFunctionRegistry(functions);
    var standard = new CommonFunctionFactory(functions);
    standard.concat_pipeOperator();
    standard.length_characterLength();
    standard.octetLength();
    standard.bitLength();
  }

  @Override
  public boolean supportsStandardArrays() {
    return false;
  }

  @Override
  public boolean supportsArrayConstructor() {
    return false;
  }

  @Override
  public boolean supportsUserDefinedTypes() {
    return false;
  }

  @Override
  public boolean supportsRecursiveCycleClause() {
    return false;
  }

  @Override
  public boolean supportsRecursiveCycleUsingClause() {
    return false;
  }

  @Override
  public boolean supportsRecursiveSearchClause() {
    return false;
  }

  @Override
  public @Nullable String rowId(String name) {
    return null;
  }

  @Override
  public InformationExtractor getInformationExtractor(ExtractionContext context) {
    return new InformationExtractorJdbcDatabaseMetaDataImpl(context);
  }

  @Override
  public ViolatedConstraintNameExtractor getViolatedConstraintNameExtractor() {
    return TacitDialect::constraintName;
  }

  private static @Nullable String constraintName(SQLException failure) {
    Matcher name = CONSTRAINT.matcher(String.valueOf(failure.getMessage()));
    return name.find() ? name.group(1) : null;
  }
}
