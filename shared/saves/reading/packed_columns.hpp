#pragma once

#include "shared/saves/packed.hpp"
#include <vector>

namespace throng {

/// One field's values in a packed record, not yet decoded. It points into the record's bytes.
struct Column {
    std::string_view name; ///< of the nearest field, for what lies in a list
    ColumnKind kind = ColumnKind::Object;
    std::size_t count = 0;
    std::string_view coded; ///< its numbers, or the lengths of its lists or texts
    std::size_t total = 0;  ///< the sum of those lengths
    std::string_view text;
    std::vector<Column> parts; ///< an object's fields, an array's places, or what is in its lists

    /// These two throw a sentence if they are damaged.
    std::vector<std::uint64_t> numbers() const;
    std::vector<std::uint64_t> lengths() const;
};

inline bool is_packed(std::string_view bytes) {
    return bytes.starts_with(packed_mark);
}

/// Throws a sentence unless the bytes are one record, within the limits that docs/storage.md gives.
Column parse_packed(std::string_view bytes);

} // namespace throng
