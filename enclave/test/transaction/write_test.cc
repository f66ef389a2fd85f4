// Constraints, widths, slots and files, as writes leave them.

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "transaction/conform.h"
#include "transaction/notes_database.h"

namespace tacit {
namespace {

class WriteTest : public testing::Test {
 protected:
  WriteTest() {
    db.Open();
    db.CreateTable();
    host.trace.clear();
  }

  Table Stored(TableId id = kNotes) { return db.Begin()->table(id); }

  // The values revealed for a reason, in turn.
  std::vector<uint64_t> Reveals(Reason reason) {
    const std::string prefix = "reveal " + std::to_string(static_cast<int>(reason)) + " -1 ";
    std::vector<uint64_t> values;
    for (const std::string& line : host.trace) {
      if (line.rfind(prefix, 0) == 0) values.push_back(std::stoull(line.substr(prefix.size())));
    }
    return values;
  }

  MemoryHost host;
  NotesDatabase db{host};
  Context context{db.machine};
};

using Values = std::vector<uint64_t>;

TEST_F(WriteTest, AFailedWriteShowsTheHostOnlyThatItFailed) {
  db.Insert({{{1, 1}, "a"}});
  host.trace.clear();
  EXPECT_EQ(db.Insert({{{1, 2}, std::string(500, 'b')}, {{1, 1}, "c"}}), Bit(Fault::kDuplicateKey));
  EXPECT_EQ(Reveals(Reason::kWriteFailed), Values{1});
  EXPECT_EQ(host.trace.size(), 1U);
  EXPECT_EQ(db.Read(), (NoteRows{{{1, 1}, "a"}}));
}

TEST_F(WriteTest, ANullIsRefusedOnlyInALiveRowAndNamesItsColumn) {
  db.dead_slots = 1;
  Relation rows = db.Rows({{{1, 1}, "a"}});
  const auto transaction = db.Begin();
  transaction->Lock(kNotes);
  const std::vector<Word> only_dead{0, kAllOnes};
  rows.columns[2].nulls = Plane::Allocate(db.pool, 2);
  rows.columns[2].nulls.Write(0, 2, only_dead.data());
  transaction->Insert(context, kNotes, rows, false);
  EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);

