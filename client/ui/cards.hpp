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

/// Cuts what it uses off `area`, in the largest font up to `largest` that fits.
void show_description(Canvas& canvas, Rect& area, const Description& lines, Font largest,
                      Align align = Align::Left);

/// What taking the offer would add to the build: all of it when new, else the next level's gain.
Description describe_offer(const Content& content, const Build& build, const Offer& offer);

/// A class's bonuses, with those that `count` weapons earn in green.
Description describe_set(const Content& content, const ClassDef& def, int count);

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

/// A level-up card or a ware. Returns the strip left free at its foot, `foot` high.
Rect show_card(Canvas& canvas, const Touch& touch, const Content& content, const Build& build,
               const Prospects& prospects, const Offer& offer, float foot);

/// The same in a few lines, for choosing while moving.
void show_small_card(Canvas& canvas, Rect rect, const Content& content, const Build& build,
                     const Prospects& prospects, const Offer& offer);

std::vector<std::pair<OfferKind, Holding>> upgrades_and_items(const Build& build);

/// Something held, with its level as pips or its copies as a number.
void show_holding(Canvas& canvas, Rect rect, const Content& content, OfferKind kind, const Holding& holding);

/// A panel beside `anchor`, above everything drawn so far.
void show_tooltip(Canvas& canvas, Rect anchor, std::string_view title, Colour colour,
                  const Description& lines);

/// The stats, with before and after for those that `preview` would change.
void show_stats(Ui& ui, Rect rect, const Content& content, const Build& build, const Offer* preview);

/// Weapons, set bonuses, items and upgrades, each explained while it has the focus. With `wave` above 0,
/// weapons show their sale value. Returns the weapon that was activated, or `no_def`.
DefIndex show_build(Ui& ui, Rect rect, const Content& content, const Build& build, const Prospects& prospects,
                    int wave = 0);

} // namespace throng::client
