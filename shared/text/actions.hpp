#pragma once

#include "shared/text/phrases.hpp"

namespace throng {

/// What a part of an ability is about.
enum class Topic : std::uint8_t {
    Delivery,
    Damage,
    Burning,
    Poison,
    Chill,
    Freezing,
    Shock,
    Oil,
    Stun,
    Exposure,
    Executing,
    Knockback,
    Pull,
    Healing,
    Shield,
    Piercing,
    Bouncing,
    Splitting,
    Chaining,
    Repeats,
    Reviving,
    Gold,
    Taunt,
    Charge,
    Haste,
    Fetching,
    Carrying,
    Copying,
    Boost,
    Converting,
    Trail,
    FollowUp,
    Count
};

/// One thing that an ability does, in a clause that stands by itself.
struct Part {
    Topic topic;
    std::string text;
};

std::vector<Part> action_parts(const Content& content, const AbilityDef& ability, int level,
                               Side side = Side::Player);
/// "a shot at the nearest enemy, 14 damage".
std::string action_phrase(const Content& content, const AbilityDef& ability, int level,
                          Side side = Side::Player);
/// "burning", for an ability that has lost it.
std::string topic_phrase(Topic topic);

} // namespace throng
