package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.plane.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last header of each plan slot, since a statement that runs again mostly has the same. */
final class RepeatedHeaders {
  private final Request.@Nullable Execute[] requests =
      new Request.Execute[Request.Execute.PLAN_SLOTS];
  private final byte[] @Nullable [] headers = new byte[requests.length][];

  byte @Nullable [] find(Request.Execute request) {
    Request.Execute last = repeats(request) ? requests[request.slot()] : null;
    return last != null && same(last, request) ? headers[request.slot()] : null;
  }

  void keep(Request.Execute request, byte[] header) {
    if (repeats(request)) {
      requests[request.slot()] = request;
      headers[request.slot()] = header;
    }
  }

  private boolean repeats(Request.Execute request) {
    return request.plan() == null
        && request.workers() == null
        && !request.analyze()
        && request.slot() >= 0
        && request.slot() < requests.length;
  }

  /** A record's own equals costs the JIT more than the rest of a statement's encoding does. */
  private static boolean same(Request.Execute a, Request.Execute b) {
    boolean same =
        a.autoCommit() == b.autoCommit()
            && a.counts().equals(b.counts())
            && same(a.parameters(), b.parameters())
            && a.values().size() == b.values().size();
    for (int i = 0; same && i < a.values().size(); i++) {
      same = same(a.values().get(i), b.values().get(i));
    }
    return same;
  }

  private static boolean same(Layout a, Layout b) {
    List<Layout.Column> columns = a.columns();
    boolean same = a.count() == b.count() && columns.size() == b.columns().size();
    for (int i = 0; same && i < columns.size(); i++) {
      Layout.Column one = columns.get(i);
      Layout.Column other = b.columns().get(i);
      same =
          one.nullable() == other.nullable()
              && one.words() == other.words()
              && one.type().equals(other.type());
    }
    return same;
  }
}
