package dev.tacitdb.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Java statements, compiled as the body of a method. */
record JavaSnippet(Path classes) {
  /** The connection is a field, so that the statements may declare their own. */
  private static final String SOURCE =
      """
      import java.sql.*;
      public class Snippet {
        public static Connection connection;
        public static void run() throws Exception {
      %s}}
      """;

  static JavaSnippet compile(String statements, Path folder) throws IOException {
    Path classes = Files.createTempDirectory(folder, "snippet");
    Path source = Files.writeString(classes.resolve("Snippet.java"), SOURCE.formatted(statements));
    String[] arguments = {
      "-encoding",
      "UTF-8",
      "-proc:none",
      "-cp",
      System.getProperty("java.class.path"),
      source.toString()
    };
    var errors = new ByteArrayOutputStream();
    int exitCode = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
    assertThat(exitCode).as(errors.toString(UTF_8)).isZero();
    return new JavaSnippet(classes);
  }

  void run(@Nullable Connection connection) throws IOException, ReflectiveOperationException {
    try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      Class<?> snippet = loader.loadClass("Snippet");
      snippet.getField("connection").set(null, connection);
      snippet.getMethod("run").invoke(null);
    }
  }
}
