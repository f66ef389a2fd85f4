#include "operators/union.h"

#include <algorithm>
#include <numeric>

#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/splice.h"
#include "platform/error.h"

namespace tacit {
namespace {

void ConformColumn(Context& context, std::vector<Relation>& relations, size_t index) {
  Type type = relations[0].columns[index].type;
  size_t words = 0;
  bool nullable = false;
  for (const Relation& relation : relations) {
    const Column& column = relation.columns[index];
    if (column.type != type) {
      RequireWellFormed(column.type.is_text() && type.is_text(), "a union's types differ");
      type = {TypeKind::kText};
    }
    words = std::max(words, column.words.size());
    nullable |= column.nullable();
  }
  for (Relation& relation : relations) {
    Column& column = relation.columns[index];
    column = WithTextWidth(context, column, words);
    column.type = type;
    if (nullable && !column.nullable()) {
      column.nulls = Plane::Filled(context.pool(), relation.slots(), 0);
    }
  }
}

}  // namespace

void RequireUnionFits(const std::vector<Relation>& inputs) {
  std::vector<size_t> widest;
  for (const Relation& input : inputs) {
    widest.resize(std::max(widest.size(), input.columns.size()));
    for (size_t i = 0; i < input.columns.size(); ++i) {
      widest[i] = std::max(widest[i], input.columns[i].words.size());
    }
  }
  RequireRowFits(inputs.size() * std::accumulate(widest.begin(), widest.end(), size_t{0}));
}

void Conform(Context& context, std::vector<Relation>& relations) {
  const size_t columns = relations[0].columns.size();
  for (const Relation& relation : relations) {
    RequireWellFormed(relation.columns.size() == columns, "a union's inputs differ in columns");
  }
  for (size_t index = 0; index < columns; ++index) ConformColumn(context, relations, index);
}

Relation Union(Context& context, const std::vector<Relation>& inputs) {
  RequireWellFormed(!inputs.empty(), "a union has no input");
  std::vector<Relation> parts = inputs;
  Conform(context, parts);
  const auto splice = [&](auto plane_of) {
    Pieces pieces;
    for (const Relation& part : parts) pieces.push_back(Piece::All(plane_of(part)));
    return Splice(context, pieces);
  };
  Relation all{parts[0].columns, splice([](const Relation& part) { return part.live; }), true, {}};
  for (const Relation& part : parts) all.dense &= part.dense;
  for (size_t c = 0; c < all.columns.size(); ++c) {
    Column& column = all.columns[c];
    if (column.nullable()) {
      column.nulls = splice([&](const Relation& part) { return part.columns[c].nulls; });
    }
    for (size_t w = 0; w < column.words.size(); ++w) {
      column.words[w] = splice([&](const Relation& part) { return part.columns[c].words[w]; });
    }
  }
  return all;
}

Column WithTextWidth(Context& context, const Column& text, size_t words) {
  if (text.words.size() == words) return text;
  Column resized = text;
  resized.words.resize(words, Plane::Filled(context.pool(), text.words[0].rows(), 0));
  return resized;
}

Planes SignExtended(Context& context, const Planes& words, size_t count) {
  if (words.size() >= count) return words;
  return Joined(Planes(count - words.size(), Negative(context, words[0])), words);
}

}  // namespace tacit
