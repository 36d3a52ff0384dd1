#pragma once

#include "client/ui/ui.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/entitlements.hpp"
#include "shared/sim/state/build.hpp"
#include "shared/text/describe.hpp"

// How weapons, items, builds and stats are shown, wherever they appear.
namespace throng::client {

const Look& look_of(const Looks& looks, const Content& content, const Offer& goods);
const Swatch& swatch_of(const Canvas& canvas, const Content& content, const Offer& goods);

/// "Rare weapon", for a weapon, an item or an upgrade.
std::string kind_name(OfferKind kind, int tier, bool is_curse = false);

/// The icon of the goods. A fork, or a weapon that has taken one, is the weapon with the fork's badge.
void show_goods(Canvas& canvas, Vec2 centre, float radius, const Content& content, const Offer& goods,
                DefIndex fork = no_def, Vec2 axis = {1, 0});

/// Lines that take the next smaller font if they do not fit, and then scroll.
void show_scrolling(Ui& ui, std::string_view id, Rect area, const Description& lines, Font font,
                    Align align = Align::Left);

/// Cuts what it uses off `area`, in the largest font up to `largest` that fits.
void show_description(Canvas& canvas, Rect& area, const Description& lines, Font largest,
                      Align align = Align::Left);

/// What taking the offer would add to the build: all of it when new, else the next level's gain.
Description describe_offer(const Content& content, const Build& build, const Offer& offer);

/// A class's bonuses, with those that `count` weapons earn in green.
Description describe_set(const Content& content, const ClassDef& def, int count);
Description describe_set(const Content& content, const TagDef& def, int count);

/// A class or a tag of which a build has some.
struct HeldSet {
    const Named* named;
    const Look* look;
    bool is_tag;
    DefIndex def;
    int count;
    int next; ///< the count for its next bonus, or its last
    bool is_earned;
};

/// Those that earn a bonus first.
std::vector<HeldSet> sets_in(const Looks& looks, const Content& content, const Build& build);

/// Empty if the item has done nothing that is counted.
Description describe_contribution(std::span<const Contribution> contributions, DefIndex item);

/// The evolution that the goods make or are part of, preferring one whose weapon the build holds.
DefIndex evolution_using(const Content& content, const Build& build, const Offer& goods);
Offer other_part(const Recipe& recipe);

/// What decides, besides the build, whether a recipe can be made in this run.
struct Prospects {
    const Entitlements* entitlements = nullptr;
    bool is_alone = true;
    bool has_items = true;
};

/// What a recipe needs that picking cards will not bring.
struct RecipeNote {
    std::string tag; ///< a word; empty if there is nothing to say
    std::string sentence;
    bool is_out_of_reach = false;
};

RecipeNote note_on_recipe(const Content& content, const Build& build, const Prospects& prospects,
                          DefIndex evolution);
/// An evolution's parts and result as icons, in a row.
void show_recipe(Canvas& canvas, Rect rect, const Content& content, DefIndex evolution);

/// The one thing about a card that matters most to this player now.
struct Ribbon {
    std::string text;
    Hue hue = Hue::Green;
    std::optional<Hue> glow; ///< of a teammate who needs the card
};

/// A level-up card or a ware. Returns the strip left free at its foot, `foot` high.
Rect show_card(Canvas& canvas, const Touch& touch, const Content& content, const Build& build,
               const Prospects& prospects, const Offer& offer, float foot, const Ribbon& ribbon = {});

/// Left free in the lower left corner of a small card.
inline constexpr float small_card_key_width = 64;

/// The same in a few lines, for choosing while moving.
void show_small_card(Canvas& canvas, Rect rect, const Content& content, const Build& build,
                     const Prospects& prospects, const Offer& offer, const Ribbon& ribbon = {});

/// Lower still, without its classes and its recipe. The start of its first line is left free, `indent` wide.
void show_card_row(Canvas& canvas, Rect rect, const Content& content, const Build& build, const Offer& offer,
                   const Ribbon& ribbon, float indent);

/// Augments first.
std::vector<std::pair<OfferKind, Holding>> upgrades_and_items(const Build& build);

/// Something held, with its level as pips or its copies as a number.
void show_holding(Canvas& canvas, Rect rect, const Content& content, OfferKind kind, const Holding& holding);

/// A panel beside `anchor`, above everything drawn so far.
void show_tooltip(Canvas& canvas, Rect anchor, std::string_view title, Colour colour,
                  const Description& lines);

/// What it does, and what it has done so far.
void show_holding_tip(Canvas& canvas, Rect anchor, const Content& content, OfferKind kind,
                      const Holding& holding, const Description& more);

/// The stats, with before and after for those that differ in `preview`.
void show_stats(Ui& ui, Rect rect, const Content& content, const Build& build, const Build* preview);

/// Weapons, set bonuses, items and upgrades, each explained while it has the focus. With `wave` above 0,
/// weapons show their sale value. Returns what was activated, with `no_def` if nothing was.
Offer show_build(Ui& ui, Rect rect, const Content& content, const Kit& kit, const Prospects& prospects,
                 int wave = 0);

} // namespace throng::client
