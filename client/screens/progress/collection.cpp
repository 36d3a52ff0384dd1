#include "client/screens/screen.hpp"

#include "client/screens/progress/catalogue.hpp"
#include "client/screens/progress/progress.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr std::array<MsgId, count_of<Shelf>> tab_labels{
    msgid("Weapons"), msgid("Recipes"), msgid("Items"),     msgid("Characters"),
    msgid("Rules"),   msgid("Enemies"), msgid("Challenges")};
/// The filters before those of the tags.
constexpr std::array plain_filters{msgid("Everything"), msgid("Unlocked"), msgid("Locked")};
constexpr std::size_t longest_query = 40;
constexpr ListShape entry_tiles{.height = 124, .least_width = 134};
constexpr ListShape handheld_entry_tiles{.height = 124, .least_width = 156};
constexpr ListShape recipe_tiles{.height = 140, .least_width = 280};
constexpr float entry_detail_width = 480, entry_picture_height = 130, entry_radius = 52,
                recipe_box_height = 150;

void show_picture(Canvas& canvas, Vec2 centre, float radius, const Content& content, const Exhibit& entry,
                  Vec2 axis = {1, 0}) {
    if (entry.goods.def != no_def)
        show_goods(canvas, centre, radius, content, entry.goods, no_def, axis);
    else
        canvas.icon(*entry.look, centre, radius).axis = axis;
}

void show_entry(Ui& ui, Rect rect, const Content& content, const Exhibit& entry) {
    Canvas& canvas = ui.canvas;
    canvas.panel(rect);
    rect = rect.inset(space::wide, space::normal);
    const Vec2 middle = rect.cut_top(entry_picture_height).centre();
    canvas.shapes().glow(middle, 2.3f * entry_radius, faded(canvas.swatch(entry.look->hue).base, 0.35f));
    show_picture(canvas, middle, entry_radius, content, entry,
                 unit_at(0.12f * (throb(canvas.now(), 0.5f) - 0.5f)));
    canvas.text(rect.cut_top(height::row), entry.name, Font::Title, bright, Align::Centre);
    canvas.paragraph(rect, entry.kind, Font::Small, muted, Align::Centre);
    rect.cut_top(space::normal);
    if (entry.evolution != no_def) {
        const WeaponDef& evolved = content.weapons[entry.evolution];
        Rect box = rect.cut_bottom(recipe_box_height, space::tight);
        canvas.fill(box, well_colour, corner::control);
        box = box.inset(space::snug, space::tight);
        show_recipe(canvas, box.cut_top(height::row, space::tight).inset(space::vast, 0), content,
                    entry.evolution);
        canvas.paragraph(box, with_label(tr_name(evolved), describe_recipe(content, *evolved.recipe)),
                         Font::Small, paper, Align::Centre);
    }
    show_scrolling(ui, "about " + entry.name, rect, entry.lines, Font::Body, Align::Centre);
}

class CollectionScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        ui.enter("collection", "entry 0");
        const bool in_run = context.visit && context.visit->session().state() == SessionState::Playing;
        context.shows_world = in_run;
        Rect page = begin_page(context, tr("Collection"));
        Rect head = page.cut_top(height::row, space::snug);
        const bool leave = ui.trailing_button("back", head, tr("Back"));
        const std::size_t before = tab_;
        ui.tabs(head, tab_labels, tab_);
        const SharedContent& content =
            context.visit ? context.visit->session().content() : context.mods.content();
        const bool is_reworded = std::exchange(translator_, context.language.translator()) != translator_;
        if (std::exchange(art_, canvas.looks.art()) != art_ || content != content_ || is_reworded) {
            content_ = content;
            filter_ = 0;
            for (std::size_t shelf = 0; shelf < shelves_.size(); ++shelf)
                shelves_[shelf] =
                    list_shelf(canvas.looks, *content_, *context.profile, static_cast<Shelf>(shelf));
        }
        if (tab_ != before) shown_ = 0;
        if (tab_ == index_of(Shelf::Challenges)) {
            show_challenges(context, page, *content_);
        } else {
            auto [grid, detail] = columns(page, {rest, entry_detail_width});
            ask(ui, grid.cut_top(height::row, space::snug));
            const std::vector<const Exhibit*> entries = matches(tab_);
            shown_ = shown_ < entries.size() ? shown_ : 0;
            grid = canvas.padded_panel(grid);
            // A text that is too long scrolls in place of the grid, so it is shown first.
            if (!entries.empty()) show_entry(ui, detail, *content_, *entries[shown_]);
            if (entries.empty())
                show_none(canvas, grid);
            else
                show_grid(ui, grid, entries);
        }
        if (leave || ui.back()) context.close();
    }

