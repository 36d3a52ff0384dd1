#pragma once

#include <cstddef>
#include <iterator>
#include <string_view>
#include <vector>

/// Lists the members that make up a struct's value, for messages, saving and hashing. The names and the
/// members' defaults are part of the saved format. It does not compile if the list lacks a member.
#define THRONG_FIELDS(...) THRONG_FIELDS_BUT((), __VA_ARGS__)

/// The same for a struct with other members too, which come first and in brackets, each with a comma after
/// it.
#define THRONG_FIELDS_BUT(others, ...)                                                                       \
    template <class Visitor>                                                                                 \
    void fields(Visitor&& visitor) {                                                                         \
        visitor(#__VA_ARGS__, __VA_ARGS__);                                                                  \
    }                                                                                                        \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"") void                       \
    every_member_must_be_a_field() const {                                                                   \
        [[maybe_unused]] const auto& [THRONG_UNBRACKET others __VA_ARGS__] = *this;                          \
    }                                                                                                        \
    _Pragma("GCC diagnostic pop")
#define THRONG_UNBRACKET(...) __VA_ARGS__

namespace throng {

template <class T>
concept HasFields = requires(T value) { value.fields([](auto&&...) {}); };

/// The names in the text of a field list.
std::vector<std::string_view> split_field_names(std::string_view list);

/// Calls `visit(name, member, usual_member)` for each field, with the same field of `usual`.
template <HasFields Struct, class Visit>
void for_each_field(Struct& value, const Struct& usual, Visit visit) {
    value.fields([&](const char* list, auto&... members) {
        static const std::vector<std::string_view> names = split_field_names(list);
        // `fields` has no const form, and `usual` is only read.
        const_cast<Struct&>(usual).fields([&](const char*, const auto&... usual_members) {
            auto name = names.begin();
            (visit(*name++, members, usual_members), ...);
        });
    });
}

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
constexpr std::size_t count_of = static_cast<std::size_t>(Enum::Count);

} // namespace throng
