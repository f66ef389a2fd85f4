// Rewrites, truncation, notes and altered sequences.

#include "expressions/evaluate.h"
#include "transaction/integer_tables.h"

namespace tacit {
namespace {

class RewriteTest : public testing::Test, public IntegerTables {
 protected:
  RewriteTest() { padding = Padding(); }

  static Rewrite::NewColumn Kept(size_t column, bool nullable = true) {
    return {{kInteger, nullable}, column};
  }

  Rewrite::NewColumn Plus(size_t column, int32_t addend) {
    Formula sum = Constant(addend);
    const Expr value{Expr::Kind::kColumn, kInteger, column, 0, {}, {}};
    sum.expr = {Expr::Kind::kCall, kInteger, 0, 0, Operator::kAdd, {value, sum.expr}};
    return {{kInteger, true}, sum};
  }

  Word Rewritten(TableId id, const Rewrite& rewrite, size_t rules = 0,
                 const Alteration& further = {}) {
    SchemaChange change;
    Alteration& alteration = change.alterations.emplace_back(further);
    alteration.table = id;
    alteration.rewrite = rewrite;
    alteration.names.assign(2 + rewrite.columns.size() + rules, Marked(Name()));
    return Commit([&](Context& context, Transaction& own) {
      ChangeSchema(context, own, change, [&](const Relation& rows, const Formula& formula) {
        return Evaluate(context, rows, formula.constants, {formula.expr}).front();
      });
    });
  }

  // With a dead slot that would break most rules.
  TableId Filled(const std::vector<IndexDefinition>& indexes = {}) {
    const TableId id = Create({}, indexes);
    Insert(id, {{1, 30, 7}, {2, 20, 7}, {3, 10, kNull}, {4, kNull, 1}});
    Delete(id, 4);
    return id;
  }

  Word Truncated(const std::vector<TableId>& ids) {
    SchemaChange change;
    change.truncated_tables = ids;
    return Change(change);
  }

  void Noted(const Notes& notes) {
    SchemaChange change;
    change.notes = notes;
    Change(change);
  }

