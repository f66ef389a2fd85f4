// Records that are authentic, since a host has made them under a key of its own.

#include <functional>

#include "storage/encode.h"
#include "transaction/notes_database.h"

namespace tacit {
namespace {

class ForgeryTest : public testing::Test {
 protected:
  ForgeryTest() {
    db.Open();
    db.CreateTable();
    db.Insert(Book(1, 3));
    db.Delete(Book(1, 1));
    db.Vacuum();
    db.Insert(Book(2, 2));
  }

  Record RootOf(const Snapshot& snapshot) const {
    Record root = EncodeSnapshot(snapshot);
    PushHead(snapshot.head, root.facts);
    return root;
  }

  // Of opening the database with this root and an empty log, and reading all of its tables.
  std::string StateWith(const Record& root) {
    const Keyring keys = *db.database.store().keyring();
    MemoryHost forged;
    for (const auto& [id, content] : host.files) {
      std::vector<uint8_t>& file = forged.files[id] = content;
      if (id.first == FileKind::kLog) file.assign(Log::kHeadBytes, 0);
      if (id.first != FileKind::kRoot) continue;
      const std::vector<uint8_t> sealed = SealRecord(keys.key, keys.identity.checksum, root).bytes;
      file.resize(sizeof(Identity));
      file.insert(file.end(), sealed.begin(), sealed.end());
    }
    return StateOf([&] {
      NotesDatabase other(forged);
      other.Open(false);
      const auto transaction = other.Begin();
      Context context(other.machine);
      for (const TableId id : transaction->TableIds()) transaction->Read(context, id, {0, 1, 2});
    });
  }

  std::string StateWithRules(const std::function<void(Table&, Rules&)>& change) {
    Snapshot snapshot = *db.database.latest();
    Table table = *snapshot.tables.at(kNotes);
    const auto rules = std::make_shared<Rules>();
    change(table, *rules);
    table.rules = rules;
    snapshot.tables[kNotes] = std::make_shared<const Table>(table);
    return StateWith(RootOf(snapshot));
  }

  Formula FormulaOf(const Expr& expr, size_t rows = 1, bool timed = false) {
    return {expr, DenseRelation(db.pool, rows, {}), timed, {}};
  }

  MemoryHost host;
  NotesDatabase db{host};
};

TEST_F(ForgeryTest, AnyOneWrongFactIsDamageOrHarmless) {
  const Record root = RootOf(*db.database.latest());
  ASSERT_EQ(StateWith(root), kNoError);
  size_t refusals = 0;
  for (size_t at = 0; at < root.facts.size(); at += RUNNING_ON_VALGRIND ? 13 : 1) {
    for (const uint64_t wrong :
         {uint64_t{0}, root.facts[at] + 1, uint64_t{1000}, uint64_t{1} << 40, ~uint64_t{0}}) {
      Record forged = root;
      forged.facts[at] = wrong;
      const std::string state = StateWith(forged);
      ASSERT_TRUE(state == kNoError || state == "XX001") << at << " = " << wrong << ": " << state;
      refusals += state == "XX001" ? 1 : 0;
    }
  }
  EXPECT_GT(refusals, 0U);
}

TEST_F(ForgeryTest, ARuleThatDoesNotFitItsTableIsDamage) {
  const Expr one{Expr::Kind::kConstant, kInteger, 0, 1, {}, {}};
  const auto call = [](Operator op, const std::vector<Expr>& arguments) {
    return Expr{Expr::Kind::kCall, kInteger, 0, 0, op, arguments};
  };
  Expr deep = one;
  for (size_t depth = 0; depth < kMaxExpressionDepth; ++depth) {
    Expr outer = call(Operator::kAbs, {});
    outer.arguments.push_back(std::move(deep));
    deep = std::move(outer);
  }
  const auto with_default = [&](size_t column, const Formula& value) {
    return StateWithRules([&](Table&, Rules& rules) { rules.defaults = {{column, {}, value}}; });
  };
  EXPECT_EQ(with_default(1, FormulaOf(call(Operator::kAbs, {one}))), kNoError);
  EXPECT_EQ(with_default(3, FormulaOf(one)), "XX001");
  for (const Formula& value :
       {FormulaOf(one, 0), FormulaOf(one, 1, true), FormulaOf(deep),
        FormulaOf(call(Operator::kAbs, {})), FormulaOf(call(static_cast<Operator>(200), {one})),
        FormulaOf(call(static_cast<Operator>(9999), {one})),
        FormulaOf(call(Operator::kDefault, {one, one}))}) {
    EXPECT_EQ(with_default(1, value), "XX001");
  }

  const auto with_key = [&](const ForeignKey& key) {
    return StateWithRules([&](Table&, Rules& rules) { rules.foreign_keys = {key}; });
  };
  EXPECT_EQ(with_key({{1, 2}, kNotes, {2, 1}}), kNoError);
  EXPECT_EQ(with_key({{1, 2}, kNotes + 1, {2, 1}}), "XX001");
  EXPECT_EQ(with_key({{1}, kNotes, {2, 1}}), "XX001");
  EXPECT_EQ(with_key({{1}, kNotes, {3}}), "XX001");
  EXPECT_EQ(StateWithRules([](Table& table, Rules&) { table.indexes = {{{3}}}; }), "XX001");
}

}  // namespace
}  // namespace tacit
