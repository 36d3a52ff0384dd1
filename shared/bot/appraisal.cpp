#include "shared/bot/appraisal.hpp"

#include "shared/bot/reach.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/perks.hpp"
#include "shared/sim/state/synergy.hpp"

namespace throng {
namespace {

/// Procs feed on hits and kills, and stats on procs, so the model is run on its own result a few times.
constexpr int rounds = 4;
constexpr float stage_seconds = 32, run_seconds = 640;
/// Healing counts for as much as it gives in a bad spell of this length.
constexpr float bad_spell_seconds = 22;
constexpr float wounds_per_second = 0.22f;
constexpr float usual_gold_per_second = 4;
constexpr float still_share = 0.3f;

/// Rises like x at first, and never passes 1.
float saturating(float x) {
    return x / std::sqrt(1 + x * x);
}

/// What a build does in a second.
struct Flow {
    Stats stats;
    float damage = 0, hits = 0, kills = 0, casts = 0, reactions = 0;
    float healing = 0, healings = 0, shielding = 0, gold = 0, haste = 0;
    float summons = 0, decoys = 0, lives = 0;
    float held = 0, exposed = 0, exposure = 0, executed = 0,
          pushed = 0; ///< in bodies, but for the exposure's strength
    std::array<float, count_of<Reagent>> given{};
    std::array<float, status_count> bodies{};   ///< that would have each status, if no two were the same one
    std::array<float, status_count> strength{}; ///< added up over those
    std::vector<std::pair<DefIndex, float>> weapon_hits;
};

class Model {
public:
    Model(const Content& content, const Build& build, const Situation& situation)
        : content_(content), build_(build), situation_(situation), edges_(edges_of(content, build)),
          lasting_(stats_of(content, build)), factors_(gain_factors(content, build)),
          wave_(static_cast<float>(situation.stage) + 1 + 4 * situation.run_left),
          density_(0.55f + 0.055f * wave_), crowd_(26 * density_), enemy_hp_(20 + 18 * wave_) {
        now_.stats = lasting_;
        for (int round = 0; round < rounds; ++round) play_round();
    }

    Appraisal appraisal() const {
        const Stats& stats = now_.stats;
        const float blow = 12 + 1.6f * wave_;
        const float taken =
            after_armour(content_.rules, blow * (1 + stats[Stat::DamageTaken]), stats[Stat::Armour]) *
            (1 - stats[Stat::Dodge]);
        const float health =
            stats[Stat::MaxHp] * (1 + 0.5f * now_.lives) +
            (now_.healing + now_.shielding) * bad_spell_seconds +
            stats[Stat::GoldGuard] * content_.rules.combat.hp_per_gold * (10 + 0.6f * situation_.gold);
        const float control = 1 + 0.2f * share_of(Victim::Chilled) + 0.3f * share_of(Victim::Held) +
                              0.15f * saturating(now_.pushed / crowd_) + 0.2f * saturating(now_.decoys);
        const float footwork =
            stats[Stat::Speed] / 200 * (situation_.has_dash ? 0.85f + 0.15f * stats[Stat::DashRate] : 1);
        const float toughness = health * blow / taken * control * footwork;

        const float income =
            (stats[Stat::GoldGain] + (now_.gold + stats[Stat::Interest] * 1.2f) / usual_gold_per_second) /
            (1 - stats[Stat::Discount]);
        const float room = (stats[Stat::WeaponSlots] - 6) * 0.03f +
                           (build_.item_slots > 0 ? stats[Stat::ItemSlots] * 0.05f : 0);
        const float growth = (build_.item_slots > 0 ? 0.15f : 0.7f) * (income - 1) +
                             0.55f * (stats[Stat::XpGain] - 1) + 0.12f * stats[Stat::Luck] +
                             0.08f * saturating((stats[Stat::PickupRange] - 140) / 140) + room;
        const float burden = (1 + 0.55f * stats[Stat::HordeSize]) * (1 + 1.6f * stats[Stat::HordeSpeed]);
        const float root = std::sqrt(toughness / 100);
        return {now_.damage, toughness,
                (now_.damage + 5) *
                    (situation_.has_base ? std::sqrt(std::sqrt(root)) : root * std::sqrt(root)) *
                    std::max(0.2f, 1 + growth * situation_.run_left) / burden};
    }

private:
    float cover(std::size_t status) const {
        return 0.9f *
               saturating(now_.bodies[status] / crowd_ + (situation_.team_reagents >> status & 1 ? 0.4f : 0));
    }

