#include "shared/progress/records.hpp"

#include "client/screens/progress/progress.hpp"
#include "client/screens/screen.hpp"
#include "client/ui/cards.hpp"
#include "shared/platform/files.hpp"
#include "shared/text/contests.hpp"
#include "shared/text/figures.hpp"

#include <fmt/chrono.h>

namespace throng::client {
namespace {

enum RecordsTab : std::uint8_t { Bests, History, Servers };
constexpr std::array records_tabs{msgid("Personal bests"), msgid("History"), msgid("Servers")};

struct Issuer {
    PublicKey key{};
    std::string name;
    bool is_own = false;
    std::int64_t runs = 0;
    std::int64_t modded_runs = 0;
    std::int64_t points = 0;
};

std::optional<PublicKey> own_server_key(const Options& options) try {
    const auto identity = Identity::from_secret_text(read_file(options.data_dir / server_key_file, 4096));
    return identity ? std::optional(identity->public_key()) : std::nullopt;
} catch (const std::runtime_error&) {
    return {}; // nothing has been played here yet
}

std::vector<Issuer> issuers_of(const Context& context) {
    std::map<PublicKey, Issuer> by_key;
    for (const auto& [place, held] : context.profile->receipts()) {
        Issuer& issuer = by_key[held.receipt.issuer];
        ++issuer.runs;
        issuer.modded_runs += held.receipt.modded ? 1 : 0;
        issuer.points += held.receipt.count(Measure::Points);
    }
    const std::optional<PublicKey> own = own_server_key(context.options);
    std::vector<Issuer> issuers;
    for (auto& [key, issuer] : by_key) {
        issuer.key = key;
        issuer.is_own = key == own;
        issuer.name = issuer.is_own ? tr("This computer")
                                    : context.profile->address_of(key).value_or(tr("Another server"));
        issuers.push_back(issuer);
    }
    std::ranges::sort(issuers, std::greater{},
                      [](const Issuer& issuer) { return std::pair(issuer.points, issuer.key); });
    return issuers;
}

/// A receipt may be from a later version, which has others.
std::string outcome_of(const Receipt& run) {
    if (run.count(Measure::Wins) > 0) return outcome_title(Outcome::Victory);
    const auto known = std::ranges::find(outcome_names, run.outcome);
    return known == outcome_names.end() ? run.outcome
                                        : outcome_title(static_cast<Outcome>(known - outcome_names.begin()));
}

void show_cells(Canvas& canvas, Rect rect, std::initializer_list<std::string> cells, Font font,
                Colour colour) {
    std::size_t column = 0;
    for (const std::string& cell : cells)
        canvas.text(rect.column(column++, cells.size(), space::tight), cell, font, colour);
}

constexpr float character_width = 230;
constexpr float weapons_width = 250;
constexpr std::size_t most_weapons_shown = 7;

void show_run(Canvas& canvas, Rect rect, const Content& content, const Receipt& run) {

    rect = rect.inset(space::snug, 0);
    // A receipt may be from content that this game does not have.
    const DefIndex def = find_def(content.characters, run.character);
    Rect who = rect.cut_left(character_width);
    canvas.leading_icon(
        who, canvas.looks.of(Family::Character, def == no_def ? run.character : content.characters[def].look),
        icon::medium);
    canvas.text(who, def == no_def ? run.character : tr_name(content.characters[def]), Font::Body, bright);
    const Rect weapons = rect.cut_right(weapons_width);
    for (std::size_t i = 0; i < std::min<std::size_t>(run.weapons.size(), most_weapons_shown); ++i) {
        const DefIndex weapon = find_def(content.weapons, run.weapons[i]);
        canvas.icon(
            canvas.looks.of(Family::Weapon, weapon == no_def ? run.weapons[i] : content.weapons[weapon].look),
            weapons.column(i, most_weapons_shown, 0).centre(), icon::small);
    }
    show_cells(canvas, rect,
               {fmt::format("{} {}", mode_title(run.mode), run.danger), outcome_of(run),
                std::to_string(run.count(Measure::Stage)), clock_text(static_cast<float>(run.seconds)),
                short_number(static_cast<double>(run.count(Measure::Kills))),
                fmt::format("+{}", run.count(Measure::Points)),
                fmt::format("{:%Y-%m-%d}", fmt::localtime(static_cast<std::time_t>(run.issued_at))),
                run.modded ? tr("{version} mod", run.game_version) : run.game_version},
               Font::Small, paper);
}

class RecordsScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        const Career& career = context.profile->career();
        ui.enter("records", "tab " + std::string(records_tabs[0].id));
        ui.live &= !discarding_;
        Rect page =
            begin_page(context, tr("Records"),
                       tr("Runs: {runs}  ·  points earned: {points}", career.receipts, career.points));
        Rect head = page.cut_top(height::row, space::snug);
        const bool leave = ui.trailing_button("back", head, tr("Back"));
        ui.tabs(head, records_tabs, tab_);
        if (std::exchange(listed_tab_, tab_) != tab_) list(context);
        page = canvas.padded_panel(page);

