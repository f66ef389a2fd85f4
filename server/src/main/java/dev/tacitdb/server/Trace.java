package dev.tacitdb.server;

/**
 * Hears of all that the host sees of the engine, a line at a time and from any thread. A line holds
 * no time and nothing random, so runs that the host cannot tell apart give equal lines.
 */
@FunctionalInterface
public interface Trace {
  void record(String line);
}
