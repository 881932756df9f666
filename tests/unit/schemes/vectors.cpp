#include "unit/schemes/vectors.hpp"

#include "core/base/encoding.hpp"

#include <cstdio>
#include <cstdlib>
#include <memory>

#include <nlohmann/json.hpp>
#include <sodium.h>
#include <unistd.h>

namespace spxsign::test {

namespace {

std::string vector_folder() {
  const char* folder = std::getenv("SPXSIGN_VECTORS");
  if (folder == nullptr || access(folder, R_OK) != 0) {
    constexpr int status_skipped = 77;
    std::puts("skipped: $SPXSIGN_VECTORS names no folder of published vectors");
    static_cast<void>(std::fflush(stdout));
    std::_Exit(status_skipped);
  }
  return folder;
}

std::string text_of(const nlohmann::json& value) {
  if (value.is_string()) {
    return value.get<std::string>();
  }
  if (!value.is_array()) {
    return value.is_null() ? "" : value.dump();
  }
  std::string joined;
  for (const auto& element : value) {
    joined += text_of(element);
  }
  return joined;
}

const nlohmann::json& document(const std::string& file) {
  static std::map<std::string, nlohmann::json> parsed;
  if (!parsed.contains(file)) {
    const std::string path = vector_folder() + '/' + file + ".json";
    const std::unique_ptr<FILE, int (*)(FILE*)> stream(std::fopen(path.c_str(), "r"), std::fclose);
    if (!stream) {
      throw std::runtime_error("cannot open " + path);
    }
    parsed[file] = nlohmann::json::parse(stream.get());
  }
  return parsed[file];
}

} // namespace

Buffer Record::bytes(const std::string& name) const {
  return has(name) ? from_hex(text(name)).value() : Buffer();
}

std::vector<Record> records(const std::string& file, const std::string& pointer) {
  const nlohmann::json& found = document(file).at(nlohmann::json::json_pointer(pointer));
  std::vector<Record> list;
  for (const auto& object : found.is_array() ? found : nlohmann::json::array({found})) {
    Record& record = list.emplace_back();
    for (const auto& [name, value] : object.items()) {
      record.fields[name] = text_of(value);
    }
  }
  if (list.empty()) {
    throw std::runtime_error(file + " has nothing at " + pointer);
  }
  return list;
}

std::string sha256_hex(ByteView bytes) {
  std::array<std::uint8_t, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), bytes.data(), bytes.size());
  return to_hex(digest);
}

} // namespace spxsign::test
