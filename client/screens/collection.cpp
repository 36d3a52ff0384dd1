#include "client/screens/screen.hpp"

#include "client/screens/progress.hpp"
#include "client/ui/cards.hpp"
#include "shared/content/enemies.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

enum Tab : std::uint8_t { Weapons, Recipes, Items, Characters, Enemies, Challenges };
constexpr std::array<std::string_view, 6> tab_labels{"Weapons",    "Recipes", "Items",
                                                     "Characters", "Enemies", "Challenges"};

struct Entry {
    const Named* named;
    const Look* look;
    std::string kind;
    Description lines;
    DefIndex evolution = no_def;
    bool locked = false;
};

Entry goods_entry(const Looks& looks, const Content& content, const Offer& goods, std::string kind) {
    return {&named_of(content, goods), &look_of(looks, content, goods), std::move(kind),
            describe_perk(content, perk_of(content, goods)), evolution_using(content, {}, goods)};
}

void list_weapons(std::vector<Entry>& entries, const Looks& looks, const Content& content, bool evolutions) {
    for (std::size_t i = 0; i < content.weapons.size(); ++i) {
        const WeaponDef& weapon = content.weapons[i];
        if (weapon.recipe.has_value() != evolutions) continue;
        std::string kind(!evolutions                        ? tier_name(weapon.tier)
                         : weapon.recipe->partner == no_def ? "Evolution"
                                                            : "Duo evolution");
        for (const DefIndex held : weapon.classes) kind += "  ·  " + content.classes[held].name;
        entries.push_back(goods_entry(looks, content, {OfferKind::Weapon, static_cast<DefIndex>(i)}, kind));
    }
    if (evolutions) return;
    for (const ClassDef& def : content.classes)
        entries.push_back({&def, &looks.of(Family::Class, def.look), "Class: bonuses for holding several",
                           describe_set(content, def, 0)});
}

/// Descriptions are worded for a player's abilities, so an enemy's need their sides turned round.
Description describe_moves(const Content& content, const std::vector<DefIndex>& abilities) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> rewordings{
        {{"When an attack ends", "On death"},
         {"at the nearest enemy, charges", "charges at you"},
         {"the nearest enemy", "you"},
         {"a random enemy", "a player"}}};
    Description lines = describe_perk(content, {.abilities = abilities});
    for (DescriptionLine& line : lines)
        for (const auto& [from, to] : rewordings)
            if (const std::size_t at = line.text.find(from); at != std::string::npos)
                line.text.replace(at, from.size(), to);
    return lines;
}

void list_enemies(std::vector<Entry>& entries, const Looks& looks, const Content& content) {
    for (const EnemyDef& enemy : content.enemies) {
        Description lines{
            {fmt::format("{:.0f} HP and {:.0f} speed in stage {}", enemy.hp.at(enemy.first_wave),
                         enemy.speed.at(enemy.first_wave), enemy.first_wave)},
            {fmt::format("{:g} damage on touch", enemy.damage)}};
        if (enemy.armour > 0) lines.push_back({fmt::format("{:g} armour", enemy.armour)});
        if (enemy.standoff > 0) lines.push_back({"Keeps its distance"});
        if (enemy.flying) lines.push_back({"Flies over the crowd"});
        for (DescriptionLine& line : describe_moves(content, enemy.abilities))
            lines.push_back(std::move(line));
        entries.push_back({&enemy, &looks.of(Family::Enemy, enemy.look),
                           fmt::format("{} from stage {}", enemy.boss ? "Boss" : "Enemy", enemy.first_wave),
                           lines});
    }
    for (const EliteDef& elite : content.elites) {
        Description lines = describe_moves(content, elite.abilities);
        if (elite.hp != 1) lines.push_back({fmt::format("{:g}x HP", elite.hp)});
        if (elite.speed != 1) lines.push_back({fmt::format("{:g}x speed", elite.speed)});
        if (elite.armour > 0) lines.push_back({fmt::format("+{:g} armour", elite.armour)});
        entries.push_back({&elite, &looks.of(Family::Elite, elite.look), "Elite badge", lines});
    }
    for (const HazardDef& hazard : content.hazards)
        entries.push_back({&hazard,
                           &looks.of(Family::Hazard, hazard.look),
                           fmt::format("Hazard from stage {}", hazard.first_wave),
                           {{"Hurts enemies, and you half as much."}}});
}

std::vector<Entry> list(const Looks& looks, const Content& content, Tab tab) {
    std::vector<Entry> entries;
    if (tab == Weapons || tab == Recipes) list_weapons(entries, looks, content, tab == Recipes);
    if (tab == Enemies) list_enemies(entries, looks, content);
    if (tab == Characters)
        for (const CharacterDef& def : content.characters)
            entries.push_back({&def, &looks.of(Family::Character, def.look), "Character",
                               describe_character(content, def)});
    if (tab != Items) return entries;
    for (std::size_t i = 0; i < content.items.size(); ++i) {
        const ItemDef& item = content.items[i];
        entries.push_back(
            goods_entry(looks, content, {OfferKind::Item, static_cast<DefIndex>(i)},
                        fmt::format("{} item  ·  hold up to {}", tier_name(item.tier), item.limit)));
    }
    for (std::size_t i = 0; i < content.upgrades.size(); ++i)
        entries.push_back(
            goods_entry(looks, content, {OfferKind::Upgrade, static_cast<DefIndex>(i)}, "Level-up card"));
    return entries;
}

