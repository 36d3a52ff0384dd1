#include "client/screens/play/advice.hpp"

#include "shared/bot/shopping.hpp"
#include "shared/sim/state/perks.hpp"
#include "shared/sim/state/synergy.hpp"
#include "shared/text/keywords.hpp"
#include "shared/text/phrases.hpp"

namespace throng::client {
namespace {

/// The model of a fight is too rough for smaller changes to mean anything.
constexpr float least_quoted_change = 0.015f;
constexpr float advice_share = 0.56f;

/// Some holdings take no slot, and giving those up would make no room.
bool makes_room(const PlayContext& play, const Offer& offer, DefIndex held) {
    return needs_room(play.content, play.kit.build, offer) &&
           replaced_by(play.content, play.kit.build, offer, held).def == held;
}

/// Empty if it completes nothing.
std::string name_completed(const Content& content, const Completion& completion) {
    if (completion.evolution != no_def) return tr_name(content.weapons[completion.evolution]);
    if (completion.reaction != no_def) return tr_name(content.reactions[completion.reaction]);
    if (completion.tag != no_def) return set_name(content.tags[completion.tag]);
    return completion.weapon_class != no_def ? set_name(content.classes[completion.weapon_class]) : "";
}

/// Later offers of a ribbon give way to earlier ones.
void offer_ribbon(Advice& advice, std::string text, Hue hue) {
    if (!advice.ribbon.text.empty()) return;
    advice.ribbon.text = std::move(text);
    advice.ribbon.hue = hue;
}

void add_estimates(Advice& advice, const Appraisal& before, const Appraisal& after) {
    const auto add = [&](float was, float now, const MsgId& doubled, const MsgId& changed) {
        const float change = was > 0 ? now / was - 1 : 0;
        if (change > 1)
            advice.lines.push_back({tr(doubled), Tone::Good});
        else if (std::abs(change) >= least_quoted_change)
            advice.lines.push_back({tr(changed, with_sign(std::round(100 * change) / 100, true)),
                                    change > 0 ? Tone::Good : Tone::Bad});
    };
    add(before.damage, after.damage, msgid("More than twice the damage in a crowd"),
        msgid("About {change} damage in a crowd"));
    add(before.toughness, after.toughness, msgid("More than twice the toughness"),
        msgid("About {change} toughness"));
}

void add_teammates_needs(Advice& advice, const PlayContext& play, const Offer& offer) {
    if (offer.kind >= OfferKind::Augment || is_evolution(play.content, offer)) return;
    for (const Seat seat : play.teammates()) {
        const std::string name =
            name_completed(play.content, completion_by(play.content, play.kit_of(seat).build, offer));
        if (name.empty()) continue;
        advice.lines.push_back(
            {tr("In {name}'s hands it completes {combination}", play.name_of(seat), name)});
        if (advice.wanted_by == max_players) advice.wanted_by = seat;
    }
}

void add_reactions(Advice& advice, const PlayContext& play, const Build& after, const Offer& offer) {
    const Content& content = play.content;
    const Reagents had = reagents_of(content, play.kit.build), has = reagents_of(content, after);
    const Reagents brought =
        reagents_of(content, perk_of(content, play.kit.build, offer), std::max(level_of(after, offer), 1),
                    stats_of(content, after)[Stat::Knockback]);
    Reagents built = bit_of(Reagent::Death);
    for (const FixtureBody& body : play.scene.fixtures)
        if (const FixtureDef& def = content.fixtures[body.traits.def]; def.role >= Role::Base)
            built |= reagents_of(content, def);
    for (const ReactionDef& reaction : content.reactions) {
        const Reagents lacking = reaction.needs & ~brought;
        if (can_start(reaction, had) && !can_start(reaction, has))
            advice.lines.push_back({tr("You lose {reaction}", tr_name(reaction)), Tone::Bad});
        if (lacking == reaction.needs) continue;
        bool is_possible = can_start(reaction, has);
        const Reagents other_half = lacking & ~bit_of(Reagent::Death);
        if (is_possible)
            advice.lines.push_back({other_half ? tr("{reaction} with your {statuses}", tr_name(reaction),
                                                    reagents_phrase(other_half))
                                               : tr("Sets off {reaction}", tr_name(reaction)),
                                    Tone::Good});
        for (const Seat seat : play.teammates()) {
            const Reagents theirs = reagents_of(content, play.kit_of(seat).build);
            if (other_half == 0 || !can_start(reaction, brought | theirs)) continue;
            is_possible = true;
            advice.lines.push_back({tr("{reaction} with {name}'s {statuses}", tr_name(reaction),
                                       play.name_of(seat), reagents_phrase(lacking)),
                                    Tone::Good});
            if (!can_start(reaction, had | theirs))
                offer_ribbon(advice, tr("{reaction} with {name}", tr_name(reaction), play.name_of(seat)),
                             Hue::Yellow);
        }
        if (!is_possible && can_start(reaction, brought | built))
            advice.lines.push_back(
                {tr("{reaction} with the base's {statuses}", tr_name(reaction), reagents_phrase(other_half)),
                 Tone::Good});
        else if (!is_possible)
            advice.lines.push_back(
                {tr("{reaction} would need {statuses}", tr_name(reaction), reagents_phrase(lacking)),
                 Tone::Aside});
    }
}

void add_sets(Advice& advice, const PlayContext& play, const Build& after, const Offer& offer) {
    const Content& content = play.content;
    const auto add = [&](const Named& set, std::span<const Perk> bonuses, std::span<const int> sizes, int had,
                         int count) {
        const auto next = std::ranges::upper_bound(sizes, had);
        if (next == sizes.end()) return;
        const std::string bonus = run_together(describe_perk(content, bonuses[next - sizes.begin()]));
        advice.lines.push_back({tr("{set}, {held} of {needed}: {bonus}", set_name(set), count, *next, bonus),
                                count >= *next ? Tone::Good : Tone::Neutral});
    };
    if (offer.kind == OfferKind::Weapon)
        for (const DefIndex held : content.weapons[offer.def].classes)
            add(content.classes[held], content.classes[held].bonuses, set_sizes,
                class_count(content, play.kit.build, held), class_count(content, after, held));
    const std::array<int, most_tags> had = tag_counts(content, play.kit.build),
                                     has = tag_counts(content, after);
    for (const DefIndex tag : named_of(content, offer).tags)
        if (!content.tags[tag].archetype.empty())
            add(content.tags[tag], content.tags[tag].bonuses, tag_set_sizes, had[tag], has[tag]);
}

void add_glossary(Advice& advice, const PlayContext& play, const Offer& offer) {
    const Content& content = play.content;
    if (const DefIndex evolution = evolution_using(content, play.kit.build, offer); evolution != no_def)
        advice.lines.push_back({fmt::format("{} = {}", tr_name(content.weapons[evolution]),
                                            describe_recipe(content, *content.weapons[evolution].recipe))});
    for (const Keyword& keyword : keywords_of(content, perk_of(content, play.kit.build, offer)))
        advice.lines.push_back({with_label(keyword.name, keyword.meaning), Tone::Aside});
}

Advice advice_on(const PlayContext& play, const Offer& offer, DefIndex replaced) {
    const Content& content = play.content;
    const Build& build = play.kit.build;
    Advice advice;
    if (offer.def == no_def) return advice;
    advice.title = tr_name(named_of(content, offer));
    if (!can_take(content, build, offer)) {
        add_glossary(advice, play, offer);
        return advice;
    }
    const Situation situation = situation_of(content, play.scene, play.shown.source->kits(), play.seat);
    advice.replaced =
        makes_room(play, offer, replaced) ? replaced : least_missed(content, build, situation, offer);
    Build& after = advice.after.emplace(build);
    take(content, after, offer, advice.replaced);
    if (advice.replaced != no_def) {
        offer_ribbon(advice, tr("Replaces {name}", tr_name(named_of(content, {offer.kind, advice.replaced}))),
                     Hue::Coral);
        advice.lines.push_back({advice.ribbon.text, Tone::Bad});
    }
    if (const std::string name = name_completed(content, completion_by(content, build, offer)); !name.empty())
        offer_ribbon(advice, tr("Completes {combination}", name), Hue::Green);
    Situation poorer = situation;
    poorer.gold = std::max(0.f, poorer.gold - static_cast<float>(offer.price));
    add_estimates(advice, appraise(content, build, situation), appraise(content, after, poorer));
    add_reactions(advice, play, after, offer);
    add_teammates_needs(advice, play, offer);
    if (advice.wanted_by != max_players && offer.price == 0 && play.kit.hand.can_be_passed() &&
        play.can_give()) {
        advice.ribbon.glow = seat_hue(advice.wanted_by);
        offer_ribbon(advice, tr("{name} needs this", play.name_of(advice.wanted_by)),
                     seat_hue(advice.wanted_by));
    }
    add_sets(advice, play, after, offer);
    add_glossary(advice, play, offer);
    return advice;
}

} // namespace

void Adviser::consider(const PlayContext& play, const std::vector<Offer>& offers) {
    const bool has_prices = std::ranges::any_of(offers, [](const Offer& offer) { return offer.price > 0; });
    const std::pair surroundings(has_prices ? play.me.gold : 0, play.scene.fixtures.size());
    bool is_stale = std::exchange(gold_and_fixtures_, surroundings) != surroundings;
    is_stale |= std::exchange(translator_, play.context.language.translator()) != translator_;
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (builds_[seat] == play.kit_of(seat).build) continue;
        builds_[seat] = play.kit_of(seat).build;
        is_stale = true;
    }
    if (!is_stale && offers == offers_) return;
    advice_.resize(offers.size());
    // What the player has seen named stays the one to go.
    for (std::size_t i = 0; i < offers.size(); ++i)
        advice_[i] =
            advice_on(play, offers[i],
                      i < offers_.size() && offers_[i].same_goods(offers[i]) ? advice_[i].replaced : no_def);
    offers_ = offers;
}