    float share_of(Victim victim) const {
        switch (victim) {
        case Victim::Elite: return 0.2f;
        case Victim::Held: return 0.9f * saturating(now_.held / crowd_);
        case Victim::Exposed: return 0.9f * saturating(now_.exposed / crowd_);
        case Victim::Unhurt: return 0.3f;
        case Victim::Shared: return situation_.players > 1 ? 0.6f : 0.7f;
        case Victim::Unshared: return 1 - share_of(Victim::Shared);
        case Victim::Near: return 0.5f;
        case Victim::Far: return 0.25f;
        default: return cover(index_of(victim));
        }
    }

    float share_of(const AbilityDef& ability) const {
        const std::array<float, count_of<Condition>> shares{
            1, 1 - still_share / 2, still_share, 0.12f, 0.5f, 0.75f, saturating(now_.shielding)};
        return shares[index_of(ability.when)] * (ability.when_target ? share_of(*ability.when_target) : 1);
    }

    /// Triggers a second.
    float rate_of(const AbilityDef& ability, const HeldPerk& held) const {
        const Stats& stats = now_.stats;
        float hits = now_.hits;
        if (const auto own =
                std::ranges::find(now_.weapon_hits, held.weapon, &std::pair<DefIndex, float>::first);
            own != now_.weapon_hits.end())
            hits = own->second;
        const float own_share = hits / std::max(now_.hits, 0.01f),
                    in_company = situation_.players > 1 ? 1 : 0;
        switch (ability.trigger) {
        case Trigger::Hit: return hits;
        case Trigger::Crit:
            return hits * (stats[Stat::CritChance] +
                           content_.rules.reactions.shock_crit * share_of(Victim::Shocked));
        case Trigger::Kill: return now_.kills * own_share;
        case Trigger::Expiry:
            return held.weapon == no_def ? now_.casts
                                         : casts_of(content_.abilities[held.perk.abilities.front()], held, 0);
        case Trigger::Dash: return situation_.has_dash ? 0.5f * stats[Stat::DashRate] : 0;
        case Trigger::Hurt: return wounds_per_second * (1 - stats[Stat::Dodge]);
        case Trigger::Dodge: return wounds_per_second * stats[Stat::Dodge];
        case Trigger::Pickup: return 1.6f;
        case Trigger::Heal: return now_.healings;
        case Trigger::Reaction: return now_.reactions;
        case Trigger::Distance: return stats[Stat::Speed] * (1 - still_share / 2);
        case Trigger::LevelUp: return 1.2f / stage_seconds;
        case Trigger::StageStart: return 1 / stage_seconds;
        case Trigger::Purchase: return (build_.item_slots > 0 ? 0.3f : 2.5f) / stage_seconds;
        case Trigger::Reroll: return (build_.item_slots > 0 ? 0.6f : 1.5f) / stage_seconds;
        case Trigger::Gap: return 0.5f / stage_seconds;
        case Trigger::Revive:
        case Trigger::Fall: return 0.3f * in_company / stage_seconds;
        case Trigger::Stacks:
            return stack_rate(held, true) / static_cast<float>(content_.stacks[ability.stack].most);
        default: return 0.2f / stage_seconds;
        }
    }

