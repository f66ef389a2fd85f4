// Keys, plans' slots, transactions and cancellation, as a client meets them.

#include <future>

#include "session/session_fixture.h"
#include "support/state_of.h"

namespace tacit {
namespace {

TEST(EngineTest, AnEmptyHostHasNoDatabaseUntilOneIsAskedFor) {
  RelayHost host;
  host.files[{FileKind::kSpill, 0}] = {1};
  Engine engine(host, nullptr, {kMinMemoryBytes, Isa::kPortable});
  EXPECT_TRUE(host.files.empty());
  Client client(engine, host, 1);
  EXPECT_EQ(client.Send(Hello()).header,
            R"({"type": "welcome", "databaseId": null, "keySalt": null})"_json);
  EXPECT_EQ(client.Try(Opening(Secret(0), 'a', false)), "3D000");
  EXPECT_EQ(client.Try(AboutUser("login", "ann", Secret(0))), "3D000");
  const json id = client.Send(Opening(Secret(0))).header["databaseId"];
  EXPECT_EQ(id.get<std::string>().size(), 32U);

  Engine restarted(host, nullptr, {});
  EXPECT_EQ(Client(restarted, host, 2).Send(Hello()).header["databaseId"], id);
}

TEST(EngineTest, TooSmallABudgetIsRefused) {
  RelayHost host;
  EXPECT_EQ(StateOf([&] { Engine(host, nullptr, {kMinMemoryBytes - 1}).Stop(); }), "22023");
}

TEST_F(SessionTest, OlderTlsIsRefused) {
  EXPECT_FALSE(Client(engine, host, 2, TLS1_2_VERSION).connected);
}

TEST_F(SessionTest, AClientWithoutTheKeyGetsNothing) {
  Client stranger(engine, host, 2);
  EXPECT_EQ(stranger.Try(Bare("ping")), "done");
  EXPECT_EQ(stranger.Try(Opening(Secret(0))), "28000");
  EXPECT_EQ(stranger.Try(Bare("catalog")), "28000");
  EXPECT_EQ(Result(stranger, {{ScanAll()}}), "28000");
}

TEST_F(SessionTest, TheCatalogGivesShapesAndReturnsNamesUnread) {
  Result(*client, Inserting({{1, 1}, {2, 2}}));
  const Parcel catalog = client->Send(Bare("catalog"));
  EXPECT_EQ(catalog.header["tables"], R"([{"id": 1, "primaryKey": [0], "slots": 2,
    "options": {"storage": "AUTO", "capacity": 0, "protection": "OBLIVIOUS", "requiresPadded": false},
    "indexes": [], "checks": [], "foreignKeys": [], "defaults": [], "columns": [
    {"type": {"kind": "INTEGER", "precision": 0, "scale": 0}, "nullable": false, "words": 1},
    {"type": {"kind": "INTEGER", "precision": 0, "scale": 0}, "nullable": true, "words": 1}]}])"_json);
  ASSERT_EQ(catalog.body.size(), 64U);
  EXPECT_EQ(catalog.body[47], 47U);
}

TEST_F(SessionTest, ARequestForAnotherSchemaDoesNothing) {
  const json drop{{"type", "dropTables"},
                  {"schemaVersion", schema_version},
                  {"autoCommit", true},
                  {"tables", {1}}};
  EXPECT_EQ(client->Result(drop), "done");
  EXPECT_EQ(client->Result(drop), "stale");
  EXPECT_EQ(Result(*client, Inserting({{1, 1}})), "stale");
  EXPECT_EQ(client->Send(Bare("catalog")).header["tables"], json::array());
}

TEST_F(SessionTest, KeepsPlansOnlyUpToALimitOnTheirBytes) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It sends many megabytes, of which none is secret";
  const auto send = [&](size_t slot) {
    auto [header, body] = Request({{ScanAll()}});
    header["slot"] = slot;
    std::string text = header.dump();
    text.resize(kMaxHeaderBytes - 4096, ' ');
    const json reply = client->SendText(text, body).back().header;
    return reply.value("state", "done");
  };
  for (size_t slot = 0; slot < 8; ++slot) ASSERT_EQ(send(slot), "done");
  EXPECT_EQ(send(8), "54000");
  EXPECT_EQ(send(7), "done");
}

TEST_F(SessionTest, ASlotKeepsItsPlanUntilAnotherIsSent) {
  auto [again, body] = Request(Inserting({{2, 2}}));
  again.erase("plan");
  EXPECT_EQ(client->Result(again, body), "08P01");
  Result(*client, Inserting({{1, 1}}));
  EXPECT_EQ(client->Result(again, body), "done");
  EXPECT_EQ(Result(*client, {{Bare("no step").header}}), "08P01");
  EXPECT_EQ(client->Result(again, body), "08P01");
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 1}, {2, 2}}));
}

TEST_F(SessionTest, RecordsMayArriveAByteAtATime) {
  client->bytes_per_call = 1;
  Result(*client, Inserting({{1, 2}}));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 2}}));
}

