package dev.tacitdb.cli.csv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotationTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -12         | -12        | -12
          1,234       | 1234       | 1.234
          0,234       |            | 0.234
          1,234,567.5 | 1234567.5  |
          1.234.567,5 |            | 1234567.5
          1 234,5     |            | 1234.5
          1’234.5     | 1234.5     |
          (12.50)     | -12.50     |
          12,5-       |            | -12.5
          −.5e-3      | -.5e-3     |
          12,34,567   |            |
          1,234 567   |            |
          --1         |            |
          10²         |            |
          $5          |            |
          """)
  void numbersReadByTheirMark(String text, String withPoint, String withComma) {
    assertThat(DecimalMark.POINT.read(text)).isEqualTo(withPoint);
    assertThat(DecimalMark.COMMA.read(text)).isEqualTo(withComma);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1/2/2024               | 2024-02-01                 | 2024-01-02
          29.02.2024             | 2024-02-29                 |
          12-31-2024 12:05 am    |                            | 2024-12-31 00:05:00
          3-Sept-2024 12:05:01PM | 2024-09-03 12:05:01        | 2024-09-03 12:05:01
          2024-01-02T03:04+0530  | 2024-01-02 03:04:00 +0530  | 2024-01-02 03:04:00 +0530
          1/2/24                 |                            |
          2024-01-02 13:00 PM    |                            |
          45123                  |                            |
          """)
  void datesReadByTheirOrder(String text, String dayFirst, String monthFirst) {
    assertThat(DateOrder.DMY.read(text)).isEqualTo(dayFirst);
    assertThat(DateOrder.MDY.read(text)).isEqualTo(monthFirst);
  }
}
