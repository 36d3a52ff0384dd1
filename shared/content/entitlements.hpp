#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"

#include <algorithm>
#include <array>

namespace throng {

enum class UnlockKind : std::uint8_t { Character, Weapon, Item, Map, Modifier, Danger, Count };

/// As the content's sections and receipts call them.
inline constexpr std::array<std::string_view, count_of<UnlockKind>> unlock_kind_names{
    "character", "weapon", "item", "map", "modifier", "danger"};

/// A definition that a challenge opens.
struct Unlock {
    UnlockKind kind = UnlockKind::Character;
    DefIndex def = 0;
    THRONG_FIELDS(kind, def)
    bool operator==(const Unlock&) const = default;
};

/// What a profile brings to a run. As constructed, it has no permanent upgrade and nothing is locked.
struct Entitlements {
    std::int64_t points = 0;          ///< earned in all, spent or not
    std::vector<std::uint8_t> levels; ///< of each of `Content::permanents`
    std::vector<Unlock> locked;
    THRONG_FIELDS(points, levels, locked)
    bool operator==(const Entitlements&) const = default;

    bool allows(UnlockKind kind, std::size_t def) const {
        return std::ranges::count(locked, Unlock{kind, static_cast<DefIndex>(def)}) == 0;
    }
};

} // namespace throng
