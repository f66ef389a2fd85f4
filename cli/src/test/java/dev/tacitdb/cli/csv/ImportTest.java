package dev.tacitdb.cli.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.CommandsTest;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ImportTest extends CommandsTest {
  private static final String SALE =
      "CREATE TABLE sale (id INT PRIMARY KEY, buyer_name VARCHAR(9) NOT NULL, price NUMERIC(8,2), day DATE)";

  /** In each case: a file with ~ for the ends of lines, and then after => any options. */
  @Test
  void theWaysThatPeopleSaveAFileGiveTheSameRows() throws Exception {
    sql(SALE);
    for (String variant :
        """
        id,buyer_name,price,day~1,Åse,1234.5,2024-01-31~2,"B, ""b\""",,2024-02-01
        \uFEFFID;Buyer Name;Price;Day\r~1;Åse;1.234,50;31.01.2024\r~~2;"B, ""b\""";;01.02.2024\r~;;;\r~
        day\tprice\tbuyerName\tid\t~1/31/2024\t1,234.5\t Åse \t1.0\t~2/1/2024\t\t"B, ""b\"""\t2\t~
        sep=|~id|buyer_name|price|day~1|Åse|1.2345E+03|31 Jan 2024|~2|"B, ""b\"""|\\N|Feb 1, 2024|~
        "id", "buyer_name", "price", "day"~"1", "Åse", "1 234,5", "2024/01/31 00:00"~"2", "B, ""b\""", "", "20240201"
        Sales~id,buyer_name,note,price,day~1,Åse,x,1234.5,2024-01-31~2,"B, ""b\""",y,n/a,2024-02-01~Total,,,1234.5,=>--skip 1 --footer 1 --ignore note --null n/a
        1,x,Åse,1234.5,2024-01-31~2,y,"B, ""b\""",,2024-02-01=>--no-header --ignore 2
        """
            .split("\n", -1)) {
      if (!variant.isEmpty()) {
        assertThat(load(0, "sale", variant).out()).isEqualTo("Imported 2 rows.\n");
        assertThat(rows("SELECT * FROM sale ORDER BY id"))
            .as(variant)
            .containsExactly("1|Åse|1234.50|2024-01-31", "2|B, \"b\"|null|2024-02-01");
        sql("DELETE FROM sale");
      }
    }
  }

  @Test
  void aBadOrAmbiguousFileIsRefusedWithItsLineAndColumn() throws Exception {
    sql(SALE);
    String[][] cases = {
      {"1,\"a~b\",1,~2,b,about 5,", "line 4, column 3 (price): \"about 5\" is not a number"},
      {"1,a,1,~2.5,b,1,", "line 3, column 1 (id): \"2.5\" is not a whole number"},
      {"3000000000,a,,", "line 2, column 1 (id): \"3000000000\" does not fit"},
      {"1,much too long,,", "line 2, column 2 (buyer_name): \"much too long\" does not fit"},
      {"1,a,,~2,,,", "line 3, column 2 (buyer_name): There is no value"},
      {"1,a,,2023-02-29", "line 2, column 4 (day): \"2023-02-29\" is not a date"},
      {"1,a,,2024-01-31 10:30", "has a time of day"},
      {"1,a,,01/02/2024", "2024-02-01 with --date-order dmy, and 2024-01-02 with --date-order mdy"},
      {"1,a,,13/01/2024~2,b,,01/13/2024", "line 3, column 4 (day): \"01/13/2024\" is not written"},
      {"1,a,\"1,234\",", "1234 with --decimal point, and 1.234 with --decimal comma"},
      {"1,a,,~2,Doe, J,,", "line 3: The row's count of fields is 5, where 4"},
      {"1,a,,~2,\"open,,", "line 3"},
      {"1,a,5,~Total,,5,", "line 3: The last row looks like a total"},
      {"1,\u001B[2J is long,,", "\"\\x1B[2J is long\""},
    };
    for (String[] bad : cases) {
      assertThat(load(1, "sale", "id,buyer_name,price,day~" + bad[0]).err()).contains(bad[1]);
    }
    assertThat(load(1, "sale", "Sales,,~id,buyer_name,price~1,a,2").err()).contains("--skip 1");
    assertThat(load(1, "sale", "id,buyer_name,tip~1,a,2").err()).contains("column 3 (tip)");
    assertThat(load(1, "sale", "id,price~1,2").err()).contains("line 1: ", "lacks \"buyer_name\"");
    assertThat(load(1, "sale", "id,ID,buyer_name~1,1,a").err()).contains("would be \"id\"");
    assertThat(load(1, "sale", "id;buyer_name,price~1;2,3").err()).contains("--delimiter");
    assertThat(load(1, "sale", "id;buyer_name;price~1;a;1.234").err()).contains("--decimal");
    assertThat(load(1, "sale", "").err()).contains("empty");
    assertThat(load(1, "sale", "id~1=>--create").err()).contains("exists");
    assertThat(load(1, "other", "id~1").err()).contains("--create");
    assertThat(rows("SELECT count(*) FROM sale")).containsExactly("0");
  }

  @Test
  void anotherEncodingMustBeNamed() throws Exception {
    Path file = folder.resolve("old.csv");
    Files.writeString(file, "name\nZoë €\n", Charset.forName("windows-1252"));
    assertThat(tacit(1, "import", "t", file.toString(), "--create").err()).contains("--encoding");
    tacit(0, "import", "t", file.toString(), "--create", "--encoding", "windows-1252");
    assertThat(rows("SELECT name FROM t")).containsExactly("Zoë €");
  }

  @Test
  void theFirstRowThatBreaksAConstraintIsNamedAndNoneIsKept() throws Exception {
    sql(
        """
        CREATE TABLE team (id INT PRIMARY KEY); INSERT INTO team VALUES (1);
        CREATE TABLE member (id INT PRIMARY KEY, team INT REFERENCES team, age INT CHECK (age > 0))
        """);
    String good =
        IntStream.rangeClosed(1, 20)
            .mapToObj(id -> id + ",1,30~")
            .collect(joining("", "id,team,age~", ""));
    sql("INSERT INTO member VALUES (99, 1, 30)");
    String find = "=>--find-row";
    assertThat(load(1, "member", good + "99,1,30~22,1,30" + find).err())
        .contains("line 22: ", "(id)");
    assertThat(load(1, "member", good + "21,1,30~22,9,30" + find).err())
        .contains("line 23: ", "(team)");
    assertThat(load(1, "member", good + "21,1,0~99,1,30" + find).err())
        .contains("line 22: ", "age_check");
    assertThat(load(1, "member", good + "99,1,30").err())
        .contains("(id)", "--find-row")
        .doesNotContain("line 22");
    url += "?mode=padded";
    assertThat(load(1, "member", good + "99,1,30").err()).contains("(id)").doesNotContain("line");
    assertThat(load(1, "member", good + find).err()).contains("padded mode forbids");
    assertThat(rows("SELECT count(*) FROM member")).containsExactly("1");
  }

  @Test
  void aKeyThatTheFileRepeatsIsNamedWithBothLines() throws Exception {
    sql("CREATE TABLE t (id SERIAL PRIMARY KEY, a CHAR(3), b NUMERIC(4,1), UNIQUE (a, b))");
    assertThat(load(1, "t", "id,a~1,x~2,x~01,y").err())
        .contains("line 4, column 1 (id): The key \"01\" is on line 2 too, against \"t_pkey\"");
    assertThat(load(1, "t", "a,b~y,1~x,1.5~\"x \",1.52").err())
        .contains("line 4, column 1 (a) and column 2 (b): ", "on line 3 too");
    load(0, "t", "a,b~x,~x,~1,11~11,1");
  }

  @Test
  void aRowMayReferToALaterOne() throws Exception {
    sql(
        "CREATE TABLE staff (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY CHECK (id > 0),"
            + " boss INT REFERENCES staff)");
    assertThat(load(1, "staff", "id,boss~1,4~2,4~-3,4~4,=>--find-row").err()).contains("line 4: ");
    load(0, "staff", "id,boss~5,7~6,7~7,");
    assertThat(rows("SELECT id FROM staff WHERE boss = 7 ORDER BY id")).containsExactly("5", "6");
  }

  @Test
  void aNewTableGetsTypesThatLoseNothing() throws Exception {
    Printed printed =
        load(
            0,
            "\"x\"\"; DROP TABLE y; --\"",
            """
            Order,Big,Unit Price (€),Ratio,Zip,Quoted,OK,Day,At,Instant,Clock,Key,Odd,None
            1,3000000000,1.5,1e-300,01234,"1",TRUE,31/01/2024,2024-01-31,2024-01-31T10:00Z,09:30:00,0b9f6a52-7c1e-4d0a-9a55-3f1d2c4b5e60,1,
            -2,1,(0.125),NaN,98765,"2",false,01/02/2024,2024-01-31 3:04 PM,2024-01-31 10:00+05:30,,,n/a,
            =>--create""");
    assertThat(printed.out())
        .isEqualToIgnoringWhitespace(
            """
            CREATE TABLE "x""; DROP TABLE y; --" ("order" INTEGER, big BIGINT,
              unit_price DECIMAL(18,3), ratio DOUBLE PRECISION, zip TEXT, quoted TEXT, ok BOOLEAN,
              day DATE, at TIMESTAMP, instant TIMESTAMPTZ, clock TIME, key UUID, odd TEXT, none TEXT);
            Imported 2 rows.
            """);
    assertThat(printed.err()).contains("column 13 (Odd) is TEXT because of \"n/a\" on line 3");
    assertThat(rows("SELECT zip, day, at FROM \"x\"\"; DROP TABLE y; --\" ORDER BY zip"))
        .containsExactly(
            "01234|2024-01-31|2024-01-31 00:00:00", "98765|2024-02-01|2024-01-31 15:04:00");
  }

  @Test
  void aNumberThatAFloatWouldRoundStaysTextBesideNan() throws Exception {
    load(0, "t", "id,n~1,9007199254740993~2,NaN=>--create");
    assertThat(rows("SELECT n FROM t ORDER BY id")).containsExactly("9007199254740993", "NaN");
  }

  @Test
  void ignoringOneColumnKeepsAnotherOfALikeName() throws Exception {
    String prices = "id,Price(€),Price($)~1,2,3=>--create --ignore ";
    assertThat(load(1, "t", prices + "price").err()).contains("column 2", "column 3");
    load(0, "t", prices + "Price($)");
    assertThat(rows("SELECT id, price FROM t")).containsExactly("1|2");
  }

  @Test
  void aListInOneColumnDoesNotMakeThousandsOfAnother() throws Exception {
    String weights = "tags,weight~\"1,2\",1.250~3,2.500=>--create";
    assertThat(load(1, "t", weights).err()).contains("column 2 (weight)", "--decimal point");
    load(0, "t", weights + " --decimal point");
    assertThat(rows("SELECT * FROM t ORDER BY 2")).containsExactly("1,2|1.250", "3|2.500");
  }

  @Test
  void aPartNumberIsNoPowerOfTen() throws Exception {
    load(0, "t", "part,mass~1E2,1.5E+2~2E3,1e3=>--create");
    assertThat(rows("SELECT * FROM t ORDER BY 1")).containsExactly("1E2|150", "2E3|1000");
  }

  @Test
  void aFailedImportLeavesNoNewTable() throws Exception {
    assertThat(load(1, "t", "a,b~1,x~2,zero\0=>--create").err()).contains("line 3, column 2 (b)");
    assertThat(load(1, "t", "1,x~2,y=>--create").err()).contains("--no-header");
    load(0, "t", "1,x~2,y=>--create --no-header");
    assertThat(rows("SELECT column2 FROM t WHERE column1 = 1")).containsExactly("x");
  }

  private Printed load(int exitCode, String table, String variant) throws Exception {
    String[] parts = variant.split("=>", 2);
    Stream<String> options = parts.length > 1 ? Stream.of(parts[1].split(" ")) : Stream.of();
    Stream<String> arguments = Stream.of(table, file(parts[0].replace('~', '\n')));
    return tacit(exitCode, "import", Stream.concat(arguments, options).toArray(String[]::new));
  }
}
