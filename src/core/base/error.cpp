#include "core/base/error.hpp"

#include "core/base/text.hpp"

#include <new>
#include <utility>

namespace spxsign {

std::string_view reason_word(Reason reason) {
  switch (reason) {
  case Reason::ok: return "ok";
  case Reason::garbled: return "garbled";
  case Reason::invalid: return "invalid";
  case Reason::altered: return "altered";
  case Reason::usage: return "usage";
  case Reason::no_signature: return "unsigned";
  case Reason::unknown: return "unknown";
  case Reason::expired: return "expired";
  case Reason::revoked: return "revoked";
  case Reason::scope: return "scope";
  case Reason::threshold: return "threshold";
  case Reason::name: return "name";
  case Reason::kind: return "kind";
  case Reason::unexpected: return "unexpected";
  case Reason::origin: return "origin";
  case Reason::suite: return "suite";
  case Reason::rollback: return "rollback";
  case Reason::conflict: return "conflict";
  case Reason::future: return "future";
  case Reason::outdated: return "outdated";
  case Reason::expiring: return "expiring";
  case Reason::stale: return "stale";
  case Reason::exhausted: return "exhausted";
  case Reason::experimental: return "experimental";
  case Reason::rehearsal: return "rehearsal";
  case Reason::unlogged: return "unlogged";
  case Reason::unreadable: return "unreadable";
  case Reason::unwritable: return "unwritable";
  case Reason::exists: return "exists";
  case Reason::malformed: return "malformed";
  case Reason::damaged: return "damaged";
  case Reason::unsupported: return "unsupported";
  case Reason::limit: return "limit";
  case Reason::passphrase: return "passphrase";
  case Reason::shares: return "shares";
  case Reason::store: return "store";
  case Reason::changed: return "changed";
  case Reason::declined: return "declined";
  case Reason::memory: return "memory";
  case Reason::fault: return "fault";
  case Reason::internal: break;
  }
  return "internal";
}

int exit_status(Reason reason) {
  int status = 0;
  for (const Reason first_of_status :
       {Reason::garbled, Reason::usage, Reason::no_signature, Reason::unreadable}) {
    status += reason >= first_of_status ? 1 : 0;
  }
  return status;
}

Error::Error(Reason reason, std::string cause, std::string hint)
    : reason_(reason), cause_(std::move(cause)), hint_(std::move(hint)) {}

std::string Error::message() const { return file_.empty() ? cause_ : file_ + ": " + cause_; }

Error Error::about(std::string_view file) const {
  Error named = *this;
  if (named.file_.empty()) {
    named.file_ = file;
  }
  return named;
}

Error over_limit(std::string_view what, std::size_t limit) {
  return {Reason::limit, concat("exceeds the limit of ", size_text(limit), " for ", what),
          "check that it is the right file, and get it again from its source"};
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {Reason::memory, "out of memory", "raise the memory limit, or use fewer threads with -j"};
  } catch (const std::exception& other) {
    return {Reason::internal, std::string("internal error: ") + other.what(), "please report this as a bug"};
  }
}

} // namespace spxsign
