#include "shared/content/warnings.hpp"

#include "shared/base/text.hpp"
#include "shared/content/ability.hpp"
#include "shared/content/art/art.hpp"
#include "shared/content/art/reading.hpp"
#include "shared/content/fixtures.hpp"
#include <fmt/format.h>

namespace throng {

namespace {

/// The tables of looks in which the client searches for a section's.
std::vector<std::string_view> look_families(std::string_view section) {
    if (section == "ability") return {family_names.begin(), family_names.begin() + index_of(Family::Shot)};
    if (section == "permanent") return {"upgrade", "item"};
    return {family_of_section(section)};
}

void warn_of_delivery_keys(const TableReader& reader, Delivery delivery, Problems& warnings) {
    using enum Delivery;
    const auto only_for = [&](std::initializer_list<Delivery> users,
                              std::initializer_list<std::string_view> keys) {
        if (std::ranges::count(users, delivery) == 0) reader.note_unused(keys, "with this carrier", warnings);
    };
    only_for({Projectile}, {"pierce", "split", "homing", "returns"});
    only_for({Projectile, Flicker}, {"bounce"});
    only_for({Projectile, Strike}, {"chain"});
    only_for({Area, Beam}, {"aura"});
    only_for({Area, Prop}, {"shape"});
    only_for({Prop}, {"placed"});
    only_for({Summon}, {"summons", "collects", "carries"});
    only_for({Projectile, Summon}, {"trail"});
    only_for({Direct}, {"lunge"});
}

} // namespace

void read_look(Loading& loading, TableReader& reader, std::string_view section, std::string& look) {
    reader.text("look", look, max_id_bytes);
    look = lower_case(look);
    const std::vector<std::string_view> families = look_families(section);
    if (loading.content.parts.size() > 1 && !look.empty())
        for (const std::string_view family : families)
            loading.looks_used.insert(fmt::format("{}.{}", family, look));
    if (!reader.has("look")) return;
    std::vector<std::string> known;
    for (const std::string_view family : families) {
        if (const toml::table* table = built_in_looks()[family].as_table()) {
            if (table->contains(look)) return;
            for (const auto& [name, entry] : *table) known.emplace_back(name.str());
        }
        if (const auto added = loading.sections.find(fmt::format("look.{}", family));
            added != loading.sections.end())
            std::ranges::copy(added->second.ids, std::back_inserter(known));
    }
    if (std::ranges::count(known, look) > 0) return;
    Problems& warnings = loading.content.warnings;
    if (known.empty()) return reader.note_unused({"look"}, fmt::format("in [{}]", section), warnings);
    if (warnings.size() < max_problems)
        report(warnings, reader.source_of("look"),
               fmt::format("There is no {} look '{}', so it gets a plain one.{}", section, look,
                           suggestion(look, known)));
}

void warn_of_unused_keys(Loading& loading, const TableReader& reader, const AbilityDef& ability,
                         Caster caster) {
    Problems& warnings = loading.content.warnings;
    warn_of_delivery_keys(reader, ability.delivery, warnings);
    if (caster == Caster::Enemy || caster == Caster::Hazard)
        reader.note_unused({"execute", "heavy", "converts", "trail", "collects", "carries", "copies",
                            "hasten", "revives", "hears"},
                           "for an enemy or a hazard", warnings);
    if (caster != Caster::Enemy && caster != Caster::Anyone)
        reader.note_unused({"first_phase", "last_phase", "affects", "rally", "ward", "cures", "snatch",
                            "devours", "formation", "vanishes"},
                           "except for an enemy", warnings);
    const bool is_timed = ability.trigger == Trigger::Cooldown;
    switch (caster) {
    case Caster::Player:
        reader.note_unused({"summons", "lunge"}, "for a player", warnings);
        if (ability.when_target && !has_victim(ability.trigger))
            report(warnings, reader.source_of("when"),
                   "This never holds, since only a hit, a crit, a kill or a reaction has a target.");
        break;
    case Caster::Enemy:
        reader.note_unused({"charges", "shield", "boost", "boost_seconds", "gold", "taunt", "aura", "pierce",
                            "bounce", "split", "chain"},
                           "for an enemy", warnings);
        if (ability.affects == Affected::Players && ability.delivery != Delivery::Direct)
            reader.note_unused({"shock", "oil", "mark", "rally", "ward", "cures", "devours"},
                               "unless 'affects' names the horde", warnings);
        if (ability.trigger == Trigger::Expiry)
            reader.note_unused({"cooldown"}, "at an enemy's death", warnings);
        break;
    case Caster::Hazard:
        reader.note_unused({"trigger", "when", "charges", "chance", "target", "range", "lead", "amount",
                            "repeat", "aura", "shield", "boost", "boost_seconds", "gold", "taunt", "scale",
                            "uses", "every"},
                           "in a hazard", warnings);
        break;
    case Caster::Fixture:
        reader.note_unused({"when", "charges", "chance", "summons", "lunge"}, "in a fixture", warnings);
        if (!is_timed)
            report(warnings, reader.source_of("trigger"),
                   "This is never cast, since a fixture's only trigger is 'cooldown'.");
        break;
    case Caster::Reaction:
        reader.note_unused({"trigger", "cooldown", "when", "charges", "uses", "every", "hears", "chance",
                            "target", "range", "lead", "amount", "repeat", "duration", "delay", "aura"},
                           "in a reaction", warnings);
        break;
    case Caster::Anyone: break;
    }
}

void warn_of_unused_keys(Loading& loading, const TableReader& reader, const FixtureDef& fixture) {
    constexpr std::string_view here = "in this role";
    Problems& warnings = loading.content.warnings;
    if (is_attractor(fixture.role))
        reader.note_unused({"price", "price_growth", "first_wave", "lends", "strengthens", "quickens"}, here,
                           warnings);
    else if (fixture.role != Role::Site)
        reader.note_unused({"seconds", "rewards"}, here, warnings);
    if (fixture.role != Role::Hoarder) reader.note_unused({"enemy"}, here, warnings);
}

} // namespace throng
