#pragma once

#include <cstddef>
#include <iterator>

/// Lists the members that make up a struct's value, for messages, saving and hashing.
/// The names are part of the saved format.
#define THRONG_FIELDS(...)                                                                                   \
    template <class Visitor>                                                                                 \
    void fields(Visitor&& visitor) {                                                                         \
        visitor(#__VA_ARGS__, __VA_ARGS__);                                                                  \
    }

namespace throng {

template <class T>
concept HasFields = requires(T value) { value.fields([](auto&&...) {}); };

/// Whether `passes` holds for all that is reached through fields and lists.
template <class Value, class Test>
bool all_leaves(Value& value, const Test& passes) {
    bool all = true;
    if constexpr (HasFields<Value>)
        value.fields([&](const char*, auto&... members) { all = (all_leaves(members, passes) && ...); });
    else if constexpr (std::ranges::range<Value>)
        for (auto& element : value) all = all && all_leaves(element, passes);
    else
        all = passes(value);
    return all;
}

template <class Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

/// Enums that are stored, sent or read from content end in `Count`.
template <class Enum>
constexpr std::size_t count_of = index_of(Enum::Count);

} // namespace throng
