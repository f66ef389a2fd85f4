#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "operators/window.h"
#include "plan/parse.h"
#include "plan/sweep.h"

namespace tacit {
namespace {

FrameBound ParseFrameBound(const Json& bound) {
  return {bound["edge"].OneOf<FrameEdge>({"UNBOUNDED", "PRECEDING", "CURRENT", "FOLLOWING"}),
          bound["columns"].Naturals()};
}

Frame ParseFrame(const Json& frame) {
  return {frame["unit"].OneOf<FrameUnit>({"ROWS", "RANGE", "GROUPS"}),
          ParseFrameBound(frame["start"]), ParseFrameBound(frame["end"]),
          frame["exclusion"].OneOf<FrameExclusion>({"NO_OTHERS", "CURRENT_ROW", "GROUP", "TIES"})};
}

WindowCall ParseWindowCall(const Json& call) {
  const auto function = call["function"].OneOf<WindowFunction>(
      {"ROW_NUMBER", "RANK", "DENSE_RANK", "LAG", "LEAD", "NTH_VALUE", "LAST_VALUE", "COUNT_ROWS",
       "COUNT", "SUM", "MIN", "MAX", "BIT_AND", "BIT_OR", "CO_MOMENT"});
  return {function, call["arguments"].Naturals(), ParseFrame(call["frame"]),
          ParseType(call["type"])};
}

SweepStep::Added AddedBy(const WindowCall& call) {
  SweepStep::Added added{call.arguments, std::nullopt};
  for (const FrameBound& bound : {call.frame.start, call.frame.end}) {
    added.sources.insert(added.sources.end(), bound.columns.begin(), bound.columns.end());
  }
  if (call.type.is_text() && !call.arguments.empty()) added.text_copied = call.arguments.front();
  return added;
}

}  // namespace

SweepStep ParseWindow(const Json& step) {
  const auto spec = std::make_shared<const WindowSpec>(
      WindowSpec{step["partition"].Naturals(), step["order"].Map(ParseSortKey),
                 step["calls"].Map(ParseWindowCall)});
  std::vector<SweepStep::Added> added;
  added.reserve(spec->calls.size());
  for (const WindowCall& call : spec->calls) added.push_back(AddedBy(call));
  const auto run = [spec](Context& context, const Relation& rows) {
    return ComputeWindow(context, rows, *spec);
  };
  return {spec->partition, spec->order, std::move(added), {}, run, spec};
}

}  // namespace tacit
