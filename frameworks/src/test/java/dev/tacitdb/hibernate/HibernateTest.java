package dev.tacitdb.hibernate;

import static dev.tacitdb.hibernate.Library.Genre.NOVEL;
import static dev.tacitdb.hibernate.Library.Genre.VERSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.hibernate.Library.Author;
import dev.tacitdb.hibernate.Library.Book;
import dev.tacitdb.hibernate.Library.Loan;
import dev.tacitdb.hibernate.Library.Member;
import dev.tacitdb.hibernate.Library.Student;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Timeout;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import org.hibernate.SessionFactory;
import org.hibernate.StaleStateException;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Hibernate is given a URL, and no dialect. */
class HibernateTest {
  private static SessionFactory hibernate;

  private Author austen;
  private Book emma;

  @BeforeAll
  static void start() {
    hibernate = open("create");
  }

  @AfterAll
  static void stop() {
    hibernate.close();
  }

  @BeforeEach
  void fill() {
    hibernate.getSchemaManager().truncateMappedObjects();
    austen = new Author();
    austen.name = "Austen";
    austen.write("Persuasion", NOVEL, "7.25");
    emma = austen.write("Emma", NOVEL, "8.50");
    emma.tags.add("comedy");
    var blake = new Author();
    blake.name = "Blake";
    blake.write("Milton", VERSE, "12.00");
    hibernate.inTransaction(session -> List.of(austen, blake).forEach(session::persist));
  }

  @Test
  void theSchemaIsValidatedAndUpdated() {
    hibernate.getSchemaManager().validateMappedObjects();
    hibernate.inTransaction(
        session ->
            session.createNativeMutationQuery("ALTER TABLE loan DROP COLUMN due").executeUpdate());
    assertThatThrownBy(hibernate.getSchemaManager()::validateMappedObjects)
        .hasMessageContaining("missing column [due]");
    open("update").close();
    hibernate.getSchemaManager().validateMappedObjects();
  }

  @Test
  void keysAreGeneratedAndAssociationsCascade() {
    hibernate.inTransaction(
        session -> {
          Author found = session.find(Author.class, austen.id);
          assertThat(found.books)
              .extracting(book -> book.title)
              .containsExactly("Emma", "Persuasion");
          assertThat(found.books.get(0).id).isEqualTo(emma.id);
          assertThat(found.books.get(0).tags).containsExactly("comedy");
          session.remove(found);
        });
    assertThat(query("select b.title from Book b")).containsExactly("[Milton]");
  }

  @Test
  void resultsArePagedAndLoadedByManyKeys() {
    hibernate.inTransaction(
        session -> {
          assertThat(
                  session
                      .createQuery("from Book b join fetch b.author order by b.price", Book.class)
                      .setFirstResult(1)
                      .setMaxResults(1)
                      .list())
              .extracting(book -> book.author.name + ": " + book.title)
              .containsExactly("Austen: Emma");
          session.clear();
          assertThat(session.findMultiple(Book.class, List.of(emma.id, austen.books.get(0).id)))
              .extracting(book -> book.title)
              .containsExactly("Emma", "Persuasion");
        });
  }

  @Test
  void queriesAreTranslated() {
    assertThat(
            query(
                "select a.name, count(b), sum(b.price) from Author a join a.books b group by a order by 1"))
        .containsExactly("[Austen, 2, 15.75]", "[Blake, 1, 12.00]");
    assertThat(
            query(
                """
                select upper(title) || '!', length(title), locate('m', title), rank() over (order by price)
                from Book where title ilike '%M%' and genre in (NOVEL, VERSE) and size(tags) < 2 order by title"""))
        .containsExactly("[EMMA!, 4, 2, 1]", "[MILTON!, 6, 0, 2]");
    assertThat(
            query(
                "select listagg(title, '/') within group (order by title), avg(version) from Book"))
        .containsExactly("[Emma/Milton/Persuasion, 0.0]");
  }

  @Test
  void aStaleVersionIsRefused() {
    hibernate.inTransaction(session -> session.find(Book.class, emma.id).price = BigDecimal.ONE);
    assertThatThrownBy(() -> hibernate.inStatelessTransaction(session -> session.update(emma)))
        .isInstanceOf(StaleStateException.class);
    assertThat(query("select version, price from Book where title = 'Emma'"))
        .containsExactly("[1, 1.00]");
  }