  static NoteWords NoteOf(std::vector<Word> words) {
    MarkSecret(words.data(), words.size() * sizeof(Word));
    return std::make_shared<const std::vector<Word>>(words);
  }
};

TEST_F(RewriteTest, RowsTakeTheOrderOfANewKeyAndRevealOnlySuccess) {
  const TableId id = Filled();
  EXPECT_EQ(Rewritten(id, {{Kept(1), Plus(2, 100), Kept(0)}, {0}}), 0U);
  EXPECT_EQ(reveals.size(), 1U);
  EXPECT_EQ(Revealed(Reason::kWriteFailed), Values{0});
  Restart();
  EXPECT_EQ(Read(id), (Rows{{10, kNull, 3}, {20, 107, 2}, {30, 107, 1}}));
  EXPECT_EQ(Insert(id, {{20}}), Bit(Fault::kDuplicateKey));
}

TEST_F(RewriteTest, DictionariesOutlastRestartsAndMergesAndRevealOnlyTheirSizes) {
  padding.reset();
  const TableId id = Filled();
  Alteration encrypt;
  encrypt.options.emplace().protection = Protection::kEncrypted;
  Alter(id, encrypt);
  Rewrite rewrite{{Kept(0), Kept(1), Kept(2)}, {0}};
  rewrite.columns[1].declared.encoding = {8};
  rewrite.columns[2].declared.encoding = {3};
  EXPECT_EQ(Rewritten(id, rewrite), 0U);
  EXPECT_EQ(Revealed(Reason::kDictionaryEntries), (Values{3, 2}));
  EXPECT_EQ(reveals.size(), 3U);
  Restart();
  EXPECT_EQ(Insert(id, {{5, 20, 9}}), 0U);
  Commit([&](Context& context, Transaction& own) { own.Vacuum(context, id); });
  EXPECT_EQ(Revealed(Reason::kDictionaryEntries), (Values{4, 3}));
  Restart();
  EXPECT_EQ(Read(id), (Rows{{1, 30, 7}, {2, 20, 7}, {3, 10, kNull}, {5, 20, 9}}));
}

TEST_F(RewriteTest, ATableThatFailsToBecomeEncryptedShowsNoDictionary) {
  const TableId id = Filled();
  Rewrite rewrite{{Kept(0), Kept(1), Kept(2)}, {0}};
  rewrite.columns[2].declared.encoding = {3};
  Alteration encrypt;
  encrypt.options.emplace().protection = Protection::kEncrypted;
  encrypt.checks = {Below(1, 30)};
  EXPECT_NE(Rewritten(id, rewrite, 1, encrypt), 0U);
  EXPECT_EQ(Revealed(Reason::kDictionaryEntries), Values{});

  encrypt.checks.clear();
  encrypt.indexes = {{{2}}};
  host.trace.clear();
  EXPECT_THROW(Rewritten(id, rewrite, 1, encrypt), Error);
  const std::string shown =
      "reveal " + std::to_string(static_cast<int>(Reason::kDictionaryEntries));
  for (const std::string& line : host.trace) EXPECT_NE(line.rfind(shown + " ", 0), 0U);

  encrypt.indexes.clear();
  EXPECT_EQ(Rewritten(id, rewrite, 0, encrypt), 0U);
  EXPECT_EQ(Revealed(Reason::kDictionaryEntries), Values{2});
  Restart();
  EXPECT_EQ(Read(id), (Rows{{1, 30, 7}, {2, 20, 7}, {3, 10, kNull}}));
}

TEST_F(RewriteTest, ARowThatDoesNotFitLeavesTheTableAsItWas) {
  const TableId id = Filled();
  const Rows before = Read(id);
  EXPECT_EQ(Rewritten(id, {{Kept(0), Kept(1), Kept(2, false)}, {0}}), Bit(Fault::kNullValue));
  EXPECT_EQ(Rewritten(id, {{Kept(0), Plus(1, INT32_MAX), Kept(2)}, {0}}),
            Bit(Fault::kNumberOutOfRange));
  EXPECT_EQ(Rewritten(id, {{Kept(0), Kept(1), {{kInteger}, Constant(5)}}, {2}}),
            Bit(Fault::kDuplicateKey));
  Restart();
  EXPECT_EQ(Read(id), before);
}

TEST_F(RewriteTest, AGeneratedColumnFollowsItsInputThroughARewriteAndACascade) {
  const TableId parent = Create();
  const TableId child = Create({Refers(1, parent, Action::kSetNull, 0, Action::kCascade)});
  Insert(parent, {{1}, {2}});
  Insert(child, {{7, 1, 101}, {8, 2, 102}});
  Alteration generate;
  generate.defaults = {{2, Generated::kStored, std::get<Formula>(Plus(1, 100).source)}};
  EXPECT_EQ(Alter(child, generate), 0U);
  EXPECT_EQ(Rewritten(child, {{Kept(0), Kept(2), Kept(1)}, {0}}, 1), 0U);
  EXPECT_EQ(Update(parent, {{1}}, {{5}}, 0), 0U);
  EXPECT_EQ(Delete(parent, 2), 0U);
  EXPECT_EQ(Read(child), (Rows{{7, 105, 5}, {8, kNull, kNull}}));
}

TEST_F(RewriteTest, ATableThatLosesItsKeyTakesRepeats) {
  const TableId id = Filled();
  EXPECT_EQ(Rewritten(id, {{Kept(0), Kept(1), Kept(2)}, {}}), 0U);
  EXPECT_EQ(Insert(id, {{1, 1, 1}}), 0U);
  Restart();
  EXPECT_EQ(Read(id), (Rows{{1, 30, 7}, {2, 20, 7}, {3, 10, kNull}, {1, 1, 1}}));
}

TEST_F(RewriteTest, RulesFollowTheirColumnsAndCannotOutliveThem) {
  const TableId parent = Filled({{{1}, true}});
  const TableId child = Create({Refers(1, parent, Action::kNoAction, 1)});
  EXPECT_THROW(Rewritten(parent, {{Kept(0), Plus(1, 1), Kept(2)}, {0}}, 1), Error);
  EXPECT_EQ(Rewritten(parent, {{Kept(0), Kept(2), Kept(1)}, {0}}, 1), 0U);
  Restart();
  EXPECT_EQ(Insert(parent, {{5, 0, 30}}), Bit(Fault::kDuplicateKey));
  EXPECT_EQ(Insert(child, {{1, 7}}), Bit(Fault::kMissingParent));
  EXPECT_EQ(Insert(child, {{1, 30}}), 0U);
}

TEST_F(RewriteTest, AnIndexAnswersOnlyForTheRowsThatItWasBuiltFrom) {
  const TableId id = Filled();
  const auto reindex = [&] {
    Commit([&](Context& context, Transaction& own) { own.Reindex(context, id); });
  };
  const auto found = [&](Transaction& reader, int32_t key) {
    Context context(db->machine);
    const KeyProbe probe{
        {0}, SelectColumns(RelationOf({{key}}), {0}), Wanted::kAny, {true, false, false}};
    const Relation rows = reader.Find(context, id, probe, {0});
    return Unmarked(AnyShared(context, rows, probe.keys).mask()) != 0;
  };
  reindex();
  const auto earlier = db->Begin();
  EXPECT_EQ(Rewritten(id, {{Kept(1), Kept(0), Kept(2)}, {0}}), 0U);
  reindex();
  EXPECT_TRUE(found(*earlier, 1));
  EXPECT_FALSE(found(*earlier, 10));
  EXPECT_TRUE(found(*db->Begin(), 10));
  EXPECT_FALSE(found(*db->Begin(), 1));
}

TEST_F(RewriteTest, TruncationKeepsACapacityAndLeavesNoOrphans) {
  const TableId parent = Filled();
  const TableId child = Create({Refers(1, parent, Action::kNoAction)});
  Alteration limited;
  limited.options = TableOptions{Storage::kAuto, 3};
  EXPECT_EQ(Alter(parent, limited), 0U);
  Insert(child, {{1, 1}});
  EXPECT_THROW(Truncated({parent}), Error);
  EXPECT_EQ(Truncated({parent, child}), 0U);
  EXPECT_TRUE(reveals.empty());
  Restart();
  EXPECT_EQ(db->Begin()->table(parent).slots(), 3U);
  EXPECT_EQ(db->Begin()->table(child).slots(), 0U);
  EXPECT_EQ(Insert(parent, {{1}, {2}, {3}}), 0U);
  EXPECT_EQ(Insert(parent, {{4}}), Bit(Fault::kCapacity));
}

TEST_F(RewriteTest, NotesLastThroughTheLogAndGoWithTheirTables) {
  const TableId table = Create();
  const TableId view = table + 1;
  EXPECT_THROW(Noted({{view + 1, NoteOf({1})}}), Error);
  Noted({{kSchemaNote, NoteOf({1})}, {table, NoteOf({2})}, {view, NoteOf({3})}});
  Noted({{kSchemaNote, NoteOf({})}, {view, NoteOf({4, 5})}});
  Restart();
  EXPECT_EQ(db->Begin()->notes().size(), 2U);
  SchemaChange drop;
  drop.dropped_tables = {table};
  Change(drop);
  Restart();
  const auto reader = db->Begin();
  ASSERT_EQ(reader->notes().size(), 1U);
  EXPECT_EQ(Unmarked(reader->notes().at(view)->at(1)), 5U);
  EXPECT_EQ(reader->next_id(), view + 1);
}

class AlteredSequenceTest : public RewriteTest {
 protected:
  static constexpr TableId kSequence = kFirstTableId;

