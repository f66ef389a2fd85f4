package dev.tacitdb.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.driver.url.ConnectionProperty;
import java.beans.PropertyDescriptor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TacitDataSourceTest {
  @ParameterizedTest
  @EnumSource
  void everyConnectionPropertyIsOneOfTheBeans(ConnectionProperty property) throws Exception {
    var source = new TacitDataSource();
    var descriptor = new PropertyDescriptor(property.key(), TacitDataSource.class);

    descriptor.getWriteMethod().invoke(source, "x");

    assertThat(descriptor.getReadMethod().invoke(source)).isEqualTo("x");
    assertThat(source.toProperties()).isEqualTo(Map.of(property.key(), "x"));
  }

  @Test
  void itNeedsAUrl() {
    assertThatThrownBy(new TacitDataSource()::getConnection)
        .hasFieldOrPropertyWithValue("SQLState", "08001");
  }
}
