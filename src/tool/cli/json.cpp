// The only file that includes nlohmann-json.
#include "tool/cli/json.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

namespace spxsign {

using nlohmann::ordered_json;

struct Json::Tree {
  ordered_json value;
};

Json::Json(Tree tree) : tree_(std::make_unique<Tree>(std::move(tree))) {}
Json::Json() : Json(Tree{ordered_json::object()}) {}
Json::Json(const Json& other) : Json(*other.tree_) {}
Json::~Json() = default;

Json& Json::operator=(Json other) {
  tree_.swap(other.tree_);
  return *this;
}

Json& Json::put(std::string_view name, Json value) {
  tree_->value[std::string(name)] = std::move(value.tree_->value);
  return *this;
}

Json& Json::merge(const Json& other) {
  tree_->value.update(other.tree_->value);
  return *this;
}

std::string Json::text() const {
  constexpr int one_line = -1;
  constexpr bool ascii_only = true;
  return tree_->value.dump(one_line, ' ', ascii_only, ordered_json::error_handler_t::replace);
}

Json Json::null() { return Json(Tree{nullptr}); }
Json Json::truth(bool value) { return Json(Tree{value}); }
Json Json::whole(std::int64_t number) { return Json(Tree{number}); }
Json Json::whole(std::uint64_t number) { return Json(Tree{number}); }
Json Json::of(std::string_view text) { return Json(Tree{text}); }

Json Json::of(double number) {
  // 128, not 128.0: a shell script can then calculate with it.
  const bool is_whole = std::abs(number) < 0x1p53 && number == std::trunc(number);
  return is_whole ? whole(static_cast<std::int64_t>(number)) : Json(Tree{number});
}

Json Json::list(const std::vector<Json>& elements) {
  Tree array{ordered_json::array()};
  for (const Json& element : elements) {
    array.value.push_back(element.tree_->value);
  }
  return Json(std::move(array));
}

} // namespace spxsign
