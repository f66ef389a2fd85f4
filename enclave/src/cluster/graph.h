// A job as a graph of nodes, each with some rows in each partition. The server's engine and every
// worker's build it for themselves, from the approved plan. Nothing in it is secret.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "cluster/block.h"
#include "crypto/digest.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit::cluster {

using NodeId = size_t;
// The server holds the statement's parameters, and every task gets them.
constexpr NodeId kParameters = 0;

// A node's rows in one partition: a relation for each sender, or else one.
using Portions = std::vector<Relation>;

struct Task {
  Context& context;
  size_t part;
  const Relation& parameters;
};

// It runs after its maker has returned, and on other machines, so it captures only public values.
// Its live rows and their slots must follow from those of its inputs, since the outputs of
// several attempts at one task may be mixed.
using Work = std::function<Portions(const Task&, const std::vector<Portions>& inputs)>;

// In the order of Flow.java, up to the last.
enum class Flow : uint8_t {
  kWhole,      // The server holds it, and each partition gets it all.
  kSliced,     // The server's work gives each partition its own rows.
  kKept,       // A stage whose tasks' rows stay where they are.
  kShuffled,   // A stage whose tasks give a relation for each receiver on their route.
  kCollected,  // A stage whose tasks' rows go to the server.
  kComputed,   // Inside the task of any stage that needs it.
};

struct Node {
  bool is_from_server() const { return flow == Flow::kWhole || flow == Flow::kSliced; }
  // The partitions that get a block from this one, and those from which it gets one.
  std::vector<size_t> ReceiversOf(size_t from) const;
  std::vector<size_t> SendersTo(size_t to) const;

  Flow flow;
  Relation shape;  // The columns and the order of all its rows, with no slots.
  size_t parts = 1;
  std::vector<NodeId> inputs = {};
  Work work = nullptr;
  // Of a shuffle.
  size_t receivers = 1;
  std::function<bool(size_t from, size_t to)> route = nullptr;
  // Of a computed node: whether it is cheaper to keep its rows than to compute them twice.
  bool costly = false;
  // Of a cached scan: which of the script's keys seals it, from one on. Zero is the job's own.
  size_t key = 0;
};

// A cached scan outlives its job's graph, so its blocks name this node, under a key of their own.
constexpr NodeId kCachedNode = 0;

// Each node comes after its inputs.
class Graph {
 public:
  NodeId Add(Node node);
  void set_key(NodeId id, size_t key) { nodes_.at(id).key = key; }
  size_t size() const { return nodes_.size(); }
  const Node& operator[](NodeId id) const { return nodes_.at(id); }

  // What a stage's task computes, and the nodes whose blocks it reads, in order.
  std::vector<NodeId> NodesUnder(NodeId stage) const;
  // Only the second kind.
  std::vector<NodeId> SourcesOf(NodeId stage) const;
  // The blocks of such a node that one partition reads.
  std::vector<Address> BlocksOf(NodeId source, size_t part) const;

 private:
  std::vector<Node> nodes_;
};

// Stands for a task and all that led to it: its place, and the lineage of each block that it read.
// The server's own blocks read none.
Digest LineageOf(NodeId node, size_t part, const std::vector<Digest>& inputs);

}  // namespace tacit::cluster