bool Adviser::replaces_any() const {
    return std::ranges::any_of(advice_, [](const Advice& advice) { return advice.replaced != no_def; });
}

void Adviser::replace_others(const PlayContext& play) {
    for (std::size_t i = 0; i < offers_.size(); ++i) {
        if (advice_[i].replaced == no_def) continue;
        const std::vector<Holding>& held = holdings_of(play.kit.build, offers_[i].kind);
        auto place = static_cast<std::size_t>(std::ranges::find(held, advice_[i].replaced, &Holding::def) -
                                              held.begin());
        for (std::size_t tries = 0;
             tries < held.size() && !makes_room(play, offers_[i], held[++place % held.size()].def);)
            ++tries;
        advice_[i] = advice_on(play, offers_[i], held[place % held.size()].def);
    }
}

void show_side_panels(PlayContext& play, Rect side, const Advice* advice) {
    if (advice) {
        Rect box = play.canvas.padded_panel(side.cut_bottom(side.h * advice_share, space::snug), space::snug);
        play.canvas.top_line(box, advice->title, Font::Body, bright);
        const Description nothing{{tr("It goes with nothing that you hold."), Tone::Aside}};
        show_scrolling(play.ui, "advice on " + advice->title, box,
                       advice->lines.empty() ? nothing : advice->lines, Font::Small);
    }
    show_stats(play.ui, side, play.content, play.kit.build,
               advice && advice->after ? &*advice->after : nullptr);
}

} // namespace throng::client
