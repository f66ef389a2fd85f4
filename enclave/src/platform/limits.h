// The sizes and limits that the engine works to.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tacit {

// All data is held in 32-bit words.
using Word = uint32_t;
constexpr Word kAllOnes = ~Word{0};
constexpr Word kTopBit = Word{1} << 31;

// Rows in a chunk: the unit of sealing, spilling and parallel work.
constexpr size_t kChunkRows = 8192;
// Kernels handle rows in multiples of this, whatever their vector width.
constexpr size_t kBlockRows = 64;

// The least size that is ever revealed.
constexpr size_t kMinRevealedSize = 64;
// Slots in any one relation. Row numbers must leave a word's top two bits free.
constexpr size_t kMaxSlots = size_t{1} << 29;
// Of maxResultRows, maxJoinRows and a table's capacity.
constexpr size_t kMaxPaddedSlots = kMaxSlots / 2;
// A table's capacity times the width of its rows, when the capacity is set.
constexpr uint64_t kMaxCapacityBytes = uint64_t{8} << 30;
// A padded many-to-many join has this many times its inputs' slots, unless maxJoinRows is set.
constexpr size_t kJoinGrowth = 8;

constexpr size_t kMinTextClassBytes = 32;
constexpr size_t kMaxTextBytes = size_t{64} << 10;
// Of text that is cast to a number, a boolean or a date.
constexpr size_t kMaxScannedBytes = 64;
constexpr uint32_t kMaxDecimalDigits = 38;
constexpr size_t kMaxColumns = 1600;
// Each word of a row takes a plane's handle, and the memory budget does not cover those.
constexpr size_t kMaxRowWords = size_t{1} << 22;
// An UPDATE holds a table's row several times over.
constexpr size_t kMaxStoredRowWords = kMaxRowWords / 4;
constexpr size_t kMaxExpressionDepth = 256;
// Inputs and outputs of all the gates that one step's expressions compile to.
constexpr size_t kMaxCircuitPins = size_t{1} << 22;
// The same with each shared gate counted at every use, which bounds the time to compile them.
constexpr size_t kMaxCircuitWork = 16 * kMaxCircuitPins;

constexpr size_t kMaxTables = 4096;
constexpr size_t kMaxSequences = 8192;
// Of a table's indexes, its checks and its foreign keys, each.
constexpr size_t kMaxRules = 1600;
constexpr size_t kMaxKeyColumns = 32;
constexpr size_t kMaxUsers = 1024;
// Of PBKDF2-HMAC-SHA256, as OWASP advises.
constexpr uint32_t kPasswordRounds = 600000;
constexpr size_t kMaxPlanSteps = 16384;
// Into all the steps of a plan that has plain ones.
constexpr size_t kMaxTracedColumns = size_t{1} << 26;
// Columns, keys or arguments in any one list of a request.
constexpr size_t kMaxListLength = 65535;
constexpr size_t kPlanSlots = 256;
// Of the headers that brought a session's plans, which the memory budget does not cover.
constexpr size_t kMaxKeptPlanBytes = size_t{128} << 20;
constexpr size_t kMaxSavepoints = 65535;

constexpr size_t kMaxHeaderBytes = size_t{16} << 20;
constexpr size_t kMaxBodyBytes = size_t{256} << 20;
// A whole message from a client that has not yet shown the key.
constexpr size_t kMaxStrangerBytes = size_t{64} << 10;
// These two bound the memory that a request takes once it is parsed.
constexpr size_t kMaxHeaderValues = size_t{1} << 21;
constexpr size_t kMaxRequestPlanes = size_t{1} << 20;
// Each level of an expression is an object and a list.
constexpr size_t kMaxHeaderDepth = 2 * kMaxExpressionDepth + 16;

// A commit that would take the log past this is a checkpoint instead.
constexpr size_t kMaxLogBytes = size_t{8} << 20;
// A commit folds a delta into its base once it has outgrown both of these.
constexpr size_t kMinDeltaSlots = 4096;
constexpr size_t kBaseSlotsPerDeltaSlot = 8;
// A batch this large, into a table larger than that, has its keys checked later.
constexpr size_t kBulkBatchSlots = 1024;
constexpr size_t kBulkTableSlots = size_t{1} << 18;
// So has any batch of several rows, once its transaction has inserted this many into the table.
constexpr size_t kBulkLoadSlots = size_t{1} << 15;
// A cascade around a cycle of foreign keys asks whether it is over once in so many rounds.
constexpr size_t kRoundsPerReveal = 4;
// A padded one cannot ask. It takes this many more rounds than it has keys to follow.
constexpr size_t kPaddedCascadeRounds = 16;
// A table that refers to itself is searched whole if it is this small, or after so many rounds.
constexpr size_t kSmallTreeSlots = 4096;
constexpr size_t kShallowTreeRounds = 16;
// Keys that trade places around a cycle of ON UPDATE CASCADE would do so for ever. So a
// statement may change referenced keys only this many more times than it has foreign keys to
// follow.
constexpr size_t kMaxRepeatedUpdates = 64;
// The values that a sequence makes durable before they are drawn. It grows with use.
constexpr size_t kMinSequenceReserve = 32;
constexpr size_t kMaxSequenceReserve = 1024;

// Of a relation on a cluster.
constexpr size_t kMaxPartitions = 1024;
constexpr size_t kMinPartitionBytes = size_t{1} << 10;
constexpr size_t kMaxPartitionBytes = size_t{1} << 30;
// The scans whose sealed partitions a cluster keeps between jobs, and for how long each serves.
constexpr size_t kMaxCachedScans = 32;
constexpr int64_t kCachedScanSeconds = 3600;
// An answer from a cluster, or from a worker to its host. The largest holds evidence.
constexpr size_t kMaxAnswerBytes = size_t{256} << 10;

constexpr size_t kMinMemoryBytes = size_t{4} << 20;
constexpr size_t kDefaultMemoryBytes = size_t{2} << 30;
// A page's descriptor cannot spill. So the rows that statements hold at once, spilled or not, may
// take this many times the memory budget, or this much if that is more.
constexpr size_t kWorkingBytesPerBudgetByte = 64;
constexpr uint64_t kMinWorkingBytes = 4 * kMaxCapacityBytes;

}  // namespace tacit
