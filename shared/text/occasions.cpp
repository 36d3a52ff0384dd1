#include "shared/text/occasions.hpp"

namespace throng {
namespace {

struct Occasion {
    MsgId own, counted, of_ally;
};

// Translators: each of these opens a card's line, before a colon. After "Now" its first letter is made small.
constexpr std::array<Occasion, count_of<Trigger>> occasions{{
    {},
    {msgid("On hit"), msgid_n("Every {count} hit", "Every {count} hits"), msgid("When a teammate hits")},
    {msgid("On crit"), msgid_n("Every {count} crit", "Every {count} crits"), msgid("When a teammate crits")},
    {msgid("On kill"), msgid_n("Every {count} kill", "Every {count} kills"), msgid("When a teammate kills")},
    {msgid("When an attack ends"), {}, msgid("When a teammate ends an attack")},
    {msgid("On dash"), msgid_n("Every {count} dash", "Every {count} dashes"),
     msgid("When a teammate dashes")},
    {msgid("When hurt"), msgid_n("Every {count} wound", "Every {count} wounds"),
     msgid("When a teammate is hurt")},
    {msgid("On pickup"), msgid_n("Every {count} pickup", "Every {count} pickups"),
     msgid("When a teammate picks something up")},
    {msgid("On level-up"), msgid_n("Every {count} level", "Every {count} levels"),
     msgid("When a teammate levels up")},
    {msgid("Each stage"), msgid_n("Every {count} stage", "Every {count} stages"),
     msgid("When a teammate begins a stage")},
    {msgid("Survive a lethal hit"), {}, msgid("When a teammate would fall, they survive")},
    {msgid("On dodge"), {}, msgid("When a teammate dodges")},
    {msgid("When healed"), {}, msgid("When a teammate is healed")},
    {msgid("On reviving a teammate"), {}, msgid("When a teammate revives someone")},
    {msgid("When you fall"), {}, msgid("When a teammate falls")},
    {msgid("On buying"), msgid_n("Every {count} purchase", "Every {count} purchases"),
     msgid("When a teammate buys")},
    {msgid("On reroll"), {}, msgid("When a teammate rerolls")},
    {msgid("On a reaction"), msgid_n("Every {count} reaction", "Every {count} reactions"),
     msgid("When a teammate starts a reaction")},
    {msgid("Through a formation's gap"), {}, msgid("When a teammate passes through a gap")},
    {},
    {msgid("At full stacks, spend them"), {}, msgid("When a teammate fills their stacks")},
}};

/// Empty where it is the same as a player's.
MsgId enemy_occasion(Trigger trigger) {
    switch (trigger) {
    case Trigger::Expiry: return msgid("On death");
    case Trigger::Hit: return msgid("On touch");
    case Trigger::StageStart: return msgid("Once");
    case Trigger::Lethal: return msgid("Survives a lethal hit");
    case Trigger::Gap: return msgid("When you pass through a gap");
    default: return {};
    }
}

std::string occasion_phrase(const AbilityDef& ability, Side side) {
    if (ability.trigger == Trigger::Distance) {
        const int paces = std::max(1, rounded(static_cast<float>(ability.every) / pixels_per_pace));
        return ability.hears_allies ? tr_n("Every pace that a teammate runs",
                                           "Every {count} paces that a teammate runs", paces)
                                    : tr_n("Every pace", "Every {count} paces", paces);
    }
    if (side == Side::Enemy && ability.trigger == Trigger::Stacks)
        return tr("For every {number} that it eats", ability.every);
    const Occasion& occasion = occasions[index_of(ability.trigger)];
    const MsgId of_enemy = side == Side::Enemy ? enemy_occasion(ability.trigger) : MsgId{};
    std::string each = tr(ability.hears_allies ? occasion.of_ally
                          : of_enemy.empty()   ? occasion.own
                                               : of_enemy);
    if (ability.every <= 1) return each;
    return occasion.counted.empty() || ability.hears_allies
               ? tr("{occasion}, one time in {number}", each, ability.every)
               : tr_n(occasion.counted, ability.every);
}

/// Empty `occasion` is for an ability that is always there.
std::string with_condition(const std::string& occasion, Condition condition, const std::string& low_health,
                           Side side) {
    const bool is_steady = occasion.empty();
    switch (condition) {
    case Condition::Moving: return is_steady ? tr("While moving") : tr("{occasion} while moving", occasion);
    case Condition::Still: return is_steady ? tr("While still") : tr("{occasion} while still", occasion);
    case Condition::LowHealth:
        return is_steady ? tr("Under {percent} HP", low_health)
                         : tr("{occasion} under {percent} HP", occasion, low_health);
    case Condition::FullHealth: return is_steady ? tr("At full HP") : tr("{occasion} at full HP", occasion);
    case Condition::NearAlly:
        if (side == Side::Enemy) return is_steady ? tr("In a crowd") : tr("{occasion} in a crowd", occasion);
        return is_steady ? tr("Near a teammate") : tr("{occasion} near a teammate", occasion);
    case Condition::Shielded:
        return is_steady ? tr("While shielded") : tr("{occasion} while shielded", occasion);
    default: return is_steady ? tr("Always") : occasion;
    }
}

} // namespace

std::string trigger_phrase(const Content& content, const AbilityDef& ability, int level, Side side) {
    const bool is_timed = ability.trigger == Trigger::Cooldown;
    const float cooldown = ability.cooldown.at(level);
    // A player's summons are kept up, where an enemy's come again and again.
    const bool is_steady = is_timed && side == Side::Player &&
                           (ability.is_kept_up() || (ability.delivery == Delivery::Direct &&
                                                     ability.effects.boost_seconds > cooldown));
    std::string phrase = with_condition(is_steady  ? ""
                                        : is_timed ? tr("Every {seconds} s", cooldown)
                                                   : occasion_phrase(ability, side),
                                        ability.when, percent(content.rules.combat.low_health), side);
    if (ability.when_target)
        phrase = side == Side::Enemy && ability.when_target == Victim::Near
                     ? tr("{occasion} with you near", phrase)
                     : tr("{occasion} against {victims}", phrase, victim_phrase(*ability.when_target));
    Texts limits;
    if (ability.chance.at(level) < 1) limits.push_back(percent(ability.chance.at(level)));
    if (!is_timed && cooldown >= 0.5f) limits.push_back(tr("once in {seconds} s", cooldown));
    if (ability.charges > 0) limits.push_back(tr_n("once a stage", "{count} times a stage", ability.charges));
    if (ability.uses > 0)
        limits.push_back(side == Side::Enemy ? tr_n("once", "{count} times", ability.uses)
                                             : tr_n("once a run", "{count} times a run", ability.uses));
    return with_note(phrase, join_list(limits));
}

} // namespace throng
