package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.shape.Labels;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Properties;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Resolves the queries of one statement. */
public final class Algebra {
  private final CalciteCatalogReader catalog;
  private final RelOptCluster cluster;
  private final Terms terms;

  /** Validation changes a tree, and so can be done only once. These still have their subqueries. */
  private final IdentityHashMap<SqlNode, Query> converted = new IdentityHashMap<>();

  /** A query as untyped algebra without subqueries. */
  public record Query(RelNode rel, List<Output> outputs) {}

  /** A result column, with its table and name there if it is stored. */
  public record Output(String label, @Nullable String table, @Nullable String column) {}

  public Algebra(Catalog tables, Shape shape) {
    var types = new RowTypes();

    catalog =
        new CalciteCatalogReader(
            SourceTable.schemas(tables, shape),
            List.of(Names.SCHEMA),
            types,
            new CalciteConnectionConfigImpl(new Properties()));
    cluster =
        RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
    // By default Calcite compiles its metadata handlers with Janino, which the driver leaves out.
    var handlers = new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);
    cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(handlers));
    terms = new Terms(cluster.getRexBuilder());
  }

  /** The flag gives each outer row a result of its own from a subquery, which is slower. */
  public Query resolve(SqlNode tree, boolean rowByRow) {
    Query query = converted.computeIfAbsent(tree, this::convert);
    return new Query(new Subqueries(terms, rowByRow).remove(query.rel()), query.outputs());
  }

  private Query convert(SqlNode tree) {
    var validator = new Validator(catalog);
    SqlNode query = validator.validate(tree);
    List<String> names = validator.getValidatedNodeType(query).getFieldNames();
    List<Output> outputs = outputs(names, validator.getFieldOrigins(query));
    RelNode rel =
        new Converter(validator, catalog, cluster, terms)
            .convertQuery(query, false, true)
            .project();
    return new Query(rel, outputs);
  }

  /** An origin is a schema, a table and a column. */
  private static List<Output> outputs(List<String> names, List<@Nullable List<String>> origins) {
    List<Output> outputs = new ArrayList<>();
    for (String name : names) {
      String label = Labels.plain(name);
      List<String> origin = origins.get(outputs.size());
      outputs.add(
          origin != null && origin.size() == 3 && origin.get(0).equals(Names.SCHEMA)
              ? new Output(label, origin.get(1), origin.get(2))
              : new Output(label, null, null));
    }
    return outputs;
  }
}
