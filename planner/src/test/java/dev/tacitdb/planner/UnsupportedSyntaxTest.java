package dev.tacitdb.planner;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnsupportedSyntaxTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          MERGE INTO ward USING stay ON true WHEN MATCHED THEN DELETE | MERGE
          WITH gone AS (DELETE FROM ward RETURNING id) TABLE gone | DELETE inside WITH
          CREATE OR REPLACE FUNCTION f() RETURNS INT AS $$ SELECT 1; $$ | OR REPLACE FUNCTION
          DROP MATERIALIZED VIEW m | DROP MATERIALIZED VIEW
          DELETE FROM ward WHERE CURRENT OF c | CURRENT OF
          DELETE FROM ward RETURNING xmax | system column
          UPDATE ward w SET storey = 1 RETURNING (SELECT w.storey) | a column of SET
          INSERT INTO ward VALUES (1) ON CONFLICT (lower(name)) DO NOTHING | an expression
          INSERT INTO ward VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 2 RETURNING (SELECT 1) | After DO UPDATE
          SELECT * FROM ward a JOIN ward b USING (id) AS j | columns of USING
          SELECT name -> 'a' FROM ward | JSON
          SELECT * FROM public.ward * w | star after
          SELECT string_agg(name::bytea, ',') FROM ward | string_agg of BYTEA
          CREATE TABLE copy (LIKE ward INCLUDING ALL) | INCLUDING
          SELECT id INTO TEMP copy FROM ward | TEMP
          SELECT X'1F' | bit string
          """)
  void whatPostgresqlWouldTakeIsRefusedByName(String sql, String name) {
    assertThatThrownBy(() -> new FakeConnection().command(sql))
        .hasFieldOrPropertyWithValue("SQLState", "0A000")
        .hasMessageContaining(name);
  }
}