void mark_locked(std::vector<Entry>& entries, const Content& content, const Career& career) {
    for (const Unlock& unlock : entitlements_of(content, career, {}).locked)
        for (Entry& entry : entries)
            if (entry.named == &named_of(content, unlock)) {
                entry.locked = true;
                entry.lines.insert(entry.lines.begin(), {explain_lock(content, unlock), Tone::Bad});
            }
}

void show_entry(Canvas& canvas, Rect rect, const Content& content, const Entry& entry) {
    canvas.panel(rect);
    rect = rect.inset(26, 20);
    const Vec2 middle = rect.cut_top(170).centre();
    canvas.shapes().glow(middle, 150, faded(canvas.swatch(entry.look->hue).base, 0.35f));
    canvas.icon(*entry.look, middle, 66).axis = unit_at(0.12f * (throb(canvas.now(), 0.5f) - 0.5f));
    canvas.text(rect.cut_top(54), entry.named->name, Font::Title, bright, Align::Centre);
    canvas.text(rect.cut_top(30, 18), entry.kind, Font::Small, muted, Align::Centre);
    if (entry.evolution != no_def) {
        const WeaponDef& evolved = content.weapons[entry.evolution];
        Rect box = rect.cut_bottom(150, 8);
        canvas.fill(box, faded(ink, 0.6f), 12);
        box = box.inset(14, 10);
        show_recipe(canvas, box.cut_top(56, 6).inset(60, 0), content, entry.evolution);
        canvas.paragraph(box, fmt::format("{}: {}", evolved.name, describe_recipe(content, *evolved.recipe)),
                         Font::Small, paper, Align::Centre);
    }
    show_description(canvas, rect, entry.lines, Font::Body, Align::Centre);
}

class CollectionScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        ui.enter("collection", "entry 0");
        const bool in_run = context.visit && context.visit->session().state() == SessionState::Playing;
        context.shows_world = in_run;
        Rect page = begin_page(context, "Collection");
        Rect head = page.cut_top(54, 14);
        const bool leave = ui.button("back", head.cut_right(160, 24), "Back");
        const std::size_t before = tab_;
        ui.tabs(head, tab_labels, tab_);
        const SharedContent& content = in_run ? context.visit->session().content() : context.own_content;
        if (content != content_ || tab_ != before) {
            content_ = content;
            entries_ = list(canvas.looks, *content_, static_cast<Tab>(tab_));
            mark_locked(entries_, *content_, context.profile->career());
            shown_ = 0;
        }
        if (tab_ == Challenges) {
            show_challenges(context, page, *content_);
            if (leave || ui.back()) context.close();
            return;
        }
        const Rect detail = page.cut_right(480, 20);
        canvas.panel(page);
        show_grid(ui, page.inset(18));
        if (!entries_.empty()) show_entry(canvas, detail, *content_, entries_[shown_]);
        if (leave || ui.back()) context.close();
    }

private:
    /// The grid grows finer until everything fits, however much a mod adds.
    void show_grid(Ui& ui, Rect grid) {
        Canvas& canvas = ui.canvas;
        const float shape = tab_ == Recipes ? 0.55f : 0.92f;
        std::size_t columns = 4;
        const auto rows = [&] {
            return std::ceil(static_cast<float>(entries_.size()) / static_cast<float>(columns));
        };
        while (rows() * grid.w / static_cast<float>(columns) * shape > grid.h + 8) ++columns;
        const float height =
            std::min((grid.h + 8) / rows(), grid.w / static_cast<float>(columns) * 1.15f) - 8;
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            const Entry& entry = entries_[i];
            Touch touch = ui.tile(fmt::format("entry {}", i), grid.cell(i, columns, height, 8),
                                  canvas.swatch(entry.look->hue).base, i == shown_);
            if (touch.focused) shown_ = i;
            if (entry.locked) show_lock(canvas, {touch.rect.right() - 16, touch.rect.y + 16}, 10);
            if (height > 100)
                canvas.text(touch.rect.cut_bottom(34).inset(4, 0).moved(0, -4), entry.named->name,
                            Font::Small, i == shown_ ? bright : muted, Align::Centre);
            if (tab_ == Recipes)
                show_recipe(canvas, Rect::around(touch.rect.centre(), touch.rect.w - 44, 62), *content_,
                            entry.evolution);
            else
                canvas.icon(*entry.look, touch.rect.centre() + Vec2(0, 2),
                            std::min(touch.rect.h * 0.35f, 56.f) * (1 + 0.1f * touch.glow));
        }
    }

    std::size_t tab_ = Weapons;
    std::size_t shown_ = 0;
    SharedContent content_;
    std::vector<Entry> entries_;
};

} // namespace

std::unique_ptr<Screen> collection_screen() {
    return std::make_unique<CollectionScreen>();
}

} // namespace throng::client
