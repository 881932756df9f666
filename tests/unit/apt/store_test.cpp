#include "repo/os/file/path.hpp"
#include "repo/store/rows.hpp"
#include "repo/store/schema.hpp"
#include "repo/store/update.hpp"
#include "unit/scratch.hpp"
#include "unit/trust/cast.hpp"

#include <sqlite3.h>
#include <sys/stat.h>

using namespace spxsign;

namespace {

TrustStore unsaved_store() { return TrustStore::read("/nonexistent/trust.db"); }

Offer offer_of_key(bool experimental, bool enrolment_only) {
  return {{.name = "vendor",
           .key = test::key(1),
           .experimental = experimental,
           .enrolment_only = enrolment_only}};
}

} // namespace

TEST_CASE("adding an entry again can widen it, and never narrows it") {
  TrustStore store = unsaved_store();
  const auto add = [&](bool experimental, bool enrolment_only) {
    return add_entry(store, offer_of_key(experimental, enrolment_only), false, test::today);
  };
  CHECK(add(false, true) == Change::added);
  CHECK(add(false, false) == Change::changed);
  CHECK(add(true, false) == Change::changed);
  CHECK(add(false, true) == Change::none);
  CHECK((store.get("vendor").experimental && !store.get("vendor").enrolment_only));

  const std::size_t logged = store.events().size();
  remove_entry(store, "nobody", test::today);
  CHECK(store.events().size() == logged);
}

TEST_CASE("a scope with a field that we do not know is not taken for a wider one") {
  TrustStore store = unsaved_store();
  store.put(offer_of_key(false, false).entry);
  const std::array<std::string, entry_columns> columns{
      "vendor", encode_public_key(test::key(1)), "Kinds: deb\nHosts: one\n", "0", "0", "", "", "0"};
  store.database().run("UPDATE entries SET scope = ?, checksum = ?",
                       {columns[scope_column], stored_checksum(columns, {})});
  const std::optional<Error> error = attempt([&] { return store.find("vendor"); });
  REQUIRE(error);
  CHECK(error->reason() == Reason::store);
  CHECK(error->cause().find("unknown field") != std::string::npos);
}

TEST_CASE("a store must have a version") {
  const TrustStore store = unsaved_store();
  store.database().run("PRAGMA user_version = 0");
  CHECK(test::outcome([&] { require_schema(store.database()); }) == "store");
}

TEST_CASE("a number is the first that is not null") {
  const Database database = Database::in_memory("test", {});
  CHECK(database.number("VALUES (?), (?), (?)", {nullptr, 2, 3}) == 2);
  CHECK_FALSE(database.number("SELECT ?", {nullptr}));
}

TEST_CASE("a file that cannot be opened or read is not called damaged") {
  const test::Scratch folder;
  const std::string socket = join_path(folder.path(), "socket");
  REQUIRE(::mknod(socket.c_str(), S_IFSOCK | 0600, 0) == 0);
  for (const auto& [path, failure] : {std::pair(socket, "cannot open"), {folder.path(), "cannot read"}}) {
    const std::string& file = path;
    const std::optional<Error> error =
        attempt([&] { return Database::read_only(file).number("PRAGMA user_version"); });
    REQUIRE(error);
    CHECK(error->cause().starts_with(failure));
  }
}

TEST_CASE("a store on disk has no image in memory") {
  const test::Scratch folder;
  TrustStore::modify(folder / "trust.db",
                     [](TrustStore& store) { store.revoke(test::key(1).fingerprint()); });
  CHECK_THROWS(Database::read_only(folder / "trust.db").image());
}

TEST_CASE("SQLite's lack of memory is reported as that") {
  const Buffer image(4 * mib);
  sqlite3_hard_heap_limit64(2 * mib);
  const std::optional<Error> error = attempt([&] { return Database::in_memory("test", image); });
  sqlite3_hard_heap_limit64(0);
  sqlite3_soft_heap_limit64(0);
  REQUIRE(error);
  CHECK(error->reason() == Reason::memory);
}
