#include "cluster/window.h"

#include <utility>

#include "cluster/compact.h"
#include "cluster/questions.h"
#include "cluster/sort.h"
#include "operators/keys.h"
#include "operators/scrub.h"
#include "operators/sort.h"

namespace tacit::cluster {
namespace {

// A window's work on sorted rows, which the answers so far follow among the inputs.
struct Inquiry {
  // Gives the rows of the next question, if there is one, and else those of the calls.
  std::pair<Relation, Answerer> Run(const Task& task, const std::vector<Relation>& own) const {
    PartSurroundings around(task, rows, own[0].slots(), {own.begin() + 1, own.end()});
    try {
      const Relation all = WithCalls(task.context, around, own[0], spec);
      return {SelectColumns(all, ColumnRange(own[0].columns.size(), spec.calls.size())), nullptr};
    } catch (const Question& question) {
      return {question.rows, *question.answerer};
    }
  }

  // Adds each further answer to the inputs, and gives the calls' columns.
  Shards Finish(Job& job, std::vector<Shards>& inputs) const {
    const RowWork work = [*this](const Task& task, const std::vector<Relation>& own) {
      return Run(task, own).first;
    };
    while (true) {
      std::vector<Relation> shapes;
      shapes.reserve(inputs.size());
      for (const Shards& input : inputs) shapes.push_back(input.shape);
      const Answerer answerer = Run(job.Rehearsal(), shapes).second;
      if (!answerer) return Map(job, inputs, work);
      inputs.push_back(Keep(job, answerer(job, Map(job, inputs, work, Effort::kLight))));
    }
  }

  Shards rows;
  WindowSpec spec;
};

Shards InWindowOrder(Job& job, const Shards& input, const WindowSpec& spec) {
  const SortKeys order = OrderOfWindow(Outline(job, input), spec.partition, spec.order);
  return IsInOrder(Outline(job, input), DistinctKeys(input.shape, order))
             ? CompactTo(job, input, input.slots)
             : Sort(job, input, order);
}

}  // namespace

Shards ComputeWindow(Job& job, const Shards& input, const WindowSpec& spec) {
  const Shards sorted = InWindowOrder(job, input, spec);
  if (sorted.is_held()) {
    return Map(job, {sorted}, [=](const Task& task, const std::vector<Relation>& own) {
      return tacit::ComputeWindow(task.context, own[0], spec);
    });
  }
  job.NoteMethod("boundary processing");
  // Dead rows ask questions too, which must not differ from one attempt to the next.
  const Shards rows =
      Keep(job, Map(job, {sorted}, [](const Task& task, const std::vector<Relation>& own) {
             return Scrub(task.context, own[0]);
           }));
  // Every call begins with the questions that find the partitions and the peers.
  Inquiry inquiry{rows, {spec.partition, spec.order, {}}};
  std::vector<Shards> common{rows};
  inquiry.Finish(job, common);
  std::vector<Shards> columns{rows};
  for (const WindowCall& call : spec.calls) {
    inquiry.spec.calls = {call};
    std::vector<Shards> inputs = common;
    columns.push_back(inquiry.Finish(job, inputs));
  }
  return Map(job, columns, [](const Task& /*task*/, const std::vector<Relation>& own) {
    Relation all = own[0];
    size_t words = 0;
    for (size_t call = 1; call < own.size(); ++call) {
      all.columns.push_back(own[call].columns[0]);
      RequireRowFits(words += all.columns.back().words.size());
    }
    return all;
  });
}

}  // namespace tacit::cluster
