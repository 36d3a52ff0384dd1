#include "shared/saves/reading/json_reader.hpp"

#include "shared/base/shallow_json.hpp"
#include "shared/base/text.hpp"
#include <fmt/format.h>

namespace throng {

namespace {

constexpr std::size_t max_quoted_characters = 40;

} // namespace

Json parse_object(std::string_view text) {
    Json json = is_shallow_json(text, most_containers) ? Json::parse(text, nullptr, false) : Json();
    if (!json.is_object()) throw std::runtime_error("The run's record is damaged.");
    return json;
}

void refuse_value(std::string_view name) {
    throw std::runtime_error(fmt::format("The run's record of '{}' is damaged.", name));
}

void refuse_unknown(std::string_view name) {
    throw std::runtime_error(
        fmt::format("The run was saved with '{}', which this version of Throng does not know.",
                    clean_text(name, max_quoted_characters)));
}

Json take_member(Json& object, std::string_view name) {
    const auto found = object.find(name);
    if (found == object.end()) return {};
    Json member = std::move(*found);
    object.erase(found);
    return member;
}

void refuse_leftovers(const Json& object) {
    if (!object.empty()) refuse_unknown(object.begin().key());
}

void read_json(Json& json, std::string_view name, bool& value) {
    if (!json.is_boolean()) refuse_value(name);
    value = json.get<bool>();
}

void read_json(Json& json, std::string_view name, double& value) {
    if (!json.is_number()) refuse_value(name);
    value = json.get<double>();
}

void read_json(Json& json, std::string_view name, float& value) {
    double exact = 0;
    read_json(json, name, exact);
    if (std::abs(exact) > std::numeric_limits<float>::max()) refuse_value(name);
    value = static_cast<float>(exact);
}

void read_json(Json& json, std::string_view name, std::uint64_t& value) {
    if (!json.is_number_unsigned()) refuse_value(name);
    value = json.get<std::uint64_t>();
}

void read_json(Json& json, std::string_view name, std::string& value) {
    if (!json.is_string()) refuse_value(name);
    value = json.get<std::string>();
}

void read_json(Json& json, std::string_view name, Vec2& value) {
    if (!json.is_object()) refuse_value(name);
    read_field(json, "x", value.x);
    read_field(json, "y", value.y);
    refuse_leftovers(json);
}

std::int64_t read_integer(const Json& json, std::string_view name, std::int64_t least, std::int64_t most) {
    if (!json.is_number_integer() || json.get<std::int64_t>() < least || json.get<std::int64_t>() > most)
        refuse_value(name);
    return json.get<std::int64_t>();
}

} // namespace throng
