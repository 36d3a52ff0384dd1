#include "shared/text/contests.hpp"
#include "client/connection/board_query.hpp"
#include "client/screens/progress/progress.hpp"
#include "client/ui/cards.hpp"
#include "shared/base/errors.hpp"
#include "shared/content/load.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/reading/log_lines.hpp"
#include "shared/storage/replay_library.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/ranges.h>

namespace throng::client {
namespace {

constexpr std::array contest_tabs{msgid("Today"), msgid("This week"), msgid("Yesterday"), msgid("Last week")};
constexpr ListShape score_rows{.height = 44, .gap = space::hair};
constexpr float contest_width = 560, team_height = 110;
constexpr float place_width = 60, score_figure_width = 130;

/// Those that the player has been to, or likes.
std::vector<Venue> servers_with_boards(const Context& context, const Venue* first) {
    std::vector<Venue> servers;
    const auto add = [&](const Address& address, const std::string& password) {
        if (std::ranges::count(servers, address, &Venue::address) == 0 && context.options.hub != address)
            servers.push_back({.kind = Venue::Kind::Join, .address = address, .password = password});
    };
    if (first) add(first->address, first->password);
    if (const std::optional<PageServer> page = page_server()) add(page->venue.address, {});
    for (const auto* list : {&context.settings.favourite_servers, &context.settings.recent_servers})
        for (const std::string& text : *list) try {
                add(parse_server_address(text), {});
            } catch (const UsageError&) {
                continue; // the Join screen says what is wrong with it
            }
    return servers;
}

void show_score(Canvas& canvas, Rect row, const std::array<std::string, 5>& cells, Font font, Colour colour) {
    row = row.inset(space::snug, 0);
    canvas.text(row.cut_left(place_width), cells[0], font, colour);
    for (std::size_t i = cells.size() - 1; i > 1; --i)
        canvas.text(row.cut_right(score_figure_width), cells[i], font, colour, Align::Right);
    canvas.text(row, cells[1], font, colour);
}

class ContestsScreen : public Screen {
public:
    ContestsScreen(Context& context, Contest contest, const Venue* server)
        : servers_(servers_with_boards(context, server)), source_(server && !servers_.empty() ? 1 : 0),
          replays_(context.replays->list()) {
        const std::array<Contest, 4> open = open_contests();
        tab_ = static_cast<std::size_t>(std::ranges::find(open, contest) - open.begin()) % open.size();
        fetch(context);
    }

    void show(Context& context) override {
        Ui& ui = context.ui;
        ui.enter("contests", context.visit ? "source" : "play");
        hear(context);
        Rect page = begin_page(context, tr("Daily and weekly runs"));
        Rect head = page.cut_top(height::row, space::snug);
        const bool leaves = ui.trailing_button("back", head, tr("Back"));
        ui.tabs(head, contest_tabs, tab_);
        const auto [about, board] = columns(page, {contest_width, rest});
        show_contest(context, context.canvas.padded_panel(about, space::wide));
        show_board(context, context.canvas.padded_panel(board));
        if (leaves || ui.back()) context.close();
    }

private:
    Contest contest() const { return open_contests()[tab_]; }
    /// Null for this computer.
    Venue* server() { return source_ == 0 ? nullptr : &servers_[source_ - 1]; }

    void fetch(Context& context, std::string submission = {}) {
        query_.reset();
        news_.clear();
        is_sending_ = !submission.empty();
        asks_password_ = false;
        if (!is_sending_) boards_ = server() ? std::vector<Board>{} : context.find_own_boards();
        if (server())
            query_.emplace(SessionOptions{.server = server()->address,
                                          .password = server()->password,
                                          .link = context.options.link,
                                          .profile = context.profile},
                           std::move(submission), steady_now());
    }

    void hear(Context& context) {
        if (query_) query_->update(steady_now());
        if (!query_ || !query_->is_done()) return;
        asks_password_ = query_->reason == DisconnectReason::WrongPassword;
        news_ = asks_password_ && server()->password.empty()
                    ? tr("This server shows its boards to those with its password.")
                    : query_->failure.text();
        if (const std::optional<BoardList>& list = query_->list) {
            boards_ = list->boards;
            if (list->verdict) news_ = explain(*list->verdict).text();
            if (list->verdict)
                context.ui.cues.push_back({list->verdict == Verdict::Accepted ? "confirm" : "refuse"});
        }
        query_.reset();
    }

    /// Of those that a board could take.
    const ReplayLibrary::Entry* best_replay() const {
        const ReplayLibrary::Entry* best = nullptr;
        for (const ReplayLibrary::Entry& entry : replays_)
            if (const RunLabel& label = entry.label;
                label.contest == contest() && label.unranked == Unranked::No && label.first_stage == 0 &&
                (!best || label.score > best->label.score))
                best = &entry;
        return best;
    }

