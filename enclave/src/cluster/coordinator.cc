#include "cluster/coordinator.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "cluster/shape.h"
#include "cluster/steps.h"
#include "operators/union.h"

namespace tacit::cluster {
namespace {

constexpr int kFilesPerJobBits = 32;

class LiveJob : public Job, private Server {
 public:
  LiveJob(Context& context, const Distribution& distribution, const Arguments& arguments,
          TableReader& tables, const Ticket& ticket, Admission& admission, ScanCache& cache)
      : Job(context.machine(), distribution),
        context_(context),
        arguments_(arguments),
        tables_(tables),
        ticket_(ticket),
        admission_(admission),
        cache_(cache),
        next_file_(ticket.job << kFilesPerJobBits),
        script_{{}, {ticket.key}} {}

  ~LiveJob() override {
    try {
      scans_.clear();
      if (!lineages_.empty()) Tell(Verb::kEnd, cache_.Evict(admission_.policy().now_seconds));
    } catch (const std::exception&) {
      // What the host keeps is of no use without the job's key.
    }
  }

  Relation Run(const Plan& plan) {
    try {
      const Shards result = RunSteps(*this, plan);
      return InShape(context_, result.shape, Held(result.node));
    } catch (const Error& error) {
      if (std::string_view(error.state()) == sqlstate::kCanceled) throw;
      for (const UsedScan& scan : scans_) cache_.Spoil(scan.entry);
      throw;
    }
  }

  void OnServer(const std::function<void(Server&)>& act) override { act(*this); }

  Numbers Decide(const std::function<Numbers(Server&)>& decide) override {
    Numbers numbers = decide(*this);
    script_.decisions.push_back(numbers.size());
    script_.decisions.insert(script_.decisions.end(), numbers.begin(), numbers.end());
    return numbers;
  }

 private:
  struct UsedScan {
    NodeId node;
    ScanCache::Entry entry;
    bool is_new;
  };

  Context& context() override { return context_; }
  const Arguments& arguments() const override { return arguments_; }
  TableReader& tables() override { return tables_; }
  void Hold(NodeId whole, Relation rows) override { held_[whole] = std::move(rows); }
  const Relation& Held(NodeId whole) const override { return held_.at(whole); }

  void HoldOnly(const std::set<NodeId>& needed) override {
    for (auto each = held_.begin(); each != held_.end();) {
      each = needed.count(each->first) != 0 ? std::next(each) : held_.erase(each);
    }
  }

  Numbers Cache(NodeId sliced, const ScanStep& scan) override {
    const std::optional<Edition> edition = tables_.EditionOf(scan.table);
    if (!edition) return {};
    const WorkerPolicy& policy = admission_.policy();
    Numbers form{graph()[sliced].parts, scan.columns.size()};
    form.insert(form.end(), scan.columns.begin(), scan.columns.end());
    for (const TcbStatus status : policy.accepted) form.push_back(static_cast<uint64_t>(status));
    const Relation& rows = Held(graph()[sliced].inputs.front());
    const CachedScan wanted(*edition, std::move(form), policy.now_seconds,
                            BytesOf(rows, rows.slots()));
    for (size_t i = 0; i < scans_.size(); ++i) {
      if (scans_[i].entry->IsLike(wanted)) return {scans_[i].node, i + 1};
    }
    const ScanCache::Entry found = cache_.Find(wanted);
    scans_.push_back({sliced, found ? found : cache_.Number(wanted), !found});
    script_.keys.push_back(scans_.back().entry->key);
    return {sliced, scans_.size()};
  }

  Relation Collect(NodeId stage, size_t tasks_at_once) override {
    const Bytes script = SealScript(script_);
    for (const NodeId id : Untold(stage)) {
      graph()[id].is_from_server() ? Export(id) : Define(id, script);
    }
    const size_t parts = graph()[stage].parts;
    Portions all;
    for (size_t first = 0; first < parts; first += tasks_at_once) {
      all.push_back(CollectSome(stage, first, std::min(tasks_at_once, parts - first)));
    }
    return all.size() == 1 ? all.front() : Union(context_, all);
  }

  // The stage and all that it needs, as far as the host has yet to hear of them, in order.
  std::set<NodeId> Untold(NodeId stage) {
    std::set<NodeId> found{stage};
    for (std::vector<NodeId> unvisited{stage}; !unvisited.empty();) {
      const NodeId id = unvisited.back();
      unvisited.pop_back();
      if (graph()[id].is_from_server()) continue;
      for (const NodeId source : graph().SourcesOf(id)) {
        if (lineages_.count(source) == 0 && found.insert(source).second)
          unvisited.push_back(source);
      }
    }
    return found;
  }