  rows = db.Rows({{{1, 2}, "b"}});
  rows.columns[2].nulls = rows.live;
  transaction->Insert(context, kNotes, rows, false);
  EXPECT_EQ(Unmarked(context.faults().secret_bits()), Bit(Fault::kNullValue));
  EXPECT_EQ(Unmarked(context.faults().secret_detail()), FaultDetail(kNotes, 2));
  EXPECT_EQ(db.Read(*transaction), (NoteRows{{{1, 1}, "a"}}));
}

TEST_F(WriteTest, AColumnOfAnotherTypeIsRefused) {
  Relation rows = db.Rows({{{1, 1}, "a"}});
  rows.columns[1].type = Type{TypeKind::kDate};
  EXPECT_EQ(StateOf([&] { db.Begin()->Insert(context, kNotes, rows, false); }), "08P01");
}

TEST_F(WriteTest, TwoRowsMaySwapTheirKeys) {
  const NoteRows before{{{1, 1}, "a"}, {{1, 2}, "b"}};
  db.Insert(before);
  const auto transaction = db.Begin();
  EXPECT_EQ(db.Update(*transaction, before, {{{1, 2}, "a"}, {{1, 1}, "b"}}), 0U);
  EXPECT_EQ(db.Read(*transaction), (NoteRows{{{1, 1}, "b"}, {{1, 2}, "a"}}));
}

TEST_F(WriteTest, AnUpdateCannotInventOrSplitARow) {
  const Note real{{1, 1}, "a"};
  const Note invented{{0, 0}, "b"};
  db.Insert({real});
  const auto transaction = db.Begin();
  EXPECT_EQ(db.Update(*transaction, {invented}, {invented}), Bit(Fault::kFalseKey));
  EXPECT_EQ(db.Update(*transaction, {real, real}, Book(2, 2)), Bit(Fault::kFalseKey));
  EXPECT_EQ(db.Read(*transaction), NoteRows{real});
}

TEST_F(WriteTest, TextGrowsByPowersOfTwoAndOnlyForALiveValue) {
  const NoteRows notes{{{1, 1}, std::string(32, 'a')}, {{1, 2}, std::string(65, 'b')}};
  db.Insert({notes[0]});
  EXPECT_EQ(Stored().columns[0].words, 8U);
  db.Insert({notes[1]});
  EXPECT_EQ(Stored().columns[0].words, 32U);

  Relation dead = db.Rows({{{1, 3}, std::string(1000, 'c')}});
  dead.live = Plane::Filled(db.pool, 1, 0);
  dead.dense = false;
  db.Begin()->Insert(context, kNotes, dead, false);
  EXPECT_EQ(Reveals(Reason::kTextWidth), (Values{128, 128}));
  EXPECT_EQ(db.Read(), notes);
}

TEST_F(WriteTest, ZeroBytesCannotHideATextsLength) {
  db.Insert({{{1, 1}, std::string(60, '\0') + "a"}});
  EXPECT_EQ(Stored().columns[0].words, 16U);
}

TEST_F(WriteTest, TextPastTheLongestClassIsAFault) {
  EXPECT_EQ(db.Insert({{{1, 1}, std::string(kMaxTextBytes + 1, 'a')}}), Bit(Fault::kTextTooLong));
}

TEST_F(WriteTest, TextDoesNotGrowPastTheWidestStoredRow) {
  const auto state_with_room_for = [&](size_t words) {
    std::vector<ColumnLayout> stored{{kText, true, 8}, {kText, true, kMaxStoredRowWords - words}};
    const Relation rows = SelectColumns(db.Rows({{{1, 1}, std::string(33, 'a')}}), {0, 0});
    return StateOf([&] { FitText(context, stored, rows); });
  };
  EXPECT_EQ(state_with_room_for(16), kNoError);
  EXPECT_EQ(state_with_room_for(15), "54000");
}

TEST_F(WriteTest, AVarcharCountsCharactersAndNeverTakesMoreWordsThanThose) {
  const TableId id = db.CreateTable(true, Type{TypeKind::kVarchar, 10});
  std::string widest;
  for (int i = 0; i < 10; ++i) widest += "\xF0\x9F\x98\x80";
  EXPECT_EQ(db.Insert({{{1, 1}, "eleven long"}}, id), Bit(Fault::kTextTooLong));
  EXPECT_EQ(db.Insert({{{1, 1}, widest}}, id), 0U);
  EXPECT_EQ(Stored(id).columns[0].words, 10U);
  EXPECT_EQ(db.Read(id), (NoteRows{{{1, 1}, widest}}));
}

TEST_F(WriteTest, ATableWithoutAKeyKeepsDuplicatesInTheOrderThatTheyCame) {
  const TableId id = db.CreateTable(false);
  const NoteRows notes{{{2, 2}, "a"}, {{1, 1}, "b"}, {{2, 2}, "a"}};
  for (const Note& note : notes) EXPECT_EQ(db.Insert({note}, id), 0U);
  EXPECT_EQ(db.Read(id), notes);

  NotesDatabase restarted(host);
  restarted.Open();
  restarted.Insert({notes[1]}, id);
  Context later(restarted.machine);
  const Relation ids = restarted.Begin()->Read(later, id, {3});
  EXPECT_EQ(WordsOf(ids.columns[0].words[1]), (std::vector<Word>{0, 1, 2, 3}));
}

TEST_F(WriteTest, DeletedRowsKeepTheirSlotsUntilVacuumRevealsARoundedCount) {
  const NoteRows notes = Book(1, 1000);
  db.Insert(notes);
  db.Delete({notes.begin() + 101, notes.end()});
  EXPECT_EQ(Stored().slots(), 1000U);
  db.Vacuum();
  // Padmé keeps the top four bits of 101.
  EXPECT_EQ(Reveals(Reason::kVacuumedRows), Values{104});
  EXPECT_EQ(Stored().slots(), 104U);
  EXPECT_EQ(db.Read(), Book(1, 101));
}

TEST_F(WriteTest, VacuumStoresNothingOfADeletedRow) {
  const NoteRows notes = Book(1, 1000);
  db.Insert(notes);
  db.Delete({notes.begin() + 101, notes.end()});
  db.Vacuum();
  for (const Plane& plane : StoredPlanes(Stored().base.rows)) {
    const ReadPins page(plane, 0);
    std::vector<Word> rest(page[0] + 101, page[0] + plane.chunking().page_words());
    MarkPublic(rest.data(), rest.size() * sizeof(Word));
    EXPECT_EQ(rest, std::vector<Word>(rest.size()));
  }
}

TEST_F(WriteTest, VacuumOfADenseTableRevealsNothingAndThenDoesNothing) {
  db.Insert(Book(1, 1000));
  db.Vacuum();
  EXPECT_EQ(Reveals(Reason::kVacuumedRows), Values{});
  EXPECT_TRUE(Stored().dense() && Stored().delta.empty());
  host.trace.clear();
  db.Vacuum();
  EXPECT_EQ(host.trace, std::vector<std::string>{});
}

TEST_F(WriteTest, ManySmallCommitsLeaveFewPartsAndABoundedDelta) {
  const size_t commits = RUNNING_ON_VALGRIND ? 100 : kMinDeltaSlots + 100;
  const NoteRows notes = Book(1, commits);
  for (const Note& note : notes) {
    db.Insert({note});
    ASSERT_LE(Stored().delta.parts.size(), 1 + Log2Up(commits));
    ASSERT_LE(Stored().delta.slots(), kMinDeltaSlots);
  }
  EXPECT_EQ(db.Read(), notes);
}

TEST_F(WriteTest, AFullLogIsReplacedAndItsDeltasSurvive) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "Slow, and the recovery tests also save deltas";
  const TableId other = db.CreateTable();
  db.Insert(Book(7, 3), other);
  NoteRows notes = Book(1, 900);
  for (Note& note : notes) note.second = std::string(kMaxLogBytes / 1024, 'x');
  for (auto from = notes.begin(); from != notes.end(); from += 300) db.Insert({from, from + 300});
  notes.push_back({{2, 0}, "last"});
  db.Insert({notes.back()});
  db.Insert(Book(3, 200));
  EXPECT_EQ(host.files.count({FileKind::kLog, 1}), 0U);