private:
    void ask(Ui& ui, Rect row) {
        const auto [search, filter] = columns(row, {rest, rest});
        ui.text_field("search", search, tr("Search"), query_, longest_query, tr("A name or an effect"));
        const std::size_t count = plain_filters.size() + content_->tags.size();
        const int step = ui.stepper("filter", filter, tr_in("a filter", "Show"),
                                    filter_ < plain_filters.size()
                                        ? tr(plain_filters[filter_])
                                        : tr_name(content_->tags[filter_ - plain_filters.size()]));
        filter_ = (filter_ + count + step) % count;
    }

    std::vector<const Exhibit*> matches(std::size_t shelf) const {
        std::vector<const Exhibit*> found;
        for (const Exhibit& entry : shelves_[shelf]) {
            const bool passes = filter_ < plain_filters.size()
                                    ? filter_ == 0 || entry.locked == (filter_ == 2)
                                    : std::ranges::count(entry.tags, filter_ - plain_filters.size()) > 0;
            if (passes && (query_.empty() || has_words(entry.words, query_))) found.push_back(&entry);
        }
        return found;
    }

    void show_none(Canvas& canvas, Rect grid) const {
        Texts others;
        for (std::size_t shelf = 0; shelf < shelves_.size(); ++shelf)
            if (const std::size_t count = matches(shelf).size(); count > 0)
                others.push_back(tr("{number} under {tab}", count, tr(tab_labels[shelf])));
        grid.cut_top(grid.h / 3);
        canvas.paragraph(grid,
                         others.empty()
                             ? tr("Nothing here matches.")
                             : tr("Nothing here matches. You will find {others}.", join_list(others)),
                         Font::Body, muted, Align::Centre);
    }

    void show_grid(Ui& ui, Rect grid, const std::vector<const Exhibit*>& entries) {
        Canvas& canvas = ui.canvas;
        const bool shows_recipes = tab_ == index_of(Shelf::Recipes);
        const ListShape& tiles = canvas.is_handheld() ? handheld_entry_tiles : entry_tiles;
        ui.list(tab_labels[tab_].id, grid, entries.size(), shows_recipes ? recipe_tiles : tiles,
                [&](std::size_t i, Rect place) {
                    const Exhibit& entry = *entries[i];
                    Touch touch = ui.tile(fmt::format("entry {}", i), place,
                                          canvas.swatch(entry.look->hue).base, i == shown_);
                    if (touch.focused) shown_ = i;
                    if (entry.is_achieved)
                        canvas.sign("check",
                                    Vec2(place.right(), place.y) + Vec2(-space::normal, space::normal),
                                    icon::tiny, canvas.swatch(Hue::Green).near);
                    if (entry.locked)
                        show_lock(canvas, Vec2(place.right(), place.y) + Vec2(-space::normal, space::normal),
                                  icon::tiny);

                    canvas.text(touch.rect.cut_bottom(34).inset(space::hair, 0).moved(0, -button_depth),
                                entry.name, Font::Small, i == shown_ ? bright : muted, Align::Centre);
                    if (shows_recipes)
                        show_recipe(
                            canvas,
                            anchored(touch.rect, Anchor::Centre, {place.w - space::vast, height::control}),
                            *content_, entry.evolution);
                    else
                        show_picture(canvas, touch.rect.centre() + Vec2(0, space::hair),
                                     icon::huge * swollen(touch.glow), *content_, entry);
                });
    }

    std::size_t tab_ = 0;
    std::size_t filter_ = 0;
    std::string query_;
    std::size_t shown_ = 0;
    SharedContent content_;
    std::shared_ptr<const Translator> translator_;
    std::shared_ptr<const Art> art_; ///< whose looks the shelves point at
    std::array<std::vector<Exhibit>, count_of<Shelf>> shelves_;
};

} // namespace

std::unique_ptr<Screen> collection_screen() {
    return std::make_unique<CollectionScreen>();
}

} // namespace throng::client
