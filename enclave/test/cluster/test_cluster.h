// A cluster in one thread: two workers, and a host that runs a job's stages on them in turn.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "cluster/graph.h"
#include "cluster/worker.h"
#include "support/test_machine.h"

namespace tacit::cluster {

using Blocks = std::vector<Bytes>;

// Among the numbers of a stage's note.
constexpr size_t kFirstSource = 5;

struct TestWorker : TestMachine {
  TestWorker(MachineSetup setup, Hardware* hardware)
      : TestMachine(setup, 0), worker(machine, hardware) {}

  Note Ask(const Note& note) { return Note::Parse(worker.Serve(note.Flatten())); }

  Worker worker;
  uint64_t admitted_job = 0;
};

// The server's host.
class TestCluster : public MemoryHost {
 public:
  explicit TestCluster(Hardware* workers_hardware = nullptr);

  Bytes AskCluster(const Bytes& flat) override;
  // All that the server's host and the workers' have seen, but for the handshakes.
  std::vector<std::string> Seen() const;

  // May change a task's inputs, and the blocks that reach the server.
  std::function<void(NodeId stage, size_t part, Blocks& inputs)> tamper_with_inputs;
  std::function<void(Blocks& results)> tamper_with_results;
  std::function<void(Bytes& introduction)> tamper_with_introduction;
  // Runs each task on both workers, and gives each receiver the block of either attempt.
  bool speculates = false;
  size_t tasks = 0;
  size_t ended_jobs = 0;
  uint64_t cache_bytes = 1 << 20;
  size_t slices_sent = 0;
  size_t most_task_bytes = 0;                           // That one has read, or written.
  std::map<uint64_t, std::map<size_t, Blocks>> cached;  // By scan and partition.
  std::array<std::unique_ptr<TestWorker>, 2> workers;

 private:
  Note Dispatch(const Note& note);
  Note Wait(uint64_t job);
  Note Run(uint64_t job, const Note& stage);
  Note RunTask(TestWorker& worker, uint64_t job, const Note& stage, size_t part,
               std::map<size_t, Bytes>& outputs);

  std::mutex mutex_;
  std::map<NodeId, Flow> flows_;
  std::map<NodeId, std::map<size_t, Blocks>> blocks_;  // By receiver.
  std::deque<Note> stages_;                            // That have yet to run.
  Numbers collecting_;
  Bytes knock_;
  uint64_t next_file_ = 0;
};

}  // namespace tacit::cluster
