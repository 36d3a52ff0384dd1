#pragma once

#include "shared/base/joining.hpp"
#include "shared/content/ability.hpp"
#include "shared/content/content.hpp"

// The terms that descriptions use. Each is a whole message, which others take as an argument.

namespace throng {

/// Whose ability is being described.
enum class Side : std::uint8_t { Player, Enemy };

std::string percent(float share);
/// "+15%" or "-2".
std::string with_sign(float value, bool is_share = false);
/// For choosing a plural form. A fraction counts as several.
std::int64_t plural_count(float value);

/// "+15% Damage".
std::string stat_change(Stat stat, float change);
/// "burning enemies".
std::string victim_phrase(Victim victim);
/// "burn and oil".
std::string reagents_phrase(Reagents reagents);
/// "+4 Damage per 25 gold held (up to ×8)".
std::string per_counter(const Content& content, const std::string& change, const Counter& counter,
                        bool shows_limit, Side side = Side::Player);

/// The same for the numbers of an ability, or nothing for one that does not scale.
std::string growth_phrase(const Content& content, const AbilityDef& ability, Side side = Side::Player);

/// A leveled number, as it is named in a list of gains.
struct Figure {
    const Leveled& value;
    MsgId label;
    bool is_share = false;

    std::string at(int level) const { return is_share ? percent(value.at(level)) : decimal(value.at(level)); }
};

std::vector<Figure> figures_of(const AbilityDef& ability);

inline constexpr float pixels_per_pace = 40;

} // namespace throng