    float casts_of(const AbilityDef& ability, const HeldPerk& held, int steps) const {
        const float cooldown = ability.cooldown.at(held.level, steps),
                    odds = share_of(ability) * ability.chance.at(held.level, steps);
        const float pace =
            held.weapon == no_def ? 1 : now_.stats[Stat::AttackSpeed] * (1 + std::min(now_.haste, 1.f));
        float casts = ability.trigger != Trigger::Cooldown
                          ? rate_of(ability, held) * odds / static_cast<float>(ability.every)
                      : ability.is_kept_up() ? odds
                                             : odds * pace / cooldown;
        if (ability.trigger != Trigger::Cooldown) casts /= 1 + casts * cooldown;
        if (ability.charges > 0) casts = std::min(casts, static_cast<float>(ability.charges) / stage_seconds);
        return ability.uses > 0 ? std::min(casts, static_cast<float>(ability.uses) / run_seconds) : casts;
    }

    /// Stacks gained or lost in a second.
    float stack_rate(const HeldPerk& held, bool gained) const {
        float rate = 0;
        for (const DefIndex index : held.perk.abilities)
            if (const AbilityDef& ability = content_.abilities[index];
                ability.effects.stacks != 0 && (ability.effects.stacks > 0) == gained)
                rate += casts_of(ability, held, 0) * static_cast<float>(std::abs(ability.effects.stacks));
        return rate;
    }

    float usual_stacks(const HeldPerk& held, const StackDef& stack) const {
        const auto most = static_cast<float>(stack.most);
        const float lost = stack_rate(held, false) + (stack.decay_seconds > 0 ? 1 / stack.decay_seconds : 0) +
                           most / run_seconds;
        return most * 0.9f * saturating(0.8f * stack_rate(held, true) / lost);
    }

    int usual_steps(const Counter& counter, const HeldPerk& held) const {
        const auto steps = [&](float count) { return steps_for(counter, count); };
        if (counter.most == 0) return 0;
        switch (counter.what) {
        case Counted::MissingHealth: return steps(30);
        case Counted::Gold: return steps(situation_.gold + 15);
        case Counted::EnemiesNear: return steps(13 * density_);
        case Counted::AlliesNear: return steps(situation_.players > 2 ? 2 : 1);
        case Counted::SecondsStill: return steps(1.6f);
        case Counted::SecondsUnhurt: return steps(8);
        case Counted::Distance: return steps(5 * now_.stats[Stat::Speed]);
        case Counted::Summons: return steps(now_.summons);
        case Counted::Shield:
            return steps(
                std::min(now_.shielding * 8, now_.stats[Stat::MaxHp] * content_.rules.harm.shield_limit));
        case Counted::Stacks: return steps(usual_stacks(held, content_.stacks[counter.subject]));
        default: return steps_in(content_, build_, now_.stats, counter);
        }
    }

    void add_help(const Casting& casting, float casts) {
        const Effects& effects = casting.ability.effects;
        if (const float amount = casting.value(effects.heal) + effects.heal_share * now_.stats[Stat::MaxHp];
            amount > 0) {
            // Some falls on full HP, and some on teammates.
            next_.healing += casts * amount * now_.stats[Stat::Healing] *
                             (casting.ability.delivery == Delivery::Area
                                  ? 0.5f + 0.3f * static_cast<float>(situation_.players)
                                  : 0.8f);
            next_.healings += casts;
        }
        next_.shielding += std::min(casts * casting.value(effects.shield) * 0.8f, 4.f);
        next_.gold += casts * effects.gold;
        next_.haste += casts * effects.hasten;
        if (effects.boosts)
            next_.stats.add(effects.boost,
                            effects.boost_seconds > 0
                                ? std::min(1.f, 1.2f * saturating(casts * effects.boost_seconds))
                                : casts * run_seconds * (0.15f + 0.45f * situation_.run_left));
    }

