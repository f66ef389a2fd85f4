// What a cluster's host can say: notes to either end, and to a worker a job under a key of its own.
#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <set>

#include "cluster/admission.h"
#include "cluster/task.h"
#include "crypto/aead.h"
#include "fuzz/rig.h"
#include "fuzz/scripts.h"
#include "plan/parse.h"

namespace tacit::fuzz {
namespace {

using cluster::Bytes;
using cluster::Note;
using cluster::Numbers;
using cluster::Verb;

constexpr size_t kMostChanges = 6;
constexpr size_t kLongestNote = 1024;

std::string WithLength(const Bytes& note) {
  return std::string{static_cast<char>(note.size() >> 8), static_cast<char>(note.size())} +
         std::string(note.begin(), note.end());
}

// The number of honest answers comes first. Each note after that goes to a worker, which may be in
// the middle of a job, and is also the server's next answer.
void RunNotes(std::string_view input) {
  Choices choices(input);
  size_t honest = choices.Below(32) + 1;
  Rig& rig = Rig::Unchanged();
  cluster::TestCluster& cluster = rig.host.cluster;
  rig.host.answer = [&](const Bytes& asked) {
    const Note question = Note::Parse(asked);
    if (honest > 0 || question.verb == Verb::kEnd) {
      Bytes answer = cluster.AskCluster(asked);
      if (question.verb == Verb::kEnd) return answer;
      if (--honest > 0) return answer;
    }
    const std::string_view chosen = choices.Bytes(choices.Below(kLongestNote));
    Bytes note(chosen.begin(), chosen.end());
    Bytes of_this_job = note;
    constexpr size_t kJobAt = 2 * sizeof(uint64_t);
    if (note.size() >= kJobAt + sizeof(uint64_t) && note[kJobAt] == 0) {
      std::memcpy(&of_this_job[kJobAt], question.numbers.data(), sizeof(uint64_t));
    }
    const Note reply = Note::Parse(cluster.workers.front()->worker.Serve(of_this_job));
    const std::string text(reply.bytes.begin(), reply.bytes.end());
    Require(reply.verb != Verb::kFailed || text.rfind(sqlstate::kInternalError, 0) != 0, text);
    // A host may report an internal error, which would pass for one of the engine's.
    std::replace(note.begin(), note.end(), uint8_t{'X'}, uint8_t{'x'});
    return note;
  };
  rig.Play(rig.As(Role::kOwner), Written("cluster").front());
  rig.host.answer = nullptr;
}

Inputs NoteSeeds() {
  const Bytes introduction = cluster::NoteOf({{1, 2}, {3}}).Flatten();
  const std::vector<Note> notes{{Verb::kIntroduce},
                                {Verb::kHandshake, {0}, {22, 3, 3, 0, 1, 1}},
                                {Verb::kRun, {0, 3, 0, 1, 100, 1, 200, 2, 200}},
                                {Verb::kForget, {0}},
                                {Verb::kDone, {500, 500}},
                                {Verb::kPending},
                                {Verb::kKnock, {7}, introduction},
                                Note::Failure({sqlstate::kDiskFull, "The disk is full"})};
  Inputs seeds;
  for (char honest = 0; honest < 32; honest += 3) {
    for (const Note& note : notes) {
      seeds.push_back(honest + WithLength(note.Flatten()) + WithLength(note.Flatten()));
    }
  }
  return seeds;
}

// What a worker was given for one task, as far as it is in the clear.
struct Recorded {
  const json* plan;
  Numbers script;
  Numbers place;  // The stage and the partition.
  // For each block: its label's facts, and then the number of its planes.
  std::vector<Numbers> blocks;
  Numbers keys;  // Each block's, as a position in the script.
};

constexpr size_t kSlotsFact = 4;
constexpr size_t kLabelFacts = 10;

Numbers FactsOf(const Bytes& sealed) {
  constexpr size_t kPreambleBytes = 2 * sizeof(uint32_t) + sizeof(Digest);
  uint32_t count = 0;
  std::memcpy(&count, sealed.data(), sizeof count);
  Numbers facts(count);
  std::memcpy(facts.data(), &sealed[kPreambleBytes], count * sizeof(uint64_t));
  return facts;
}

Numbers OutlineOf(const Bytes& block) {
  Numbers outline = FactsOf(block);
  const size_t label_bytes = SealRecord({}, {}, {outline, {0, 0}}).bytes.size();
  outline.push_back((block.size() - label_bytes) /
                    (outline[kSlotsFact] * sizeof(Word) + kTagBytes));
  return outline;
}

// The script has the decision to cache a scan: two numbers, its node and its key's position.
uint64_t KeyOf(uint64_t cached_node, const Numbers& script) {
  for (auto decision = script.begin();; decision += static_cast<std::ptrdiff_t>(*decision) + 1) {
    if (decision[0] == 2 && decision[1] == cached_node) return decision[2];
  }
}

// The blocks of the parameters and of cached scans all name one node, and come in the order of the
// stage's sources.
Recorded RecordOf(const json& plan, const Note& stage, size_t part, const cluster::Blocks& inputs,
                  const std::set<uint64_t>& cached) {
  Recorded task{&plan, FactsOf(stage.bytes), {stage.numbers[1], part}, {}, {}};
  std::deque<uint64_t> keys{0};
  for (const uint64_t node : cached) {
    if (std::count(stage.numbers.begin() + cluster::kFirstSource, stage.numbers.end(), node) > 0) {
      keys.push_back(KeyOf(node, task.script));
    }
  }
  for (const Bytes& block : inputs) {
    task.blocks.push_back(OutlineOf(block));
    const bool has_own_key = task.blocks.back().front() == cluster::kCachedNode;
    task.keys.push_back(has_own_key ? keys.front() : 0);
    if (has_own_key) keys.pop_front();
  }
  return task;
}

const std::vector<Recorded>& RecordedTasks() {
  static const std::vector<Recorded> kTasks = [] {
    std::vector<Recorded> tasks;
    for (const json& script : Written("cluster")) {
      Rig rig(Rig::Pristine());
      std::map<size_t, Note> stages;
      std::set<uint64_t> cached;
      rig.host.answer = [&](const Bytes& asked) {
        const Note note = Note::Parse(asked);
        if (note.verb == Verb::kStage) stages.insert_or_assign(note.numbers[1], note);
        if (note.verb == Verb::kCache) cached.insert(note.numbers[1]);
        return rig.host.cluster.AskCluster(asked);
      };
      rig.host.cluster.tamper_with_inputs = [&](size_t stage, size_t part,
                                                cluster::Blocks& inputs) {
        if (part != stage % 2) return;
        tasks.push_back(RecordOf(script.back()["plan"], stages.at(stage), part, inputs, cached));
      };
      rig.PlayCleanly(rig.As(Role::kOwner), script);
    }
    return tasks;
  }();
  return kTasks;
}

// Every word of it is the same, the live mask's too. An outline that WriteBlock cannot follow makes
// a label alone.
FileEntry Write(Context& context, const Key& key, uint64_t file, const Numbers& outline,
                Word word) {
  const FileId id{FileKind::kBlock, file};
  if (outline.size() != kLabelFacts + 1 || outline[kSlotsFact] > 2 * kChunkRows ||
      outline[kSlotsFact + 1] > 1 || outline.back() > kLongestNote) {
    const Bytes label = cluster::SealAs(cluster::RecordKind::kLabel, key, {outline, {0, 0}}).bytes;
    context.machine().host.Write(id, 0, label.data(), label.size());
    return {id, label.size()};
  }
  const bool dense = outline[kSlotsFact + 1] != 0 || outline.back() == 0;
  const Plane plane = Plane::Filled(context.pool(), outline[kSlotsFact], word);
  const Relation rows{
      {{{}, Planes(outline.back() - (dense ? 0 : 1), plane), {}}}, plane, dense, {}};
  return {id,
          cluster::WriteBlock(context, key, file,
                              {{outline[0], outline[1], outline[2]}, outline[3], {}}, rows, {})};
}

// The input chooses a recorded task, the word of its blocks, and then changes.
void RunTask(std::string_view input) {
  Choices choices(input);
  Recorded task = choices.Among(RecordedTasks());
  const Word word = ~static_cast<Word>(choices.Number());
  json plan = *task.plan;
  bool changed = false;
  for (size_t i = 0; i < kMostChanges && !choices.empty(); ++i, changed = true) {
    const size_t kind = choices.Below(8);
    if (kind < 4) choices.Change(task.script);
    if (kind == 4) choices.Among(task.place) = choices.Number();
    if (kind == 5) choices.Change(choices.Among(task.blocks));
    if (kind > 5) Mutate(plan, choices.Below(1 << 16));
  }

  SmallHost host;
  PagePool pool(host, kBudgetBytes);
  Workers workers;
  std::atomic<bool> canceled{false};
  const Watchdog watchdog([&] { canceled = true; });
  Context context({host, pool, workers, SupportedIsas().back()}, &canceled);
  try {
    std::vector<Key> keys(*std::max_element(task.keys.begin(), task.keys.end()) + 1);
    for (size_t i = 0; i < keys.size(); ++i) keys[i].bytes[0] = static_cast<uint8_t>(i);
    const Bytes script = cluster::SealScript({task.script, keys});
    const FileId script_file{FileKind::kBlock, 0};
    host.Write(script_file, 0, script.data(), script.size());
    cluster::Assignment assignment{
        task.place[0], task.place[1], 1, task.blocks.size() + 1, {script_file, script.size()}, {}};
    for (size_t i = 0; i < task.blocks.size(); ++i) {
      assignment.inputs.push_back(Write(context, keys[task.keys[i]], i + 1, task.blocks[i], word));
    }
    const Plan parsed = ParsePlan(Json::Parse(plan.dump()));
    if (parsed.distribution) cluster::RunTask(context, keys.front(), parsed, assignment);
  } catch (const Error& error) {
    Require(canceled || (changed && std::string_view(error.state()) != sqlstate::kInternalError),
            error.what());
  }
}

Inputs TaskSeeds() {
  Inputs seeds;
  for (size_t task = 0; task < RecordedTasks().size(); ++task) {
    const auto chosen = static_cast<char>(task);
    seeds.push_back({chosen});
    seeds.push_back({chosen, 0, 0, chosen, chosen, chosen, 1});
  }
  return seeds;
}

}  // namespace

std::vector<Target> ClusterTargets() {
  return {{"notes", RunNotes, NoteSeeds}, {"task", RunTask, TaskSeeds}};
}

}  // namespace tacit::fuzz
