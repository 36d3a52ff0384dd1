#include "client/screens/progress/progress.hpp"

#include "client/ui/cards.hpp"
#include "shared/text/challenges.hpp"
#include "shared/text/figures.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr ListShape challenge_tiles{.height = 66, .least_width = 290};
constexpr float challenge_detail_height = 76, progress_figure_width = 128;

const Look& look_of(const Looks& looks, const Content& content, const Unlock& unlock) {
    const std::string& name = named_of(content, unlock).look;
    switch (unlock.kind) {
    case UnlockKind::Character: return looks.of(Family::Character, name);
    case UnlockKind::Weapon: return looks.of(Family::Weapon, name);
    case UnlockKind::Item: return looks.of(Family::Item, name);
    case UnlockKind::Modifier: return looks.of(Family::Modifier, name);
    case UnlockKind::Danger: return looks.sign("warning");
    default: return looks.of(Family::Map, name);
    }
}

std::string kind_of(const Unlock& unlock) {
    switch (unlock.kind) {
    case UnlockKind::Character: return tr("Character");
    case UnlockKind::Weapon: return tr("Weapon");
    case UnlockKind::Item: return tr("Item");
    case UnlockKind::Modifier: return tr("Modifier");
    case UnlockKind::Danger: return tr("Danger");
    default: return tr("Map");
    }
}

std::string rewards_of(const Content& content, const ChallengeDef& challenge) {
    Texts rewards;
    for (const Unlock& unlock : challenge.unlocks)
        rewards.push_back(with_note(tr_name(named_of(content, unlock)), kind_of(unlock)));
    return rewards.empty() ? "" : tr("Unlocks {rewards}", join_and(rewards));
}

/// True while it has the focus.
bool show_challenge(Context& context, Rect rect, const Content& content, const ChallengeDef& challenge) {
    Canvas& canvas = context.canvas;
    const Career& career = context.profile->career();
    const bool done = is_done(career, challenge);
    const Touch touch =
        context.ui.tile("challenge " + challenge.id, rect, canvas.swatch(Hue::Green).base, done);
    rect = touch.rect.inset(space::snug, space::hair);
    const Look& look = challenge.unlocks.empty() ? canvas.looks.sign("star")
                                                 : look_of(canvas.looks, content, challenge.unlocks.front());
    canvas.icon(look, rect.cut_left(44, space::tight).centre(), 20 * swollen(touch.glow),
                done ? look.hue : Hue::Steel);
    Rect foot = rect.cut_bottom(22);
    canvas.text(rect, tr_name(challenge), Font::Small, done ? bright : paper);
    if (done) {
        canvas.leading_icon(foot, canvas.looks.sign("check"), icon::tiny);
        canvas.text(foot, tr_in("a challenge", "Done"), Font::Tiny, canvas.swatch(Hue::Green).near);
        return touch.focused;
    }
    const auto progress = static_cast<double>(progress_of(career, challenge));
    canvas.text(foot.cut_right(progress_figure_width, space::hair),
                short_number(progress) + " / " + short_number(challenge.goal), Font::Tiny, muted,
                Align::Right);
    canvas.fill(foot.inset(0, space::tight), ink, corner::slight);
    canvas.bar(foot.inset(0, space::tight), static_cast<float>(progress / challenge.goal),
               canvas.swatch(Hue::Yellow));
    return touch.focused;
}

} // namespace

void show_lock(Canvas& canvas, Vec2 centre, float radius) {
    canvas.icon(canvas.looks.sign("lock"), centre, radius, Hue::Yellow);
}

void show_challenges(Context& context, Rect rect, const Content& content) {
    Canvas& canvas = context.canvas;
    const std::vector<ChallengeDef>& challenges = content.challenges;
    Rect detail = rect.cut_bottom(challenge_detail_height, space::snug);

    // The nearest come first, and those that are done last.
    std::vector<const ChallengeDef*> nearest;
    nearest.reserve(challenges.size());
    for (const ChallengeDef& challenge : challenges) nearest.push_back(&challenge);
    std::ranges::stable_sort(
        nearest, std::greater{}, [&career = context.profile->career()](const ChallengeDef* challenge) {
            return is_done(career, *challenge)
                       ? -1
                       : static_cast<double>(progress_of(career, *challenge)) / challenge->goal;
        });

    const ChallengeDef* shown = nullptr;
    context.ui.list("challenges", rect, challenges.size(), challenge_tiles, [&](std::size_t i, Rect place) {
        if (show_challenge(context, place, content, *nearest[i])) shown = nearest[i];
    });

    canvas.panel(detail);
    detail = detail.inset(space::wide, 0);
    if (shown) {
        const auto [task, rewards] = rows(detail.inset(0, space::hair), {rest, height::chip}, 0);
        canvas.text(task, describe_challenge(content, *shown), Font::Heading, bright);
        return canvas.text(rewards, rewards_of(content, *shown), Font::Small,
                           canvas.swatch(Hue::Yellow).base);
    }
    const auto done = std::ranges::count_if(challenges, [&](const ChallengeDef& challenge) {
        return is_done(context.profile->career(), challenge);
    });
    canvas.text(detail, tr("{done} of {total} done", done, challenges.size()), Font::Heading, bright);
}

void show_unlocked(Context& context, Rect& area) {
    constexpr std::size_t most_shown = 6;
    constexpr float seconds_a_page = 4;
    Canvas& canvas = context.canvas;
    const Content& content = context.visit->content();
    std::vector<const Profile*> profiles{context.profile.get()};
    for (const Companion& companion : context.visit->couch().companions)
        profiles.push_back(companion.profile.get());
    std::vector<Unlock> opened;
    for (const ChallengeDef& challenge : content.challenges)
        if (std::ranges::any_of(profiles, [&](const Profile* profile) {
                const Receipt* receipt = profile->receipt_for(context.visit->session().run_id());
                return receipt && std::ranges::count(receipt->earned, earned_name(challenge)) > 0;
            }))
            opened.insert(opened.end(), challenge.unlocks.begin(), challenge.unlocks.end());
    if (opened.empty()) return;

    const Swatch& yellow = canvas.swatch(Hue::Yellow);
    Rect strip = area.cut_top(height::large, space::snug);
    canvas.fill(strip, blended(panel_colour, yellow.base, 0.12f), corner::panel);
    canvas.stroke(strip, yellow.base, edge::plain, corner::panel);
    strip = strip.inset(space::wide, space::tight);
    canvas.leading_text(strip, opened.size() == 1 ? tr("Unlocked") : tr("{number} unlocked", opened.size()),
                        Font::Heading, yellow.base);
    const float age = context.ui.view_age();
    const std::size_t pages = (opened.size() + most_shown - 1) / most_shown;
    const std::size_t first = static_cast<std::size_t>(age / seconds_a_page) % pages * most_shown;
    const float page_age = pages > 1 ? std::fmod(age, seconds_a_page) : age;
    for (std::size_t i = 0; i < most_shown && first + i < opened.size(); ++i) {
        const Unlock& unlock = opened[first + i];
        Rect place = strip.column(i, most_shown, space::tight);
        canvas.icon(look_of(canvas.looks, content, unlock), place.cut_left(46, space::tight).centre(),
                    21 * overshoot(page_age * 3 - 0.3f * static_cast<float>(i)));
        canvas.text(place.cut_bottom(24), kind_of(unlock), Font::Tiny, muted);
        canvas.text(place, tr_name(named_of(content, unlock)), Font::Small, bright);
    }
}

} // namespace throng::client
