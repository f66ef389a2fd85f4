// The requests that a stranger may make: to learn what the engine is, and to log in.
#pragma once

#include <cstdint>
#include <optional>

#include "crypto/tls.h"
#include "platform/hardware.h"
#include "relation/context.h"
#include "session/channel.h"
#include "session/engine.h"
#include "session/principal.h"
#include "session/requests.h"
#include "transaction/database.h"

namespace tacit {

// One for all sessions.
class Gate {
 public:
  struct Entry {
    Message reply;
    std::optional<Principal> principal = std::nullopt;
  };

  Gate(Database& database, Hardware* hardware, const EngineSettings& settings)
      : database_(database), hardware_(hardware), settings_(settings) {}

  const TlsServer& tls() const { return tls_; }
  uint32_t password_rounds() const { return settings_.password_rounds; }

  Message Hello(const Request& request) const;
  Message Attest() const;

  // Throws Diverged unless the database descends from the commit that the client saw. Files mean
  // nothing without their key, so a locked engine cannot answer.
  Message Prove(Context& context, const Request& request) const;

  // Leaks: whether the key is right, and whether the set-up token is.
  Entry Open(Context& context, Request& request) const;

  // These two do the same work whoever is named, and whether or not there is such a user.
  // Leaks: whether they succeed.
  Entry LogIn(Context& context, Request& request) const;
  Entry Resume(Context& context, Request& request) const;

 private:
  Roster::Found FindUser(Context& context, const Name& name) const;
  Entry Admit(Context& context, const Roster::Found& found, SecretBool proved) const;
  // It lasts until the password changes or the engine stops.
  Key TicketFor(const User& user) const;

  Database& database_;
  Hardware* const hardware_;
  const EngineSettings settings_;
  const TlsServer tls_;
  const Key ticket_key_ = Key::Random();
};

}  // namespace tacit