  @Test
  void aPessimisticLockHoldsOthersOff() {
    hibernate.inTransaction(
        holder -> {
          holder.find(Book.class, emma.id, LockModeType.PESSIMISTIC_WRITE);
          for (int millis : new int[] {0, 20}) {
            assertThatThrownBy(
                    () ->
                        hibernate.inTransaction(
                            other ->
                                other.find(
                                    Book.class,
                                    emma.id,
                                    LockModeType.PESSIMISTIC_WRITE,
                                    Timeout.ms(millis))))
                .isInstanceOf(PersistenceException.class)
                .rootCause()
                .hasFieldOrPropertyWithValue("SQLState", "55P03");
          }
        });
  }

  @Test
  void aBrokenConstraintIsNamed() {
    var twin = new Author();
    twin.name = "Austen";
    assertThatThrownBy(() -> hibernate.inTransaction(session -> session.persist(twin)))
        .isInstanceOfSatisfying(
            ConstraintViolationException.class,
            broken -> assertThat(broken.getConstraintName()).isEqualTo("author_name_key"));
  }

  @Test
  void everyBasicTypeAndItsNullComeBack() {
    var loan = new Loan();
    loan.due = LocalDate.parse("2024-02-29");
    loan.opens = LocalTime.parse("09:30:15");
    loan.reminded = LocalDateTime.parse("2024-03-31T02:30:00.123456");
    loan.lent = Instant.parse("2024-01-01T23:59:59.000001Z");
    loan.returned = OffsetDateTime.parse("2024-06-01T12:00Z");
    loan.allowed = Duration.ofDays(21).plusNanos(1);
    loan.renewed = true;
    loan.fine = 0.1;
    loan.weight = 0.3f;
    loan.shelf = -7;
    loan.wing = 'Ø';
    loan.genre = VERSE;
    loan.barcode = new byte[] {0, -1};
    loan.signature = new byte[] {1, 2, 3};
    loan.remarks = "Worn";
    for (Loan stored : List.of(loan, new Loan())) {
      hibernate.inTransaction(session -> session.persist(stored));
      Loan found = hibernate.fromTransaction(session -> session.find(Loan.class, stored.id));
      assertThat(found).isNotSameAs(stored).usingRecursiveComparison().isEqualTo(stored);
    }
    assertThat(
            query(
                "select year(due), due + 1 day from Loan where lent < current_instant and renewed"))
        .containsExactly("[2024, 2024-03-01]");
  }

  @Test
  void anEntityCanSpanTablesButIsThenNotChangedInBulk() {
    var student = new Student();
    student.id = 1L;
    student.school = "Eton";
    student.favourites.add(emma);
    hibernate.inTransaction(session -> session.persist(student));
    var member = new Member();
    member.id = 2L;
    hibernate.inStatelessTransaction(session -> session.upsert(member));
    assertThat(query("select id from Member order by id")).containsExactly("[1]", "[2]");
    assertThat(query("select school, f.title from Student join favourites f"))
        .containsExactly("[Eton, Emma]");
    assertThatThrownBy(() -> change("delete Member"))
        .rootCause()
        .hasMessageContaining("not supported");
  }

  @Test
  void bulkChangesCanJoin() {
    change("update versioned Book set price = price * 2 where author.name = 'Blake'");
    change("delete Book where author in (from Author where name = 'Austen')");
    assertThat(query("select price, version from Book")).containsExactly("[24.00, 1]");
  }

  private static SessionFactory open(String schemaAction) {
    var configuration =
        new Configuration()
            .setJdbcUrl("jdbc:tacit:mem:hibernate")
            .setProperty("hibernate.hbm2ddl.auto", schemaAction)
            .setProperty("hibernate.hbm2ddl.halt_on_error", true);
    Library.ENTITIES.forEach(configuration::addAnnotatedClass);
    return configuration.buildSessionFactory();
  }

  private static void change(String hql) {
    hibernate.inTransaction(session -> session.createMutationQuery(hql).executeUpdate());
  }

  private static List<String> query(String hql) {
    return hibernate.fromTransaction(
        session ->
            session.createQuery(hql, Object[].class).list().stream()
                .map(Arrays::toString)
                .toList());
  }
}
