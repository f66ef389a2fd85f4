package dev.tacitdb.protocol;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * A call from one layer of the driver into the next, which the JIT cannot inline. Without these it
 * compiles a statement's whole path into each of several callers, and takes so long that an
 * application's first thousands of statements have to share the processors with it.
 */
public final class Apart {
  @SuppressWarnings("FieldCanBeFinal") // The JIT sees through a constant handle.
  private static MethodHandle run = findRun();

  private Apart() {}

  @FunctionalInterface
  public interface Work<T, E extends Exception> {
    T run() throws E;
  }

  @SuppressWarnings("unchecked") // The handle gives and throws what the work does.
  public static <T, E extends Exception> T run(Work<T, E> work) throws E {
    try {
      return (T) run.invokeExact(work);
    } catch (Error error) {
      throw error;
    } catch (Throwable exception) {
      throw (E) exception;
    }
  }

  private static MethodHandle findRun() {
    try {
      return MethodHandles.lookup()
          .findVirtual(Work.class, "run", MethodType.methodType(Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Work has no method run", e);
    }
  }
}