    void add_statuses(const Casting& casting, float hits, float power) {
        const Effects& effects = casting.ability.effects;
        const Stats& stats = now_.stats;
        const float lasting = hits * stats[Stat::Duration];
        const auto give = [&](Reagent status, float strength, float seconds) {
            if (strength <= 0) return;
            next_.given[index_of(status)] += hits;
            next_.bodies[index_of(status)] += lasting * std::min(seconds, 4.f);
            next_.strength[index_of(status)] += lasting * std::min(seconds, 4.f) * strength;
        };
        const auto damage_of = [&](const Leveled& listed) {
            return listed.any() ? (casting.value(listed) + effects.status_per_wave * wave_) * power : 0;
        };
        give(Reagent::Burn, damage_of(effects.burn), effects.status_seconds);
        give(Reagent::Poison, damage_of(effects.poison), effects.status_seconds);
        give(Reagent::Chill, casting.value(effects.slow) + casting.value(effects.freeze),
             std::max(casting.value(effects.freeze), effects.slow.any() ? effects.status_seconds : 0));
        give(Reagent::Shock, casting.value(effects.shock), casting.value(effects.shock));
        give(Reagent::Oil, casting.value(effects.oil), casting.value(effects.oil));
        const float knockback = casting.value(effects.knockback) * stats[Stat::Knockback];
        next_.given[index_of(Reagent::HeavyHit)] += effects.heavy ? hits : 0;
        next_.given[index_of(Reagent::Knockback)] +=
            knockback >= content_.rules.reactions.strong_knockback ? 0.6f * hits : 0;
        next_.pushed += hits * std::min(knockback / 250, 2.f);
        next_.held += lasting * std::max(casting.value(effects.freeze), casting.value(effects.stun));
        next_.exposed += effects.mark.any() ? lasting * effects.status_seconds : 0;
        next_.exposure = std::max(next_.exposure, casting.value(effects.mark));
        next_.executed += hits * casting.value(effects.execute);
    }

    void add_hits(const Casting& casting, float hits, float power) {
        const Effects& effects = casting.ability.effects;
        const Stats& stats = now_.stats;
        const bool is_hit = casting.ability.reaction == no_def;
        add_statuses(casting, hits, power);
        const float listed = casting.value(effects.damage) + effects.damage_per_wave * wave_;
        if (listed <= 0) return;
        const float crits =
            is_hit ? std::min(1.f, stats[Stat::CritChance] +
                                       content_.rules.reactions.shock_crit * share_of(Victim::Shocked))
                   : 0;
        const float blow = (listed * power * stats[Stat::Damage] + stats[Stat::FlatDamage]) *
                           (1 + crits * (stats[Stat::CritDamage] - 1));
        // What is more than an enemy has is wasted.
        next_.damage += hits * blow / (1 + blow / (3 * enemy_hp_));
        next_.hits += is_hit ? hits : 0;
    }

