#include "plan/sink.h"

#include <cstdint>
#include <limits>

#include "plan/parse.h"
#include "platform/error.h"

namespace tacit {
namespace {

constexpr int64_t kNoClock = -1;

void ParseConflict(const Json& json, Sink& sink) {
  sink.assigned = json["columns"].Naturals();
  sink.conflict = {json["key"].Naturals(), json["values"].Map(ParseExpr),
                   ParseExpr(json["condition"]), json["inTurn"].Boolean()};
  RequireWellFormed(sink.assigned.size() == sink.conflict->values.size() &&
                        (sink.assigned.empty() || !sink.conflict->key.empty()),
                    "a conflict's update lacks its key or its values");
}

NamedLocks ParseLocks(const Json& json) {
  return {json["tables"].Map(ParseTableId), json["waits"].Boolean(),
          json["needsTransaction"].Boolean()};
}

}  // namespace

Sink ParseSink(const Json& json) {
  Sink sink;
  sink.kind = json["sink"].OneOf<Sink::Kind>({"reply", "insert", "update", "delete"});
  if (json.Has("locks")) sink.locks = ParseLocks(json["locks"]);
  if (sink.kind == Sink::Kind::kReply) return sink;
  sink.table = ParseTableId(json["table"]);
  if (sink.kind == Sink::Kind::kUpdate) sink.assigned = json["columns"].Naturals();
  if (sink.kind != Sink::Kind::kInsert) {
    sink.keys_repeat = json.Has("keysRepeat") && json["keysRepeat"].Boolean();
  } else if (json.Has("conflict")) {
    ParseConflict(json["conflict"], sink);
  }
  if (json.Has("clock") &&
      json["clock"].Integer(kNoClock, std::numeric_limits<int32_t>::max()) != kNoClock) {
    sink.clock = json["clock"].Natural();
  }
  if (json.Has("returning")) sink.returning = json["returning"].Map(ParseExpr);
  return sink;
}

}  // namespace tacit
