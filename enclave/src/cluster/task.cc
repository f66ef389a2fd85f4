#include "cluster/task.h"

#include <exception>
#include <map>
#include <utility>

#include "cluster/steps.h"

namespace tacit::cluster {
namespace {

// Builds the graph as far as the server had when it wrote the script. Any of a job's scripts begins
// as the earlier ones do.
class Replay : public Job {
 public:
  Replay(const Machine& machine, const Plan& plan, const Numbers& script)
      : Job(machine, plan.distribution.value()), script_(script) {
    try {
      RunSteps(*this, plan);
    } catch (const EndOfScript&) {
      // The rest depends on what this stage finds.
    }
  }

  void OnServer(const std::function<void(Server&)>& /*act*/) final {}

  Numbers Decide(const std::function<Numbers(Server&)>& /*decide*/) final {
    if (script_.at_end()) throw EndOfScript();
    Numbers numbers;
    for (uint64_t left = script_.Take(); left > 0; --left) numbers.push_back(script_.Take());
    return numbers;
  }

 private:
  class EndOfScript : public std::exception {};

  NumberReader script_;
};

class StageRun {
 public:
  StageRun(Context& context, const Graph& graph, const Assignment& assignment)
      : context_(context), graph_(graph), stage_(assignment.stage), part_(assignment.part) {}

  // Gives the task's lineage.
  Digest Open(const std::vector<Key>& keys, const std::vector<FileEntry>& files) {
    std::map<std::pair<size_t, Address>, Block> blocks;
    for (const FileEntry& file : files) {
      const Block block(context_, keys, file);
      const std::pair place(block.key_position(), block.label().address);
      RequireHonest(blocks.emplace(place, block).second, "a block came twice");
    }
    std::vector<Digest> lineages;
    for (const NodeId source : graph_.SourcesOf(stage_)) {
      Portions& portions = values_[source];
      for (const Address& address : graph_.BlocksOf(source, part_)) {
        const auto found = blocks.find({graph_[source].key, address});
        RequireHonest(found != blocks.end(), "a block is missing");
        lineages.push_back(found->second.label().lineage);
        portions.push_back(found->second.Rows(graph_[source].shape));
      }
    }
    RequireHonest(lineages.size() == blocks.size(), "a block is out of place");
    return LineageOf(stage_, part_, lineages);
  }

  // Each node's rows are dropped once their last user has run.
  Portions Run() {
    std::vector<NodeId> computed;
    for (const NodeId id : graph_.NodesUnder(stage_)) {
      if (graph_[id].flow == Flow::kComputed) computed.push_back(id);
    }
    computed.push_back(stage_);
    std::map<NodeId, size_t> uses_left;
    for (const NodeId id : computed) {
      for (const NodeId input : graph_[id].inputs) ++uses_left[input];
    }
    const Relation parameters = values_.at(kParameters).front();
    RequireHonest(parameters.slots() == 1, "the parameters are not one row");
    for (const NodeId id : computed) {
      std::vector<Portions> inputs;
      for (const NodeId input : graph_[id].inputs) {
        Portions& rows = values_.at(input);
        inputs.push_back(--uses_left[input] == 0 ? std::move(rows) : rows);
      }
      values_[id] = graph_[id].work({context_, part_, parameters}, inputs);
    }
    return std::move(values_[stage_]);
  }

 private:
  Context& context_;
  const Graph& graph_;
  const NodeId stage_;
  const size_t part_;
  std::map<NodeId, Portions> values_;
};

}  // namespace

Numbers RunTask(Context& context, const Key& job_key, const Plan& plan,
                const Assignment& assignment) {
  // A padded context refuses to reveal a size, and only the server may.
  context.set_padding(Padding{});
  const Script script = OpenScript(context.machine().host, job_key, assignment.script);
  Replay job(context.machine(), plan, script.decisions);
  const Graph& graph = job.graph();
  RequireHonest(assignment.stage < graph.size(), "a task is of no stage");
  const Node& stage = graph[assignment.stage];
  RequireHonest(
      !stage.is_from_server() && stage.flow != Flow::kComputed && assignment.part < stage.parts,
      "a task is of no stage");

  StageRun run(context, graph, assignment);
  const Digest lineage = run.Open(script.keys, assignment.inputs);
  const Portions outputs = run.Run();
  Numbers receivers = stage.ReceiversOf(assignment.part);
  for (size_t i = 0; i < receivers.size(); ++i) {
    const Label label{
        {assignment.stage, assignment.part, receivers[i]}, assignment.attempt, lineage};
    WriteBlock(context, job_key, assignment.first_output + i, label, outputs.at(i),
               context.faults());
  }
  return receivers;
}

}  // namespace tacit::cluster
