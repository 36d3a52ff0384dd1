#include "client/app/browser/tab.hpp"

#include "client/app/browser/description.hpp"
#include "shared/base/errors.hpp"
#include "shared/net/carriers/page_carrier.hpp"
#include "shared/platform/page.hpp"
#include "shared/storage/profile.hpp"

namespace throng::client {
namespace {

/// A game of its own waits out any longer gap between two frames, so that its link never times out.
constexpr Seconds longest_gap = 0.2;

Options for_page(Options options) {
    options.threading = Threading::Polled;
    options.lan.clear();
    if (!options.venue) return options;
    if (options.venue->kind == Venue::Kind::Host)
        throw UsageError(tr_later(
            "A browser cannot host, since it takes no connections; join a server, or the installed game."));
    if (options.venue->kind == Venue::Kind::Join && page::has_own_query()) {
        options.venue->returns = true;
        options.venue->wish = RoomWish::NewPrivate;
    }
    return options;
}

} // namespace

Tab::Tab(Options options) : game_(for_page(std::move(options))) {}

/// So a reload leads back into the room, and never starts a solo run over the one that is saved.
void Tab::keep_query() {
    const Context& context = game_.context();
    const SessionState state = context.visit ? context.visit->session().state() : SessionState::Failed;
    if (state == SessionState::Connecting || !context.failure.empty() || context.options.autopilot) return;
    std::string query;
    if (context.visit && context.visit->venue.kind == Venue::Kind::Join) {
        const Address& server = context.visit->venue.address;
        query = (server.without_id() == own_page().address ? "connect"
                                                           : "connect=" + server.without_id().text()) +
                (server.host_id.empty() ? "" : "&host=" + server.host_id) +
                "&room=" + tidy_room_code(context.visit->session().lobby().code) +
                (context.visit->venue.spectates ? "&spectate" : "");
    }
    if (std::exchange(query_, "?" + query) != query_)
        page::set_query(query, query.empty() ? "" : context.visit->venue.password);
}

void Tab::offer_records() {
    const Context& context = game_.context();
    if (!std::filesystem::is_directory(context.options.record)) return;
    const std::vector<std::filesystem::path> logs(std::filesystem::directory_iterator(context.options.record),
                                                  {});
    for (const std::filesystem::path& log : logs) page::download(log);
}

bool Tab::frame() {
    Context& context = game_.context();
    const bool is_hidden = page::is_hidden();
    if (!is_hidden && !game_.is_frame_due()) return false;
    if (const Seconds gap = steady_now() - played_at_;
        gap > longest_gap && context.visit && context.visit->is_own())
        leave_out_time(gap - longest_gap);

    const int generation = page::graphics_generation();
    if (generation != 0 && std::exchange(graphics_generation_, generation) != generation)
        game_.restore_graphics();
    game_.is_unseen = is_hidden || generation == 0;
    if (std::optional<std::filesystem::path> file = page::take_file()) game_.take_dropped(*file);
    if (std::exchange(storage_trouble_, page::storage_trouble()) != storage_trouble_ &&
        !storage_trouble_.empty())
        game_.report(msgid("Progress is not being saved"), storage_trouble_);

    game_.frame();
    if (std::exchange(was_hidden_, is_hidden) != is_hidden && is_hidden) game_.save();
    keep_query();
    if (std::exchange(had_visit_, context.visit != nullptr) && !context.visit) {
        offer_records();
        if (context.profile->career().points > 0) page::ask_to_keep_storage();
    }
    played_at_ = steady_now();
    return true;
}

std::string Tab::describe() {
    return describe_game(game_.context());
}

} // namespace throng::client
