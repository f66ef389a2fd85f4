#include "session/gate.h"

#include <string>

#include "crypto/base64.h"
#include "platform/error.h"
#include "platform/secret_bytes.h"
#include "session/replies.h"

namespace tacit {
namespace {

constexpr size_t kProtocolVersion = 1;

std::optional<CommitId> ParseSeen(const Request& request) {
  if (!request.header.Has("seen")) return std::nullopt;
  const std::optional<CommitId> seen = FromBase64<CommitId>(request.header["seen"].Text());
  RequireWellFormed(seen.has_value(), "seen is not 64 bytes in base64");
  return seen;
}

}  // namespace

Message Gate::Hello(const Request& request) const {
  if (request.header["version"].Natural() != kProtocolVersion) {
    throw Error(sqlstate::kProtocolViolation,
                "This engine speaks version " + std::to_string(kProtocolVersion) +
                    " of the protocol. Use the driver that came with it.");
  }
  return WelcomeReply(database_.Find());
}

Message Gate::Attest() const {
  if (hardware_ == nullptr) {
    throw Error(sqlstate::kFeatureNotSupported,
                "This engine is not on SGX hardware, so it has no evidence to give");
  }
  return EvidenceReply(hardware_->Attest(tls_.public_key()));
}

Message Gate::Prove(Context& context, const Request& request) const {
  const std::optional<CommitId> seen = ParseSeen(request);
  RequireWellFormed(seen.has_value(), "no commit to prove descent from");
  database_.OpenUnattended(context, seen);
  return DoneReply(context, {});
}

Gate::Entry Gate::Open(Context& context, Request& request) const {
  const bool create = request.header["create"].Boolean();
  const Digest salt = ParseKeySalt(request);
  BodyReader body(request, sizeof(Key) + sizeof(Digest));
  const SaltedKey key{body.TakeKey(), salt};
  const auto token = body.Take<Digest>();
  if (create && settings_.setup_token && !database_.Find() &&
      context.Reveal(!Same(token, *settings_.setup_token), Reason::kWrongKey)) {
    throw Error(sqlstate::kInvalidAuthorization,
                "Creating this server's database takes its set-up token. Set setupToken to the "
                "one that the server's operator has.");
  }
  const std::optional<Identity> opened = database_.Open(context, key, create, ParseSeen(request));
  if (!opened) return {StaleReply()};
  return {WelcomeReply(opened), Principal::Owner(database_, *opened)};
}

Gate::Entry Gate::LogIn(Context& context, Request& request) const {
  const auto [name, password] = TakeCredentials(request);
  const Roster::Found found = FindUser(context, name);
  return Admit(context, found, found.user.verifier.Accepts(password, password_rounds()));
}

Gate::Entry Gate::Resume(Context& context, Request& request) const {
  const auto [name, ticket] = TakeCredentials(request);
  const Roster::Found found = FindUser(context, name);
  return Admit(context, found, Same(ticket.bytes, TicketFor(found.user).bytes));
}

Roster::Found Gate::FindUser(Context& context, const Name& name) const {
  database_.OpenUnattended(context);
  return database_.latest()->schema.roster->Find(name);
}

Gate::Entry Gate::Admit(Context& context, const Roster::Found& found, SecretBool proved) const {
  if (context.Reveal(!(found.exists & proved), Reason::kWrongLogin)) {
    throw Error(sqlstate::kInvalidPassword, "The user name or the password is wrong");
  }
  // A plan with a false premise might leave part of a page unwritten, and then send it.
  context.pool().ZeroNewPages();
  return {AdmittedReply(TicketFor(found.user)), Principal::OfUser(database_, found.user.id)};
}

Key Gate::TicketFor(const User& user) const {
  return DeriveKey(ticket_key_, user.verifier.hash, "tacit ticket");
}

}  // namespace tacit