    void add_ability(DefIndex index, const HeldPerk& held, float casts, float power, bool is_own) {
        const AbilityDef& ability = content_.abilities[index];
        const Casting casting{ability, now_.stats, held.level, usual_steps(ability.counter, held),
                              is_own,  density_};
        const float summons = casts * summon_seconds_of(casting), hits = casts * hits_of(casting);
        const bool is_summon = ability.delivery == Delivery::Summon;
        if (is_summon) power *= 1 + now_.stats[Stat::SummonDamage];
        next_.summons += summons;
        next_.decoys += ability.effects.taunt > 0 ? summons : 0;
        next_.gold += ability.collects > 0 ? 0.15f * usual_gold_per_second * saturating(summons) : 0;
        next_.casts += ability.delivery != Delivery::Direct && !ability.is_kept_up() ? casts : 0;
        next_.damage +=
            summons * ability.carries * power * now_.damage / static_cast<float>(build_.weapons.size() + 2);
        add_hits(casting, hits, power);
        add_help(casting,
                 ability.helps_on_hit()
                     ? hits
                     : casts * (ability.delivery == Delivery::Area && (ability.aura || ability.duration.any())
                                    ? std::max(1.f, casting.seconds() / 2) / ability.interval
                                    : 1));

        const auto follow = [&](DefIndex next, float rate, bool stays_own) {
            if (next != no_def)
                add_ability(next, held,
                            std::min(rate * content_.abilities[next].chance.at(held.level), 200.f), power,
                            stays_own);
        };
        follow(ability.effects.cast,
               is_summon ? summons * now_.stats[Stat::AttackSpeed] / ability.interval
               : ability.delivery == Delivery::Direct ? casts
                                                      : hits,
               is_summon && is_own);
        follow(ability.trail,
               (is_summon ? summons : casts * std::max(0.8f, casting.value(ability.duration))) /
                   ability.interval * 0.6f,
               false);
        if (const DefIndex convert = ability.effects.converts; convert != no_def) {
            const AbilityDef& summon = content_.abilities[convert];
            const float odds = std::max(summon.chance.at(held.level), 0.001f);
            const float converts = std::min(hits * odds, content_.rules.combat.most_converts /
                                                             std::max(1.f, summon.duration.at(held.level)));
            next_.damage += 0.7f * converts * enemy_hp_;
            follow(convert, converts / odds, false);
        }
    }

    void add_reaction(const ReactionDef& reaction) {
        const auto given = [&](std::size_t reagent) {
            return reagent == index_of(Reagent::Death)
                       ? now_.kills
                       : now_.given[reagent] + (situation_.team_reagents >> reagent & 1 ? 3.f : 0.f);
        };
        float starts = 0, fuel = crowd_ * 1.5f, carriers = 0.5f;
        for (std::size_t fresh = 0; fresh < count_of<Reagent>; ++fresh) {
            float rate = reaction.needs >> fresh & 1 ? given(fresh) : 0;
            for (std::size_t other = 0; other < count_of<Reagent>; ++other)
                if (other != fresh && (reaction.needs >> other & 1))
                    rate *= other < status_count ? cover(other) : 0;
            starts += rate;
            if (reaction.consumes >> fresh & 1) fuel = std::min(fuel, 0.6f * given(fresh));
            if (reaction.through >> fresh & 1) carriers = cover(fresh);
        }
        const float front =
            1 +
            carriers * density_ * std::min(1.4f / reaction.fade, 4.f * static_cast<float>(reaction.branches));
        const float bodies = fuel * saturating(starts * front / std::max(fuel, 0.01f));
        next_.reactions += std::min(starts, bodies);
        const AbilityDef& effect = content_.abilities[reaction.ability];
        const float with_team = situation_.team_reagents & reaction.needs & all_statuses
                                    ? (1 + content_.rules.reactions.team_strength) / 2
                                    : 1;
        if (bodies > 0)
            add_hits({effect, now_.stats}, bodies * (effect.delivery == Delivery::Area ? 1.6f : 1),
                     0.75f * with_team * (1 + now_.stats[Stat::ReactionDamage]));
    }

    void add_perk(const HeldPerk& held) {
        const float hits_before = next_.hits;
        for (const Scaling& scaling : held.perk.scalings)
            if (!scaling.counter.follows_from_build())
                next_.stats.add(scaling.stats,
                                static_cast<float>(usual_steps(scaling.counter, held)) * held.times);
        for (const DefIndex index : held.perk.abilities) {
            const AbilityDef& ability = content_.abilities[index];
            if (ability.effects.stacks != 0) continue;
            if (ability.trigger == Trigger::Lethal)
                next_.lives += ability.uses > 0 ? static_cast<float>(ability.uses) * 0.6f : 1;
            const bool is_own = ability.trigger < Trigger::Hit ||
                                (ability.trigger > Trigger::Expiry && ability.trigger < Trigger::Reaction);
            add_ability(index, held, casts_of(ability, held, usual_steps(ability.counter, held)), held.power,
                        is_own);
        }
        if (held.weapon != no_def) next_.weapon_hits.emplace_back(held.weapon, next_.hits - hits_before);
    }