TEST_F(SessionTest, OnlyACommitKeepsATransactionsWrites) {
  Result(*Connect(2), Inserting({{1, 1}}, false));
  Result(*client, Inserting({{2, 2}}, false));
  EXPECT_EQ(
      client->Result({{"type", "vacuum"}, {"schemaVersion", schema_version}, {"tables", {1}}}),
      "25001");
  EXPECT_EQ(client->Try(Bare("rollback")), "done");
  Result(*client, Inserting({{3, 3}}, false));
  EXPECT_EQ(client->Try(Bare("commit")), "done");
  client = Connect(3);
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{3, 3}}));
}

TEST_F(SessionTest, AConflictFailsEverythingUntilTheTransactionEnds) {
  PlanRun read{{ScanAll()}};
  read.auto_commit = false;
  Query(read);
  const auto other = Connect(2);
  Result(*other, Inserting({{1, 1}}));
  EXPECT_EQ(Result(*client, Inserting({{2, 2}}, false)), "40001");
  EXPECT_EQ(Result(*client, read), "25P02");
  EXPECT_EQ(Result(*other, Inserting({{3, 3}})), "done");
  EXPECT_EQ(client->Try(Bare("commit")), "25P02");
  EXPECT_EQ(Query(read), (Cells{{1, 1}, {3, 3}}));
}

TEST_F(SessionTest, CancelFailsAWaitingStatementButNotALaterOne) {
  Result(*client, Inserting({{1, 1}}, false));
  const auto waiter = Connect(2);
  auto result = std::async(std::launch::async, [&] {
    return Result(*waiter, Inserting({{2, 2}}));
  });
  while (result.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    engine.Cancel(2);
  }
  EXPECT_EQ(result.get(), "57014");
  client->Send(Bare("commit"));
  engine.Cancel(2);
  EXPECT_EQ(Result(*waiter, Inserting({{2, 2}})), "done");
}

TEST_F(SessionTest, TheStallTimeoutEndsAnIdleUsersHoldOnARotation) {
  AddUser("ann", kMayInsert);
  const auto ann = LogIn("ann", 2);
  EXPECT_EQ(Result(*ann, Inserting({{1, 1}}, false)), "done");
  auto rotated =
      std::async(std::launch::async, [&] { return client->Try(Rotating(Secret(2), 'b')); });
  while (rotated.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    engine.Tick(10, 100);
  }
  EXPECT_EQ(rotated.get(), "done");
  EXPECT_EQ(ann->Try(Bare("commit")), "25P03");
  EXPECT_EQ(Query({{ScanAll()}}), Cells{});
}

TEST_F(SessionTest, AReaderIsToldOfOthersCommitsAndAStrangerCanAskForTheirProof) {
  const std::string before = client->head;
  const auto writer = Connect(2);
  Result(*writer, Inserting({{1, 1}}));
  Query({{ScanAll()}});
  EXPECT_NE(client->head, before);
  EXPECT_EQ(client->head, writer->head);

  Client stranger(engine, host, 3);
  EXPECT_EQ(stranger.Result({{"type", "prove"}, {"seen", before}}), "done");
  EXPECT_EQ(stranger.Result({{"type", "prove"}, {"seen", ScoresEngine().client->head}}),
            "diverged");
  EXPECT_EQ(stranger.Result({{"type", "prove"}, {"seen", "AAAA"}}), "08P01");
  EXPECT_EQ(stranger.Try(Bare("prove")), "08P01");
  EXPECT_EQ(stranger.head, "");
}

TEST_F(SessionTest, ABackupIsAFolderThatHoldsWhatWasCommitted) {
  Result(*client, Inserting({{1, 1}, {2, 2}}));
  const auto writer = Connect(2);
  Result(*writer, Inserting({{3, 3}}, false));
  RelayHost folder;
  for (const auto& [header, body] : client->SendText(Bare("backup").header.dump())) {
    if (header["type"] != "piece") continue;
    folder.Write({header["kind"].get<FileKind>(), header["number"]}, header["offset"], body.data(),
                 body.size() * sizeof(Word));
  }

  Engine restored(folder, nullptr, {});
  client = std::make_unique<Client>(restored, folder, 1);
  EXPECT_EQ(client->Try(Opening(key, 'a', false)), "welcome");
  EXPECT_EQ(client->Try(Bare("verify")), "done");
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 1}, {2, 2}}));
  // The backup's root has the same sequence number as this commit.
  writer->Send(Bare("commit"));
  EXPECT_EQ(client->Result({{"type", "prove"}, {"seen", writer->head}}), "diverged");
  client.reset();
}

TEST_F(SessionTest, OnlyTheOwnerBacksUpVerifiesAndRestores) {
  AddUser("ann", kMayInsert);
  const auto ann = LogIn("ann", 2);
  for (const char* type : {"backup", "verify", "restored"}) {
    EXPECT_EQ(ann->Result({{"type", type}, {"at", 1}}), "42501");
  }
}

TEST_F(SessionTest, StopSendsAwayAThreadThatWaitsForALock) {
  Result(*client, Inserting({{1, 1}}, false));
  const auto waiter = Connect(2);
  auto result = std::async(std::launch::async, [&] {
    return Result(*waiter, Inserting({{2, 2}}));
  });
  engine.Stop();
  EXPECT_NE(result.get(), "done");
  EXPECT_FALSE(waiter->connected);
}

}  // namespace
}  // namespace tacit