  void Export(NodeId id) {
    const size_t key = graph()[id].key;
    const NodeId name = key == 0 ? id : kCachedNode;
    lineages_[id] = {LineageOf(name, 0, {})};
    if (key == 0) return WriteBlocks(id, name);
    const UsedScan& scan = scans_.at(key - 1);
    if (scan.is_new) WriteBlocks(id, name);
    const Numbers room = Tell(Verb::kCache, {id, scan.entry->number}).numbers;
    if (scan.is_new) cache_.Add(scan.entry, NumberReader(room).Take());
  }

  void WriteBlocks(NodeId id, NodeId name) {
    const Node& node = graph()[id];
    const Digest lineage = lineages_.at(id).front();
    const uint64_t first_file = std::exchange(next_file_, next_file_ + node.parts);
    context_.ParallelFor(node.parts, [&](size_t part) {
      const Task task{context_, part, Held(kParameters)};
      const Relation rows = node.flow == Flow::kWhole
                                ? Held(id)
                                : node.work(task, {{Held(node.inputs.front())}}).front();
      WriteBlock(context_, script_.keys[node.key], first_file + part, {{name, 0, part}, 0, lineage},
                 rows, {});
      Tell(Verb::kSource, {id, static_cast<uint64_t>(node.flow), part, first_file + part});
    });
  }

  void Define(NodeId stage, const Bytes& script) {
    const Node& node = graph()[stage];
    const std::vector<NodeId> sources = graph().SourcesOf(stage);
    for (size_t part = 0; part < node.parts; ++part) {
      std::vector<Digest> inputs;
      for (const NodeId source : sources) {
        for (const Address& block : graph().BlocksOf(source, part)) {
          inputs.push_back(lineages_.at(source).at(block.from));
        }
      }
      lineages_[stage].push_back(LineageOf(stage, part, inputs));
    }
    Numbers numbers{stage, static_cast<uint64_t>(node.flow), node.parts, node.receivers};
    numbers.insert(numbers.end(), sources.begin(), sources.end());
    Tell(Verb::kStage, numbers, script);
  }

  // The union copies the rows, so every page has been checked by the time that this returns.
  Relation CollectSome(NodeId stage, size_t first, size_t count) {
    const uint64_t first_file = std::exchange(next_file_, next_file_ + count);
    Tell(Verb::kCollect, {stage, first, count, first_file});
    const Numbers sizes = Await();
    RequireHonest(sizes.size() == count, "a block is missing or doubled");
    Portions portions;
    for (size_t i = 0; i < count; ++i) {
      const Block block(context_, {ticket_.key}, {{FileKind::kBlock, first_file + i}, sizes[i]});
      const Label& label = block.label();
      RequireHonest(label.address.node == stage && label.address.from == first + i,
                    "a block is out of place");
      RequireHonest(label.lineage == lineages_.at(stage)[first + i],
                    "the tasks that ran are not those of the plan");
      portions.push_back(block.Rows(graph()[stage].shape));
    }
    Relation rows = Union(context_, portions);
    for (size_t i = 0; i < count; ++i) {
      context_.machine().host.Remove({FileKind::kBlock, first_file + i});
    }
    return rows;
  }

  // Workers call for the key meanwhile. The host answers often enough for a cancel to be seen.
  Numbers Await() {
    while (true) {
      context_.RequireNotCanceled();
      const Note news = Tell(Verb::kWait);
      if (news.verb == Verb::kDone) return news.numbers;
      if (news.verb != Verb::kKnock) continue;
      const uint64_t caller = NumberReader(news.numbers).Take();
      Tell(Verb::kAnswer, {caller}, admission_.Answer(caller, news.bytes));
    }
  }

  Note Tell(Verb verb, Numbers numbers = {}, Bytes bytes = {}) const {
    numbers.insert(numbers.begin(), ticket_.job);
    const Note note{verb, std::move(numbers), std::move(bytes)};
    Note answer = Note::Parse(context_.machine().host.AskCluster(note.Flatten()));
    answer.RequireNoFailure();
    return answer;
  }

  Context& context_;
  const Arguments& arguments_;
  TableReader& tables_;
  const Ticket& ticket_;
  Admission& admission_;
  ScanCache& cache_;

  uint64_t next_file_;
  Script script_;
  std::vector<UsedScan> scans_;  // In the order of their keys.
  std::map<NodeId, Relation> held_;
  // Of the nodes that the host has heard of: what each sender's must be.
  std::map<NodeId, std::vector<Digest>> lineages_;
};

}  // namespace

Relation Coordinator::Execute(Context& context, const Plan& plan, const Arguments& arguments,
                              TableReader& tables, const WorkerPolicy& policy) {
  const Distribution& distribution = plan.distribution.value();
  const Ticket ticket{++last_job_, Key::Random(), distribution.text};
  Admission admission(attestor_, policy, ticket);
  return LiveJob(context, distribution, arguments, tables, ticket, admission, cache_).Run(plan);
}

}  // namespace tacit::cluster
