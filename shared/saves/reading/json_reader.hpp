#pragma once

#include "shared/base/fields.hpp"
#include "shared/math/vec.hpp"
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace throng {

// Reads what `JsonWriter` wrote into a value that has its defaults. A missing field keeps its default. An
// unknown one, or a value of the wrong kind, throws a sentence that names it.

using Json = nlohmann::json;

/// An empty object takes three bytes to write, and hundreds to hold as an enemy.
inline constexpr std::size_t most_containers = 2'000'000;

/// Throws unless the text is one object, nested no deeper than any that the game writes.
Json parse_object(std::string_view text);

[[noreturn]] void refuse_value(std::string_view name);
[[noreturn]] void refuse_unknown(std::string_view name);

/// Removes the member from the object. Null if it has none.
Json take_member(Json& object, std::string_view name);
void refuse_leftovers(const Json& object);

void read_json(Json& json, std::string_view name, bool& value);
void read_json(Json& json, std::string_view name, float& value);
void read_json(Json& json, std::string_view name, double& value);
void read_json(Json& json, std::string_view name, std::uint64_t& value);
void read_json(Json& json, std::string_view name, std::string& value);
void read_json(Json& json, std::string_view name, Vec2& value);
std::int64_t read_integer(const Json& json, std::string_view name, std::int64_t least, std::int64_t most);

template <class Value>
void read_field(Json& object, std::string_view name, Value& value);

/// It empties the JSON as it goes.
template <class Value>
void read_json(Json& json, std::string_view name, Value& value) {
    if constexpr (HasFields<Value>) {
        if (!json.is_object()) refuse_value(name);
        for_each_field(value, value, [&](std::string_view field, auto& member, const auto&) {
            read_field(json, field, member);
        });
        refuse_leftovers(json);
    } else if constexpr (std::ranges::range<Value>) {
        if (!json.is_array()) refuse_value(name);
        if constexpr (requires { value.resize(0); }) value.resize(json.size());
        if (json.size() > value.size()) refuse_value(name);
        for (std::size_t i = 0; i < json.size(); ++i) read_json(json[i], name, value[i]);
    } else if constexpr (std::is_enum_v<Value>) {
        value = static_cast<Value>(read_integer(json, name, 0, count_of<Value> - 1));
    } else {
        value = static_cast<Value>(
            read_integer(json, name, std::numeric_limits<Value>::min(), std::numeric_limits<Value>::max()));
    }
}

template <class Value>
void read_field(Json& object, std::string_view name, Value& value) {
    if (Json member = take_member(object, name); !member.is_null()) read_json(member, name, value);
}

} // namespace throng