        const std::size_t count = tab_ == Servers ? issuers_.size() : runs_.size();

        if (count == 0)
            canvas.text(page, tr("Clear a stage, and it will be here."), Font::Heading, dim, Align::Centre);
        else
            show_rows(context, page, count);
        if (discarding_)
            ask(context);
        else if (leave || ui.back())
            context.close();
    }

private:
    void list(const Context& context) {
        runs_ = tab_ == Bests ? personal_bests(context.profile->history()) : context.profile->history();
        if (tab_ == Servers) issuers_ = issuers_of(context);
    }

    void show_rows(Context& context, Rect rect, std::size_t count) {
        Canvas& canvas = context.canvas;
        Rect headings = rect.cut_top(height::chip, space::hair).inset(space::snug, 0);
        headings.cut_right(weapons_width);
        if (tab_ != Servers) headings.cut_left(character_width);
        if (tab_ == Servers)
            show_cells(canvas, headings,
                       {tr("Signed by"), tr_in("a server's secret", "Key"), tr("Runs"), tr("With mods"),
                        tr("Points")},
                       Font::Tiny, muted);
        else
            show_cells(canvas, headings,
                       {tr("Mode, danger"), tr("Outcome"), tr("Stage"), tr("Time"), tr("Kills"), tr("Points"),
                        tr("Date"), tr("Version")},
                       Font::Tiny, muted);
        context.ui.list(records_tabs[tab_].id, rect, count, {}, [&](std::size_t i, Rect row) {
            if (tab_ == Servers) return show_issuer(context, row, issuers_[i]);
            const bool won = runs_[i]->count(Measure::Wins) > 0;
            context.ui.tile(fmt::format("run {}", i), row, canvas.swatch(Hue::Yellow).base, won);
            show_run(canvas, row, *context.mods.content(), *runs_[i]);
        });
    }

    void show_issuer(Context& context, Rect rect, const Issuer& issuer) {
        const bool discarded = std::ranges::count(context.profile->discarded(), issuer.key) > 0;
        context.canvas.fill(rect, tile_colour, corner::control);
        rect = rect.inset(space::snug, 0);
        const Rect button = anchored(rect.cut_right(weapons_width), Anchor::Right,
                                     {least_button_width, height::small - button_depth});
        show_cells(context.canvas, rect,
                   {issuer.name, short_key(issuer.key), std::to_string(issuer.runs),
                    std::to_string(issuer.modded_runs), std::to_string(issuer.points)},
                   Font::Body, discarded ? dim : bright);
        if (issuer.is_own && !discarded) return;
        if (!context.ui.button("issuer " + to_hex(issuer.key), button,
                               discarded ? tr("Restore") : tr("Discard")))
            return;
        if (discarded)
            context.profile->set_discarded(issuer.key, false);
        else
            discarding_ = issuer;
    }

    void ask(Context& context) {
        const int answer = context.ui.confirm(
            tr("Discard what this server gave you?"),
            tr_n("Its {count} point and what it unlocked stop counting, until you restore it here.",
                 "Its {count} points and what they unlocked stop counting, until you restore it here.",
                 discarding_->points),
            tr("Discard"));
        if (answer > 0) context.profile->set_discarded(discarding_->key, true);
        if (answer != 0) discarding_.reset();
    }

    std::size_t tab_ = Bests;
    std::optional<std::size_t> listed_tab_;

    std::vector<const Receipt*> runs_;
    std::vector<Issuer> issuers_;
    std::optional<Issuer> discarding_;
};

} // namespace

std::unique_ptr<Screen> records_screen() {
    return std::make_unique<RecordsScreen>();
}

} // namespace throng::client