    void play_round() {
        next_ = {lasting_};
        for_each_perk(content_, build_, [&](const HeldPerk& held) { add_perk(held); });
        for (const ReactionDef& reaction : content_.reactions) add_reaction(reaction);
        const Stats& stats = now_.stats;
        for (const auto& [status, doses] :
             {std::pair{Reagent::Burn, 1.f}, {Reagent::Poison, content_.rules.combat.poison_doses}}) {
            const float bodies = next_.bodies[index_of(status)], room = 1.3f * crowd_ * doses;
            if (bodies > 0)
                next_.damage += 0.7f * next_.strength[index_of(status)] / bodies * room *
                                saturating(bodies / room) * stats[Stat::Damage] *
                                (1 + stats[Stat::StatusDamage]);
        }
        float gained = 1, kept = 1;
        for (std::size_t victim = 0; victim < edges_.size(); ++victim) {
            const float edge = std::max(edges_[victim], -1.f) * share_of(static_cast<Victim>(victim));
            gained += std::max(edge, 0.f);
            kept *= 1 + std::min(edge, 0.f);
        }
        next_.damage *= gained * kept * (1 + next_.exposure * share_of(Victim::Exposed)) *
                        (1 + 0.35f * saturating(3 * next_.executed / std::max(1.f, now_.kills * 3)));
        next_.kills = std::min(next_.damage / enemy_hp_, 2 * crowd_);
        const float stolen = 1 / (1 / std::max(next_.hits * stats[Stat::LifeSteal], 1e-4f) +
                                  content_.rules.combat.life_steal_seconds);
        next_.healing += (stolen + stats[Stat::Regeneration]) * stats[Stat::Healing];
        next_.healings += stolen + (stats[Stat::Regeneration] > 0 ? 1 : 0.05f);
        next_.summons = std::min(next_.summons, 60.f);
        apply_gains(next_.stats, lasting_, factors_);
        clamp_to_limits(next_.stats);
        now_ = std::move(next_);
    }

    const Content& content_;
    const Build& build_;
    const Situation& situation_;
    Edges edges_;
    Stats lasting_;
    Stats factors_;
    float wave_; ///< a little ahead, since a pick is for what is to come
    float density_;
    float crowd_; ///< how many enemies are within reach
    float enemy_hp_;
    Flow now_, next_;
};

} // namespace

Situation situation_of(const Content& content, const Scene& scene, const TeamKits& kits,
                       std::optional<Seat> whose) {
    const Seat own = whose.value_or(scene.self);
    const PlayerView& me = scene.players[own];
    const RunView& run = scene.run;
    Situation situation{.stage = run.stage,
                        .run_left = run.final_stage > 0
                                        ? std::max(0.f, 1 - static_cast<float>(run.stage) /
                                                                static_cast<float>(run.final_stage))
                                        : 0.5f,
                        .players = scene.team_size(),
                        .gold = static_cast<float>(me.gold),
                        .has_dash = me.mobility.dash_ticks > 0 || me.mobility.speed == 0 || me.down,
                        .has_base = scene.arena.has_rail()};
    for (Seat seat = 0; seat < max_players; ++seat)
        if (seat != own && scene.players[seat].present)
            situation.team_reagents |= reagents_of(content, kits[seat]->build) & all_statuses;
    for (const FixtureBody& body : scene.fixtures)
        situation.team_reagents |= reagents_of(content, content.fixtures[body.traits.def]) & all_statuses;
    return situation;
}

Appraisal appraise(const Content& content, const Build& build, const Situation& situation) {
    return Model(content, build, situation).appraisal();
}

} // namespace throng
