// Padded mode holds whatever a client's plans say, and where the owner requires it.

#include <set>

#include "session/session_fixture.h"

namespace tacit {
namespace {

constexpr int kRows = 100;

Word Bit(Fault fault) { return Word{1} << static_cast<int>(fault); }

Parcel Configuring(bool padded, int64_t result_rows = 0, int64_t join_rows = 0) {
  const json mode{{"padded", padded}, {"maxResultRows", result_rows}, {"maxJoinRows", join_rows}};
  return {{{"type", "configure"}, {"lockTimeoutMillis", 0}, {"mode", mode}}, {}};
}

class PaddedSessionTest : public SessionTest {
 protected:
  PaddedSessionTest() {
    Cells rows;
    for (int id = 0; id < kRows; ++id) rows.push_back({id, id % 10});
    EXPECT_EQ(Result(*client, Inserting(rows)), "done");
  }

  Word FaultsOf(Client& by, const PlanRun& run) {
    const Parcel done = by.Send(Request(run));
    EXPECT_EQ(done.header["type"], "done") << done.header;
    const std::set<json> verdicts{"WRITE_FAILED", "DENIED", "WRONG_LOGIN"};
    for (const json& reveal : done.header["revealed"]) {
      EXPECT_EQ(verdicts.count(reveal["reason"]), 1U) << reveal;
    }
    return done.body.at(0);
  }

  void RequireOfTable(bool padded) { SetOptions(1, "OBLIVIOUS", padded); }

  const json reply{{"sink", "reply"}};
  const json below = FilterOn(0, Call("LESS", {ColumnAt(0), Parameter(0)}, "BOOLEAN"));
};

TEST_F(PaddedSessionTest, APlanThatAsksForRevealsGetsNone) {
  client->Send(Configuring(true));
  const json compact{{"step", "compact"}, {"input", 2}};
  const json few = R"({"step": "aggregate", "input": 3, "keys": [1], "calls": [],
      "grouping": "FEW"})"_json;
  const PlanRun run{{ScanAll(), ScanAll(), JoinOn("INNER", 1, 1, {0}), compact, few}};
  EXPECT_EQ(FaultsOf(*client, run), 0U);
  EXPECT_EQ(Query(run).size(), 10U);
  client->Send(Configuring(true, 0, 999));
  EXPECT_EQ(FaultsOf(*client, run), Bit(Fault::kJoinBound));
}

TEST_F(PaddedSessionTest, ASinkIsBoundedThoughThePlanDoesNotCompact) {
  client->Send(Configuring(true, 5));
  const auto trace_of = [&](int below_id, Word faults) {
    host.trace.clear();
    EXPECT_EQ(FaultsOf(*client, {{ScanAll(), below}, reply, {below_id}}), faults);
    return host.trace;
  };
  const std::vector<std::string> within = trace_of(5, 0);
  EXPECT_EQ(within, trace_of(6, Bit(Fault::kResultBound)));

  const json keys{{"step", "project"}, {"input", 1}, {"expressions", {ColumnAt(0)}}};
  const auto deleting = [&](int below_id) {
    return PlanRun{{ScanAll(), below, keys}, SinkInto("delete"), {below_id}};
  };
  EXPECT_EQ(FaultsOf(*client, deleting(6)), Bit(Fault::kResultBound));
  EXPECT_EQ(FaultsOf(*client, deleting(5)), 0U);
  EXPECT_EQ(Query({{ScanAll(), below}, reply, {7}}), (Cells{{5, 5}, {6, 6}}));
  EXPECT_EQ(FaultsOf(*client, Inserting({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {-1, 0}})), 0U);
}

TEST_F(PaddedSessionTest, ABadModeIsRefused) {
  EXPECT_EQ(client->Try(Configuring(false, 5)), "08P01");
  EXPECT_EQ(client->Try(Configuring(true, -1)), "08P01");
  EXPECT_EQ(client->Try(Configuring(true, 0, kMaxPaddedSlots + 1)), "08P01");
}

TEST_F(PaddedSessionTest, AUserIsHeldToTheModeAtOnceAndCannotLiftIt) {
  AddUser("ann", kMaySelect);
  const auto ann = LogIn("ann", 2);
  const PlanRun scan{{ScanAll()}};
  EXPECT_EQ(FaultsOf(*ann, scan), 0U);
  client->Send(AboutUser("setUserMode", "ann", {1}));
  EXPECT_EQ(FaultsOf(*ann, scan), Bit(Fault::kUserMustPad));
  EXPECT_EQ(ann->Try(AboutUser("setUserMode", "ann", {0})), "42501");
  ann->Send(Configuring(true));
  EXPECT_EQ(FaultsOf(*ann, scan), 0U);
  ann->Send(Configuring(false));
  const auto [header, body] = Request(scan);
  EXPECT_EQ(ann->SendText(header.dump(), body).size(), 1U) << "It was sent rows";
}

TEST_F(PaddedSessionTest, ATableIsHeldToTheModeInAnOlderSnapshotToo) {
  const auto reader = Connect(2);
  const PlanRun scan{{ScanAll()}, reply, {}, {}, {}, false};
  EXPECT_EQ(FaultsOf(*reader, scan), 0U);
  RequireOfTable(true);
  EXPECT_EQ(FaultsOf(*reader, scan), Bit(Fault::kTableMustPad));
}

}  // namespace
}  // namespace tacit