  NotesDatabase restarted(host);
  restarted.Open();
  EXPECT_EQ(restarted.Read(other), Book(7, 3));
  EXPECT_EQ(restarted.Read().size(), notes.size() + 200);
}

TEST_F(WriteTest, AnOldBaseGoesOnlyAfterItsLastReader) {
  db.Insert(Book(1, 10));
  db.Vacuum();
  auto reader = db.Begin();
  db.Insert(Book(2, 10));
  db.Vacuum();
  EXPECT_EQ(CountFiles(host, FileKind::kSegment), 2U);
  EXPECT_EQ(db.Read(*reader), Book(1, 10));
  reader.reset();
  db.database.store().RemoveUnusedSegments();
  EXPECT_EQ(CountFiles(host, FileKind::kSegment), 1U);
  EXPECT_EQ(host.files.size(), 3U);
}

// Runs something in the middle of the next removal of a segment.
class InterruptedHost : public MemoryHost {
 public:
  void Remove(FileId file) override {
    if (file.kind == FileKind::kSegment && during) std::exchange(during, nullptr)();
    MemoryHost::Remove(file);
  }

  std::function<void()> during;
};

TEST(RemovalTest, ASegmentThatWillNotGoHoldsUpNoOtherAndIsTriedAgain) {
  InterruptedHost host;
  NotesDatabase db(host);
  db.Open();
  db.CreateTable();
  std::vector<decltype(db.Begin())> readers;
  for (const int first : {1, 2, 3}) {
    readers.push_back(db.Begin());
    db.Insert(Book(first, 10));
    db.Vacuum();
  }
  readers.clear();
  ASSERT_EQ(CountFiles(host, FileKind::kSegment), 3U);

  Store& store = db.database.store();
  host.during = [&] {
    store.RemoveUnusedSegments();  // As another session does before it replies.
    throw Error(sqlstate::kIoError, "The disk failed");
  };
  store.RemoveUnusedSegments();
  EXPECT_EQ(CountFiles(host, FileKind::kSegment), 2U);
  store.RemoveUnusedSegments();
  EXPECT_EQ(CountFiles(host, FileKind::kSegment), 1U);
}

class BulkLoadTest : public WriteTest {
 protected:
  static constexpr size_t kBatch = kBulkTableSlots + 1;

  // Text is left out, to keep the test quick.
  static NoteRows Blank(int32_t book, size_t count) {
    NoteRows notes = Book(book, count);
    for (Note& note : notes) note.second.reset();
    return notes;
  }

  void SetUp() override { ASSERT_EQ(db.Insert(*load, Blank(5, kBatch)), 0U); }

  std::unique_ptr<Transaction> load = db.Begin();
};

TEST_F(BulkLoadTest, GoesStraightToADenseSortedBase) {
  db.Insert(*load, Blank(3, kBulkBatchSlots));
  db.Commit(*load);
  EXPECT_TRUE(Stored().dense() && Stored().delta.empty());
  EXPECT_EQ(host.files.at({FileKind::kLog, 2}).size(), Log::kHeadBytes);
  NoteRows expected = Blank(3, kBulkBatchSlots);
  for (const Note& note : Blank(5, kBatch)) expected.push_back(note);
  EXPECT_TRUE(db.Read() == expected);
}

TEST_F(BulkLoadTest, FindsADuplicateWithinABatchAtOnce) {
  NoteRows batch = Blank(3, kBulkBatchSlots);
  batch.push_back(batch.front());
  EXPECT_EQ(db.Insert(*load, batch), Bit(Fault::kDuplicateKey));
}

TEST_F(BulkLoadTest, FindsADuplicateOfAnEarlierRowBeforeAnythingCanSeeIt) {
  EXPECT_EQ(db.Insert(*load, Blank(5, kBulkBatchSlots)), 0U);
  EXPECT_EQ(StateOf([&] { db.Read(*load); }), "23505");
  EXPECT_EQ(StateOf([&] { db.Commit(*load); }), "23505");
  EXPECT_EQ(db.Read(), NoteRows{});
}

TEST(NarrowTextTest, ALiveValueThatDoesNotFitIsAFault) {
  MemoryHost host;
  NotesDatabase notes(host);
  for (const size_t bytes : {8, 9}) {
    Context context(notes.machine);
    const Relation rows = notes.Rows({{{0, 0}, std::string(bytes, 'x')}, {{0, 1}, std::nullopt}});
    const Column text = NarrowText(context, rows.columns[0], rows.live, 2, Fault::kTextGrowth, 0);
    EXPECT_EQ(text.words.size(), 2U);
    EXPECT_EQ(Unmarked(context.faults().secret_bits()), bytes == 8 ? 0 : Bit(Fault::kTextGrowth));
  }
}

}  // namespace
}  // namespace tacit
