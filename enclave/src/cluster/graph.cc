#include "cluster/graph.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace tacit::cluster {

std::vector<size_t> Node::ReceiversOf(size_t from) const {
  if (flow != Flow::kShuffled) return {flow == Flow::kKept ? from : 0};
  std::vector<size_t> all;
  for (size_t to = 0; to < receivers; ++to) {
    if (route(from, to)) all.push_back(to);
  }
  return all;
}

std::vector<size_t> Node::SendersTo(size_t to) const {
  if (is_from_server()) return {0};
  if (flow == Flow::kKept) return {to};
  std::vector<size_t> all;
  for (size_t from = 0; from < parts; ++from) {
    if (flow == Flow::kCollected || route(from, to)) all.push_back(from);
  }
  return all;
}

NodeId Graph::Add(Node node) {
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

std::vector<NodeId> Graph::NodesUnder(NodeId stage) const {
  std::set<NodeId> found{kParameters};
  std::vector<NodeId> unvisited{stage};
  while (!unvisited.empty()) {
    const Node& node = nodes_.at(unvisited.back());
    unvisited.pop_back();
    for (const NodeId input : node.inputs) {
      if (found.insert(input).second && nodes_[input].flow == Flow::kComputed) {
        unvisited.push_back(input);
      }
    }
  }
  return {found.begin(), found.end()};
}

std::vector<NodeId> Graph::SourcesOf(NodeId stage) const {
  std::vector<NodeId> ids = NodesUnder(stage);
  const auto is_computed = [&](NodeId id) { return nodes_[id].flow == Flow::kComputed; };
  ids.erase(std::remove_if(ids.begin(), ids.end(), is_computed), ids.end());
  return ids;
}

std::vector<Address> Graph::BlocksOf(NodeId source, size_t part) const {
  const Node& node = nodes_.at(source);
  const size_t to = node.flow == Flow::kWhole ? 0 : part;
  std::vector<Address> blocks;
  for (const size_t from : node.SendersTo(to))
    blocks.push_back({node.key == 0 ? source : kCachedNode, from, to});
  return blocks;
}

Digest LineageOf(NodeId node, size_t part, const std::vector<Digest>& inputs) {
  const std::array<uint64_t, 2> place{node, part};
  return ExtendDigest(ExtendDigest({}, place.data(), sizeof place), inputs.data(),
                      inputs.size() * sizeof(Digest));
}

}  // namespace tacit::cluster
