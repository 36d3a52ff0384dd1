#include "client/screens/play/views.hpp"

#include "shared/sim/state/perks.hpp"
#include "shared/text/figures.hpp"

// The parts of the HUD that show a build and what it is doing.

namespace throng::client {
namespace {

constexpr float weapon_slot_side = 58, item_slot_side = 36, chip_height = 32, sum_height = 20;
constexpr std::size_t weapons_across = 7, items_across = 11;
constexpr float item_pitch = item_slot_side + space::hair;
constexpr float widest_row =
    std::max(item_pitch * items_across, (weapon_slot_side + space::hair) * weapons_across);
constexpr float room_for_dash = 220;

constexpr struct {
    int fewest = 30;
    std::size_t most_shown = 2;
    float height = 52, linger_seconds = 1.8f;
} chain_style;

/// Places in rows that fill from the left, and go upward.
class Shelves {
public:
    Shelves(Rect& area, float height) : area_(&area), height_(height) {}

    Rect next() {
        if (taken_++ % weapons_across == 0) row_ = area_->cut_bottom(height_, space::hair);
        return row_.cut_left(weapon_slot_side, space::hair);
    }

private:
    Rect* area_;
    float height_;
    Rect row_;
    std::size_t taken_ = 0;
};

void show_count(Canvas& canvas, Rect chip, const Look& look, int count, float filled = 0) {
    canvas.fill(chip, hud_colour, corner::small);
    if (filled > 0)
        canvas.fill(Rect(chip).cut_left(chip.w * filled), faded(canvas.swatch(look.hue).base, 0.35f));
    canvas.icon(look, chip.cut_left(height::chip).centre(), icon::tiny);
    canvas.text(chip, std::to_string(count), Font::Tiny, paper, Align::Centre);
}

void show_bell(PlayContext& play, Rect row) {
    if (!play.scene.run.can_ring_bell || !play.session) return;
    const std::string key = play.ui.input.label(Verb::Bell);
    const float cap = play.ui.key_cap_width(key);
    const Rect whole = row.cut_left(weapon_slot_side + cap);
    play.canvas.fill(whole, hud_colour, corner::small);
    Rect inner = whole.inset(space::hair, 0);
    play.ui.key_cap(inner.cut_left(cap), key);
    play.canvas.icon(play.canvas.looks.sign("bell"), inner.centre(), icon::small);
    if (play.ui.clicked(whole)) play.ui.press_later(Verb::Bell);
}

/// The rows go above a watcher's controls where there is no room beside them.
Rect build_area(const PlayContext& play) {
    Rect area = play.hud_area();
    area.cut_bottom(space::snug);
    if (play.watch_strip && play.watch_strip->x - area.x < widest_row) area.cut_bottom(play.watch_strip->h);
    return area;
}

void show_items(PlayContext& play) {
    const auto held = upgrades_and_items(play.kit.build);
    for (std::size_t i = 0; i < held.size(); ++i) {
        const Rect slot = item_slot(play, i);
        play.canvas.fill(slot, hud_colour, corner::small);
        show_holding(play.canvas, slot, play.content, held[i].first, held[i].second);
    }
}

/// Takes a row from the column, unless it has faded.
void show_chain(Canvas& canvas, Rect& column, const Look& look, std::string_view name, int bodies,
                float pause) {
    const float opacity = saturated(3 * (chain_style.linger_seconds - pause));
    if (opacity == 0) return;
    Rect row = column.cut_top(chain_style.height, space::hair);
    Rect tail = row;
    const Colour plate = faded(ink, 0.8f * opacity);
    canvas.fill(tail.cut_left(0.7f * row.w), plate, 0);
    canvas.fade_across(tail, plate, faded(ink, 0));
    canvas.icon(look, row.cut_left(chain_style.height).centre(),
                icon::medium * opacity * (1 + 0.25f * spring(pause)));
    canvas.leading_text(row, short_number(bodies), Font::Heading,
                        faded(canvas.swatch(look.hue).near, opacity));
    canvas.text(row, name, Font::Small, faded(bright, opacity));
}

} // namespace

Rect item_slot(const PlayContext& play, std::size_t index) {
    const bool has_dash_button = play.session && play.ui.input.device() == Device::Touch;
    const std::size_t line = index / items_across;
    return anchored(build_area(play), Anchor::BottomRight, Vec2(item_slot_side))
        .moved(-item_pitch * static_cast<float>(index % items_across) - (has_dash_button ? room_for_dash : 0),
               -item_pitch * static_cast<float>(line));
}

void show_build_strip(PlayContext& play) {
    Canvas& canvas = play.canvas;
    const Build& build = play.kit.build;
    Rect area = build_area(play);
    // The cards take the rest of the bottom edge.
    if (!play.session || (play.kit.hand.cards.empty() && !play.me.trading)) show_items(play);

    Shelves weapons(area, weapon_slot_side), chips(area, chip_height);
    for (const Holding& weapon : build.weapons) {
        const Rect slot = weapons.next();
        canvas.fill(slot, hud_colour, corner::control);
        show_holding(canvas, slot, play.content, OfferKind::Weapon, weapon);
    }
    for (const HeldSet& set : sets_in(canvas.looks, play.content, build))
        if (set.is_earned) show_count(canvas, chips.next(), *set.look, set.count);
    const std::vector<DefIndex> stacks = stacks_in(play.content, build);
    for (std::size_t i = 0; i < std::min(stacks.size(), play.me.stacks.size()); ++i) {
        const StackDef& stack = play.content.stacks[stacks[i]];
        const Look* look = canvas.looks.of_any(stack.look);
        show_count(canvas, chips.next(), look ? *look : canvas.looks.sign("star"), play.me.stacks[i],
                   saturated(static_cast<float>(play.me.stacks[i]) / static_cast<float>(stack.most)));
    }
    show_bell(play, area.cut_bottom(height::small));
}

void WeaponSums::show(PlayContext& play) {
    constexpr float pause_seconds = 2.5f;
    const std::vector<Holding>& weapons = play.kit.build.weapons;
    Rect area = build_area(play);
    Shelves slots(area, weapon_slot_side);
    for (std::size_t i = 0; i < std::min(weapons.size(), sums.size()); ++i) {
        Sum& sum = sums[i];
        const std::int32_t total = play.me.dealt[i];
        if (sum.weapon != weapons[i].def || total < sum.total) sum = {weapons[i].def, total};
        if (total > sum.total) {
            sum.recent = (sum.since_grown < pause_seconds ? sum.recent : 0) + (total - sum.total);
            sum.total = total;
            sum.since_grown = 0;
        }
        sum.since_grown += play.ui.seconds();
        const Rect tag = slots.next().cut_top(sum_height);
        if (sum.since_grown > pause_seconds || !play.context.settings.damage_numbers) continue;
        play.canvas.flush();
        play.canvas.fill(tag, faded(ink, 0.75f), corner::small);
        play.canvas.text(tag, short_number(sum.recent), Font::Tiny,
                         blended(bright, muted, 3 * sum.since_grown), Align::Centre);
    }
}

void show_chains(PlayContext& play, Rect top) {
    Canvas& canvas = play.canvas;
    const Presentation& presentation = *play.shown.presentation;
    if (const Tide& tide = presentation.tide; tide.streak >= chain_style.fewest)
        show_chain(canvas, top, canvas.looks.sign("kills"), tr_in("enemies killed in one streak", "Swept"),
                   tide.streak, presentation.age(tide.grew));
    const std::vector<Chain>& chains = presentation.chains;
    const auto is_shown = [&](const Chain& chain) {
        return chain.bodies >= chain_style.fewest &&
               presentation.age(chain.grew) < chain_style.linger_seconds;
    };
    for (std::size_t i = 0; i < chains.size(); ++i) {
        const Chain& chain = chains[i];
        const auto is_longer = [&](const Chain& other) {
            return is_shown(other) && std::pair(other.bodies, &other) > std::pair(chain.bodies, &chain);
        };
        if (!is_shown(chain) ||
            std::cmp_greater_equal(std::ranges::count_if(chains, is_longer), chain_style.most_shown))
            continue;
        const ReactionDef& reaction = play.content.reactions[i];
        show_chain(canvas, top, canvas.looks.of(Family::Reaction, reaction.look), tr_name(reaction),
                   chain.bodies, presentation.age(chain.grew));
    }
}

} // namespace throng::client