  AlteredSequenceTest() {
    SchemaChange change;
    change.new_sequences = {std::make_shared<Sequence>(Marked(Name()), Options(1, 99999), 0)};
    Change(change);
  }

  static SequenceOptions Options(uint64_t increment, uint64_t most) {
    return Marked(SequenceOptions{1, increment, 1, most, 0});
  }

  Word Altered(std::optional<SequenceOptions> options, std::optional<uint64_t> restart = {}) {
    SchemaChange change;
    change.altered_sequences = {{kSequence, 0, Marked(Name()), options, restart}};
    return Change(change);
  }

  uint64_t Next() {
    Context context(db->machine);
    const auto own = db->Begin();
    uint64_t value = 0;
    own->DrawFrom(context, kSequence, 1, Counters::Shown::kAtOnce, [&](SequencePosition& position) {
      Advance(own->sequence(kSequence)->options, !SecretBool(), position);
      value = position.value;
    });
    return Unmarked(value);
  }
};

TEST_F(AlteredSequenceTest, NoValueComesTwiceAfterALargerIncrement) {
  EXPECT_EQ(Next(), 1U);
  EXPECT_EQ(Altered(Options(100, 99999)), 0U);
  EXPECT_EQ(Next(), 101U);
  EXPECT_EQ(Altered(Options(100, 100)), Bit(Fault::kNumberOutOfRange));
  EXPECT_EQ(Next(), 201U);
  Restart();
  EXPECT_GT(Next(), 201U);
}

TEST(AdvanceTest, APositionBeyondItsBoundsIsAtTheirEnd) {
  for (const uint64_t cycles : {0, 1}) {
    SequencePosition position = Marked(SequencePosition{50, ~uint64_t{0}});
    const SecretBool exhausted =
        Advance(Marked(SequenceOptions{1, 1, 1, 9, cycles}), !SecretBool(), position);
    EXPECT_EQ(Unmarked(exhausted.mask()) != 0, cycles == 0);
    EXPECT_EQ(Unmarked(position.value), cycles == 0 ? 50U : 1U);
  }
}

TEST_F(AlteredSequenceTest, ARestartIsDurable) {
  for (int i = 0; i < 40; ++i) Next();
  EXPECT_EQ(Altered({}, Marked(uint64_t{7})), 0U);
  Restart();
  EXPECT_EQ(Next(), 7U);
}

}  // namespace
}  // namespace tacit
