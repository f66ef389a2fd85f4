package dev.tacitdb.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.plan.Plan;
import java.util.List;

/** Says in one line what becomes of a plan's rows. */
record SinkText(StepNames names) {

  String of(Plan.Sink sink) {
    List<Integer> locked = sink.locks().tables();
    return (sink instanceof Plan.Write write ? write(write) : "Reply")
        + (locked.isEmpty()
            ? ""
            : locked.stream().map(names::table).collect(joining(", ", "; first lock ", "")));
  }

  private String write(Plan.Write write) {
    String table = names.table(write.table());
    String reply = write.returning().isEmpty() ? "" : "; reply with every slot";
    if (write instanceof Plan.Insert insert) {
      return "Insert into " + table + conflict(insert) + reply;
    }
    return write instanceof Plan.Update update
        ? "Update %s: %s%s".formatted(table, columns(update, update.columns()), reply)
        : "Delete from " + table + reply;
  }

  private String conflict(Plan.Insert insert) {
    Plan.Conflict conflict = insert.conflict();
    if (conflict == null) {
      return "";
    }
    return "; on conflict"
        + (conflict.key().isEmpty() ? "" : " (" + columns(insert, conflict.key()) + ")")
        + (conflict.columns().isEmpty()
            ? " skip"
            : " update " + columns(insert, conflict.columns()));
  }

  private String columns(Plan.Write write, List<Integer> ordinals) {
    return ordinals.stream().map(each -> names.column(write.table(), each)).collect(joining(", "));
  }
}
