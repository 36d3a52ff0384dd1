#pragma once

#include <string>
#include <vector>

#include "shared/content/ability.hpp"
#include "shared/content/content.hpp"

// The pieces that descriptions are made of.

namespace throng {

std::string number(float value);
std::string percent(float share);
/// "+15% Damage".
std::string stat_change(Stat stat, float change);
/// "burning" or "near you", after "enemies that are".
std::string_view victim_phrase(Victim victim);
/// "burn" or "heavy hits", which also read well after "your".
std::string_view reagent_phrase(Reagent reagent);
/// "burn and oil".
std::string reagents_phrase(Reagents reagents);
/// "per 25 gold held".
std::string counter_phrase(const Content& content, const Counter& counter);
/// "Every 2 s" or "On kill (20%)".
std::string trigger_phrase(const Content& content, const AbilityDef& ability, int level);

/// One thing that an ability does. The topic tells which parts of two abilities are about the same thing.
struct Part {
    std::string_view topic;
    std::string text;
};

std::vector<Part> action_parts(const Content& content, const AbilityDef& ability, int level);
/// "a shot at the nearest enemy, 14 damage".
std::string action_phrase(const Content& content, const AbilityDef& ability, int level);

/// "+4 damage per 25 gold held (up to ×8)", or nothing for an ability that does not scale.
std::string growth_phrase(const Content& content, const AbilityDef& ability);

/// A leveled number, as it is named in a list of gains.
struct Figure {
    const Leveled& value;
    const char* label;
    bool is_share = false;

    std::string text(float figure) const { return is_share ? percent(figure) : number(figure); }
    std::string at(int level) const { return text(value.at(level)); }
};

std::vector<Figure> figures_of(const AbilityDef& ability);

} // namespace throng
