#include "client/screens/progress/progress.hpp"

#include "client/ui/cards.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr ListShape upgrade_cards{.height = 240, .least_width = 360, .gap = space::snug};
constexpr float refund_width = 104;

Description describe(const Content& content, const PermanentDef& upgrade, int level) {
    Perk total = upgrade.perk;
    total.stats.add(upgrade.perk.stats, static_cast<float>(level - 1));
    Description lines = describe_perk(content, total, level);
    if (upgrade.stages_skipped > 0) {
        lines.push_back(
            {tr("Start at stage {number}, with its levels and gold", 1 + level * upgrade.stages_skipped),
             Tone::Good});
        lines.push_back({tr("A team starts at its lowest")});
    }
    return lines;
}

void show_pips(Canvas& canvas, Rect rect, int level, int levels) {
    for (int i = 0; i < levels; ++i)
        canvas.fill(rect.column(i, levels, space::hair),
                    i < level ? canvas.swatch(Hue::Yellow).base : raised_colour, corner::slight);
}

void show_upgrade(Context& context, Profile& profile, Rect rect, const Content& content, DefIndex def,
                  int level) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    const PermanentDef& upgrade = content.permanents[def];
    const Look* card = canvas.looks.find(Family::Upgrade, upgrade.look);
    const Look& look = card ? *card : canvas.looks.of(Family::Item, upgrade.look);
    const bool maxed = level == upgrade.levels;
    canvas.panel(rect);
    if (maxed) canvas.stroke(rect, canvas.swatch(Hue::Yellow).base, edge::plain, corner::panel);
    rect = rect.inset(space::normal, space::snug);

    Rect head = rect.cut_top(height::row, space::tight);
    const Vec2 middle = head.cut_left(54, space::snug).centre();
    if (level > 0) canvas.shapes().glow(middle, 56, faded(canvas.swatch(look.hue).base, 0.4f));
    canvas.icon(look, middle, icon::large);
    show_pips(canvas, head.cut_bottom(9, 2).moved(0, -button_depth), level, upgrade.levels);

    Rect buttons = rect.cut_bottom(height::small, space::tight).moved(0, -button_depth);
    const Rect refund = buttons.cut_right(refund_width, space::tight);
    const std::int64_t price = price_of(upgrade, level + 1);
    const bool affordable = !maxed && price <= profile.unspent_points();
    if (ui.button("buy " + upgrade.id, buttons, maxed ? tr("Maxed") : tr("Buy for {price}", price),
                  affordable ? Ui::Style::Primary : Ui::Style::Disabled) &&
        profile.set_level(def, level + 1))
        ui.cues.push_back({"gain"});
    if (ui.button("refund " + upgrade.id, refund, tr("Refund"),
                  level > 0 ? Ui::Style::Plain : Ui::Style::Disabled))
        profile.set_level(def, level - 1);

    const bool previews = level == 0 || (!maxed && ui.focus() == "buy " + upgrade.id);
    canvas.trailing_text(head, previews ? tr("At level {number}", level + 1) : tr("Now"), Font::Tiny, muted);
    canvas.text(head, tr_name(upgrade), Font::Heading, bright);
    show_description(canvas, rect, describe(content, upgrade, previews ? level + 1 : level), Font::Body);
}

class UpgradesScreen : public Screen {
public:
    UpgradesScreen(std::shared_ptr<Profile> profile, std::string owner)
        : profile_(std::move(profile)), owner_(std::move(owner)) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        Profile& profile = *profile_;
        const Content& content = profile.content();
        ui.enter("upgrades", content.permanents.empty() ? "back" : "buy " + content.permanents.front().id);
        Rect page = begin_page(context, owner_.empty() ? tr("Upgrades") : tr("{name}'s upgrades", owner_));
        const std::vector<std::uint8_t> levels = profile.entitlements().levels;

        Rect head = context.page_head;
        const bool leave = ui.trailing_button("back", head, tr("Back"));
        if (ui.trailing_button("refund all", head, tr("Refund all"),
                               cost_of(content, levels) > 0 ? Ui::Style::Plain : Ui::Style::Disabled))
            profile.allocate({});
        canvas.icon(canvas.looks.sign("star"), head.cut_right(44, space::hair).centre(), icon::medium);
        canvas.trailing_text(head, tr_n("{count} point", "{count} points", profile.unspent_points()),
                             Font::Heading, canvas.swatch(Hue::Yellow).base);
        show_subtitle(canvas, head.inset(space::tight, 0),
                      tr("Yours in every run, on every server. Refunds are free."));

        if (levels.empty())
            canvas.text(page, tr("The mods in use have no permanent upgrades."), Font::Heading, dim,
                        Align::Centre);
        ui.list("upgrades", page, levels.size(), upgrade_cards, [&](std::size_t def, Rect place) {
            show_upgrade(context, profile, place, content, static_cast<DefIndex>(def), levels[def]);
        });
        // Opened from a lobby, it must not hide a run that the others have started.
        const bool is_in_run = context.visit && context.visit->session().state() == SessionState::Playing;
        if (leave || ui.back() || is_in_run) context.close();
    }

private:
    std::shared_ptr<Profile> profile_;
    std::string owner_;
};

} // namespace

std::unique_ptr<Screen> upgrades_screen(std::shared_ptr<Profile> profile, std::string owner) {
    return std::make_unique<UpgradesScreen>(std::move(profile), std::move(owner));
}

void upgrades_button(Context& context, Rect rect) {
    if (context.ui.button("upgrades", rect, tr("Upgrades"))) context.open(upgrades_screen(context.profile));
    const Content& content = context.profile->content();
    const std::vector<std::uint8_t> levels = context.profile->entitlements().levels;
    const std::int64_t points = context.profile->career().points - cost_of(content, levels);
    for (std::size_t def = 0; def < levels.size(); ++def)
        if (const PermanentDef& upgrade = content.permanents[def];
            levels[def] < upgrade.levels && price_of(upgrade, levels[def] + 1) <= points) {
            context.canvas.icon(context.canvas.looks.sign("star"), {rect.right() - 6, rect.y + 4},
                                14 + 3 * throb(context.canvas.now(), 1));
            return;
        }
}

} // namespace throng::client
