#include "core/format/share/journal.hpp"

namespace spxsign {

Journal Journal::decode(ByteView bytes) {
  DocumentReader fields(bytes, journal_format);
  Journal journal{.has_last_lot = fields.one_of("Last", {"yes", "no"}) == "yes"};
  while (!fields.at_end()) {
    std::string name = fields.text("Name");
    journal.outputs.push_back({fields.hex<Sha256Digest>("SHA256"), std::move(name)});
  }
  return journal;
}

std::string Journal::text() const {
  FieldWriter fields = journal_format.start().add("Last", has_last_lot ? "yes" : "no");
  for (const Transcript::Output& output : outputs) {
    fields.add("Name", output.name).add("SHA256", output.digest);
  }
  return fields.text();
}

} // namespace spxsign