    void show_contest(Context& context, Rect rect) {
        Canvas& canvas = context.canvas;
        const Content& content =
            *(context.options.contests_have_mods() ? context.mods.content() : built_in_content());
        const RunSetup setup = setup_of(content, contest());
        const auto left =
            std::chrono::ceil<std::chrono::minutes>(end_of(contest()) - std::chrono::system_clock::now())
                .count();
        canvas.top_line(rect, title_of(contest()).text(), Font::Heading, bright);
        canvas.top_line(rect,
                        left <= 0 ? tr("It is over, but its runs can still be sent.")
                        : left > 48 * 60
                            ? tr_n("It ends in {count} day.", "It ends in {count} days.", left / (24 * 60))
                            : tr("It ends in {hours} h {minutes} min.", left / 60, left % 60),
                        Font::Small, muted);

        const Seat seats = contest().period == Contest::Period::Weekly ? max_players : 1;
        const Rect team = rect.cut_top(team_height, space::tight);
        for (Seat seat = 0; seat < seats; ++seat) {
            const CharacterDef& character = content.characters[join_of(content, contest(), seat).character];
            Rect place = team.column(seat, seats, space::hair);
            canvas.text(place.cut_bottom(height::chip), tr_name(character), Font::Small, paper,
                        Align::Centre);
            canvas.icon(canvas.looks.of(Family::Character, character.look), place.centre(), icon::huge,
                        seat_hue(seat));
        }
        if (left > 0 && !context.visit &&
            context.ui.button("play", rect.cut_bottom(height::large, space::snug).moved(0, -button_depth),
                              server() ? tr("Play on that server") : tr("Play"), Ui::Style::Primary)) {
            context.visiting = server() ? *server() : Venue{};
            context.visiting->setup = setup;
            context.closing = 1;
        }
        Description lines = describe_contest(content, setup);
        lines.push_back({seats == 1 ? tr("It is ranked alone.")
                                    : tr("It is ranked with two or more, at one screen or online."),
                         Tone::Aside});
        show_scrolling(context.ui, "contest", rect, lines, Font::Body);
    }

    void show_sending(Context& context, Rect row) {
        Ui& ui = context.ui;
        const ReplayLibrary::Entry* best = best_replay();
        if (best && ui.trailing_button("watch", row, tr("Watch"))) watch_replay(context, best->file);
        if (best && server() &&
            ui.trailing_button("send", row, tr("Send it"), query_ ? Ui::Style::Disabled : Ui::Style::Primary))
            try {
                fetch(context, submission_of(read_file(best->file, max_input_log_bytes)));
            } catch (const std::runtime_error& error) {
                news_ = sentence_of(error).text();
            }
        context.canvas.text(row,
                            !best ? tr("You have no ranked run of this one yet.")
                                  : join_sentences({tr("Your best run scored {score}.", best->label.score),
                                                    server() ? "" : tr("Choose a server to send it to.")}),
                            Font::Small, best ? paper : muted);
    }

    void show_board(Context& context, Rect rect) {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        if (const int step = ui.stepper("source", rect.cut_top(height::row, space::tight), tr("Board of"),
                                        server() ? server()->address.label() : tr("This computer"));
            step != 0) {
            source_ = (source_ + servers_.size() + 1 + step) % (servers_.size() + 1);
            fetch(context);
        }
        if (asks_password_ &&
            ui.text_field("password", rect.cut_top(height::row, space::tight), tr("Password"),
                          server()->password, max_password_characters, {}, true))
            fetch(context);
        show_sending(context, rect.cut_bottom(height::row, space::snug).moved(0, -button_depth));
        const std::string status = !query_                  ? news_
                                   : !is_sending_           ? tr("Asking the server…")
                                   : query_->has_sent_all() ? tr("The server is replaying your run…")
                                                            : tr("Sending your run…");
        if (!status.empty()) {
            Rect lines = rect.cut_bottom(height::control, space::hair);
            canvas.paragraph(lines, status, Font::Small, canvas.swatch(Hue::Yellow).near);
        }

        const auto board = std::ranges::find(boards_, contest(), &Board::contest);
        if (board == boards_.end()) return;
        if (board->scores.empty())
            return canvas.text(rect, tr("Nobody has a score yet."), Font::Heading, dim, Align::Centre);
        show_score(canvas, rect.cut_top(height::chip),
                   {"", tr("Players"), tr("Stage"), tr("Time"), tr("Score")}, Font::Tiny, muted);
        ui.list("scores", rect, board->scores.size(), score_rows, [&](std::size_t i, Rect row) {
            const Score& score = board->scores[i];
            ui.tile(fmt::format("score {}", i), row, canvas.swatch(Hue::Yellow).base, score.won);
            Texts names;
            std::ranges::transform(score.names, std::back_inserter(names), shown_player_name);
            show_score(canvas, row,
                       {std::to_string(i + 1), join_list(names),
                        score.won ? tr("Won, {stage}", score.stage) : std::to_string(score.stage),
                        clock_text(static_cast<float>(score.seconds)), std::to_string(score.score)},
                       Font::Small, bright);
        });
    }

    std::vector<Venue> servers_;
    std::size_t source_; ///< 0 is this computer
    std::size_t tab_ = 0;
    std::vector<ReplayLibrary::Entry> replays_;
    std::vector<Board> boards_;
    std::optional<BoardQuery> query_;
    bool is_sending_ = false, asks_password_ = false;
    std::string news_;
};

} // namespace

std::unique_ptr<Screen> contests_screen(Context& context, Contest contest, const Venue* server) {
    return std::make_unique<ContestsScreen>(context, contest, server);
}

} // namespace throng::client
