#include "cluster/test_cluster.h"

#include <algorithm>
#include <utility>

namespace tacit::cluster {
namespace {

Bytes TakeFile(MemoryHost& host, uint64_t number) {
  return std::move(host.files.extract({FileKind::kBlock, number}).mapped());
}

}  // namespace

// They differ in instruction set, as a real cluster's may.
TestCluster::TestCluster(Hardware* workers_hardware)
    : workers{std::make_unique<TestWorker>(MachineSetup{SupportedIsas().back(), true},
                                           workers_hardware),
              std::make_unique<TestWorker>(MachineSetup{SupportedIsas().front(), true},
                                           workers_hardware)} {}

Bytes TestCluster::AskCluster(const Bytes& flat) {
  const std::lock_guard lock(mutex_);
  const Note note = Note::Parse(flat);
  if (note.verb != Verb::kWait && note.verb != Verb::kAnswer) {
    std::string line = "note " + std::to_string(flat.size());
    for (const uint64_t number : note.numbers) line += " " + std::to_string(number);
    trace.push_back(line);
  }
  return Dispatch(note).Flatten();
}

std::vector<std::string> TestCluster::Seen() const {
  std::vector<std::string> all = trace;
  for (const auto& worker : workers) {
    all.insert(all.end(), worker->host.trace.begin(), worker->host.trace.end());
  }
  return all;
}

Note TestCluster::Dispatch(const Note& note) {
  const Numbers& numbers = note.numbers;
  const uint64_t job = numbers[0];
  if (note.verb == Verb::kWait) return Wait(job);
  if (note.verb == Verb::kSource || note.verb == Verb::kStage) {
    flows_[numbers[1]] = static_cast<Flow>(numbers[2]);
  }
  if (note.verb == Verb::kSource) {
    blocks_[numbers[1]][numbers[3]] = {TakeFile(*this, numbers[4])};
    slices_sent += flows_[numbers[1]] == Flow::kSliced ? 1 : 0;
  }
  if (note.verb == Verb::kCache) {
    flows_[numbers[1]] = Flow::kSliced;
    blocks_[numbers[1]] = cached.emplace(numbers[2], blocks_[numbers[1]]).first->second;
    return {Verb::kDone, {cache_bytes}};
  }
  if (note.verb == Verb::kStage) stages_.push_back(note);
  if (note.verb == Verb::kCollect) collecting_ = numbers;
  if (note.verb == Verb::kAnswer) {
    TestWorker& worker = *workers.at(numbers[1]);
    Note answer = worker.Ask({Verb::kHandshake, {job}, note.bytes});
    if (answer.verb == Verb::kFailed) return answer;
    if (answer.verb == Verb::kDone) worker.admitted_job = job;
    knock_ = answer.bytes;
  }
  if (note.verb == Verb::kEnd) {
    for (const auto& worker : workers) worker->Ask({Verb::kForget, {job}});
    for (size_t i = 1; i < numbers.size(); ++i) cached.erase(numbers[i]);
    blocks_.clear();
    stages_.clear();
    knock_.clear();
    ++ended_jobs;
  }
  return {Verb::kDone};
}

Note TestCluster::Wait(uint64_t job) {
  for (size_t i = 0; i < workers.size(); ++i) {
    if (workers[i]->admitted_job == job) continue;
    if (knock_.empty()) {
      knock_ = workers[i]->Ask({Verb::kIntroduce}).Flatten();
      if (tamper_with_introduction) tamper_with_introduction(knock_);
    }
    return {Verb::kKnock, {i}, knock_};
  }
  for (; !stages_.empty(); stages_.pop_front()) {
    if (Note answer = Run(job, stages_.front()); answer.verb == Verb::kFailed) return answer;
  }
  const auto first =
      blocks_[collecting_[1]][0].begin() + static_cast<std::ptrdiff_t>(collecting_[2]);
  Blocks results(first, first + static_cast<std::ptrdiff_t>(collecting_[3]));
  if (tamper_with_results) tamper_with_results(results);
  Note done{Verb::kDone};
  for (const Bytes& block : results) {
    files[{FileKind::kBlock, collecting_[4] + done.numbers.size()}] = block;
    done.numbers.push_back(block.size());
  }
  return done;
}

Note TestCluster::Run(uint64_t job, const Note& stage) {
  for (size_t part = 0; part < stage.numbers[3]; ++part) {
    std::array<std::map<size_t, Bytes>, 2> attempts;
    for (size_t i = 0; i < (speculates ? 2 : 1); ++i) {
      Note answer = RunTask(*workers[(part + i) % 2], job, stage, part, attempts[i]);
      if (answer.verb == Verb::kFailed) return answer;
    }
    for (const auto& [to, block] : attempts[0]) {
      blocks_[stage.numbers[1]][to].push_back(speculates && to % 2 == 1 ? attempts[1].at(to)
                                                                        : block);
    }
  }
  return {Verb::kDone};
}

Note TestCluster::RunTask(TestWorker& worker, uint64_t job, const Note& stage, size_t part,
                          std::map<size_t, Bytes>& outputs) {
  Blocks inputs;
  for (size_t i = kFirstSource; i < stage.numbers.size(); ++i) {
    const NodeId source = stage.numbers[i];
    const Blocks& some = blocks_[source][flows_[source] == Flow::kWhole ? 0 : part];
    inputs.insert(inputs.end(), some.rbegin(), some.rend());
  }
  if (tamper_with_inputs) tamper_with_inputs(stage.numbers[1], part, inputs);
  inputs.insert(inputs.begin(), stage.bytes);
  const uint64_t first_input = std::exchange(next_file_, next_file_ + inputs.size());
  const uint64_t first_output = std::exchange(next_file_, next_file_ + kMaxPartitions);
  Note run{Verb::kRun, {job, stage.numbers[1], part, ++tasks, first_output}};
  for (size_t i = 0; i < inputs.size(); ++i) {
    worker.host.files[{FileKind::kBlock, first_input + i}] = inputs[i];
    run.numbers.insert(run.numbers.end(), {first_input + i, inputs[i].size()});
  }
  Note answer = worker.Ask(run);
  size_t read = 0;
  for (size_t i = 0; i < inputs.size(); ++i) read += TakeFile(worker.host, first_input + i).size();
  size_t written = 0;
  for (size_t i = 0; i < answer.numbers.size(); ++i) {
    written += (outputs[answer.numbers[i]] = TakeFile(worker.host, first_output + i)).size();
  }
  most_task_bytes = std::max({most_task_bytes, read, written});
  return answer;
}

}  // namespace tacit::cluster
