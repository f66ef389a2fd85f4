// What the distributed operators build on. They run twice: in the server's engine, which has the
// tables and takes the decisions, and in each task, which replays those from a script to learn what
// its own stage is. So the workers are sent no code, and can do only what the plan leads to.
#pragma once

#include <cstddef>
#include <functional>
#include <set>

#include "cluster/graph.h"
#include "cluster/note.h"
#include "plan/execute.h"

namespace tacit::cluster {

// What only the server's engine can do.
class Server {
 public:
  virtual ~Server() = default;

  virtual Context& context() = 0;
  virtual const Arguments& arguments() const = 0;
  virtual TableReader& tables() = 0;

  virtual void Hold(NodeId whole, Relation rows) = 0;
  virtual void HoldOnly(const std::set<NodeId>& needed) = 0;
  virtual const Relation& Held(NodeId whole) const = 0;
  // For a node that slices this scan's rows. Gives nothing if they cannot be cached, and else the
  // job's first node for the same partitions, and its key's position.
  virtual Numbers Cache(NodeId sliced, const ScanStep& scan) = 0;
  // Has the cluster run all that the stage needs, so many of its own tasks at a time, and checks
  // their rows. Gives the slots of each in turn.
  virtual Relation Collect(NodeId stage, size_t tasks_at_once) = 0;
};

class Job {
 public:
  Job(const Machine& machine, const Distribution& distribution)
      : distribution_(distribution), rehearsal_(machine) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  const Distribution& distribution() const { return distribution_; }
  Graph& graph() { return graph_; }
  PagePool& pool() const { return rehearsal_.pool(); }

  // For running an operator on no rows, to learn the shape of its result.
  Task Rehearsal() { return {rehearsal_, 0, no_parameters_}; }
  void set_parameters_shape(const Relation& shape);

  // Nothing happens in a replay.
  virtual void OnServer(const std::function<void(Server&)>& act) = 0;
  // A replay gets the same numbers. Leaks: the numbers.
  virtual Numbers Decide(const std::function<Numbers(Server&)>& decide) = 0;

  uint64_t DecideOne(const std::function<uint64_t(Server&)>& decide);
  void NoteMethod(const char* method);

 private:
  const Distribution& distribution_;
  Graph graph_;
  Context rehearsal_;
  Relation no_parameters_;
};

}  // namespace tacit::cluster
