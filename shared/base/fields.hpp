#pragma once

#include <cstddef>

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

template <class Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

/// Enums that are stored, sent or read from content end in `Count`.
template <class Enum>
constexpr std::size_t count_of = index_of(Enum::Count);

} // namespace throng
