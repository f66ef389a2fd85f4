package dev.tacitdb.hibernate;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The entities of a small application. */
final class Library {
  static final List<Class<?>> ENTITIES =
      List.of(Author.class, Book.class, Loan.class, Member.class, Student.class);

  private Library() {}

  enum Genre {
    NOVEL,
    VERSE
  }

  @Entity(name = "Author")
  static class Author {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Column(nullable = false, unique = true, length = 40)
    String name;

    @OneToMany(mappedBy = "author", cascade = CascadeType.ALL, orphanRemoval = true)
    @OrderBy("title")
    List<Book> books = new ArrayList<>();

    Book write(String title, Genre genre, String price) {
      var book = new Book();
      book.author = this;
      book.title = title;
      book.genre = genre;
      book.price = new BigDecimal(price);
      books.add(book);
      return book;
    }
  }

  @Entity(name = "Book")
  @Table(indexes = @Index(columnList = "author_id"))
  static class Book {
    @Id @GeneratedValue Long id;
    @Version int version;
    String title;
    BigDecimal price;

    @Enumerated(EnumType.STRING)
    Genre genre;

    @ManyToOne(fetch = FetchType.LAZY, optional = false)
    Author author;

    @ElementCollection Set<String> tags = new HashSet<>();
  }

  @Entity(name = "Loan")
  static class Loan {
    @Id @GeneratedValue UUID id;
    LocalDate due;
    LocalTime opens;
    LocalDateTime reminded;
    Instant lent;
    OffsetDateTime returned;
    Duration allowed;
    Boolean renewed;
    Double fine;
    Float weight;
    Byte shelf;
    Character wing;
    Genre genre;
    byte[] barcode;
    @Lob byte[] signature;
    @Lob String remarks;
  }

  @Entity(name = "Member")
  @Inheritance(strategy = InheritanceType.JOINED)
  static class Member {
    @Id Long id;
    String name;
    @ManyToMany Set<Book> favourites = new HashSet<>();
  }

  @Entity(name = "Student")
  static class Student extends Member {
    String school;
  }
}
