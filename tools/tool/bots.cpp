#include "client/connection/pilot.hpp"
#include "shared/base/errors.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/report/report.hpp"
#include "shared/storage/profile.hpp"
#include "shared/view/framing.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/core.h>

#include <list>
#include <thread>

namespace throng {
namespace {

constexpr Seconds party_patience = 5;
constexpr Seconds retire_patience = 5;
constexpr Seconds restore_patience = 600;
constexpr Seconds progress_interval = 10;
constexpr auto frame_interval = std::chrono::milliseconds(8);

struct Bot {
    std::string name;
    std::shared_ptr<Profile> profile;
    Session session;
    std::vector<Pilot> pilots; ///< one for each seat
    bool admitted = false;
    std::size_t enemies_seen = 0;
    std::int32_t stage = 0;
    std::int32_t kills = 0;
    Seconds next_look = 0;
    Seconds started = steady_now();
    Seconds join_seconds = 0;
    Seconds longest_gap = 0; ///< between two snapshots of one run
    std::optional<Seconds> snapshot_at;

    Bot(const SessionOptions& options, std::uint64_t seed)
        : name(options.name), profile(options.profile),
          session(options, options.profile->identity(), steady_now()) {
        for (std::uint64_t seat = 0; seat < max_players; ++seat) pilots.emplace_back(seed + (seat << 32));
    }

    void play(Seconds now, bool piloted) {
        const std::uint64_t snapshots = session.stats().snapshots;
        std::array<Controls, max_players> controls;
        std::uint8_t seats = 0;
        for (std::size_t i = 0; const Seat seat : session.seats()) {
            if (piloted) controls[i] = pilots[i].drive(session, seat, session, now);
            seats |= 1 << seat;
            ++i;
        }
        if (session.seats().size() > 1) session.widen_view(seats, widest_zoom);
        session.update_seats(now, controls);
        session.take_events();
        if (!admitted) join_seconds = now - started;
        if (session.stats().snapshots != snapshots)
            longest_gap = std::max(longest_gap, now - std::exchange(snapshot_at, now).value_or(now));
        if (session.state() != SessionState::Playing) snapshot_at.reset();
        admitted |= session.state() == SessionState::Lobby || session.state() == SessionState::Playing;
        if (session.state() != SessionState::Playing || now < next_look) return;
        next_look = now + 0.1;
        const Scene& scene = session.scene();
        enemies_seen = std::max(enemies_seen, scene.enemies.size());
        stage = scene.run.stage;
        kills = scene.me().kills;
    }

    Report report() const {
        return {{"name", name},
                {"profile_id", to_hex(session.profile().identity().public_key())},
                {"room", session.lobby().code},
                {"run_id", fmt::format("{:016x}", session.run_id())},
                {"connected", admitted && session.state() != SessionState::Failed && !session.reconnecting()},
                {"seats", session.seats().size()},
                {"route", route_names[index_of(session.stats().route)]},
                {"join_seconds", std::round(join_seconds * 1000) / 1000},
                {"longest_gap_seconds", std::round(longest_gap * 1000) / 1000},
                {"reconnects", session.stats().reconnects},
                {"snapshots", session.stats().snapshots},
                {"corrections", session.stats().corrections},
                {"bytes_in", session.stats().bytes_in},
                {"bytes_out", session.stats().bytes_out},
                {"stage", stage},
                {"kills", kills},
                {"enemies_seen", enemies_seen},
                {"points", session.lifetime_points()}};
    }
};

std::list<Bot> connect_bots(const BotsOptions& options) {
    const Invitation invitation = parse_invitation(options.address);
    SessionOptions session{.server = invitation.address,
                           .password = options.password,
                           .room = options.room.empty() ? invitation.room : options.room,
                           .setup = options.setup,
                           .seats = static_cast<std::uint8_t>(options.spectate ? 0 : options.seats),
                           .restores = options.restore};
    if (!options.net_sim.empty()) session.link = parse_link_conditions(options.net_sim);
    std::list<Bot> bots;
    for (int number = 1; number <= options.count; ++number) {
        session.name = fmt::format("{} {}", options.name, number);
        session.profile = options.data_dir.empty()
                              ? std::make_shared<Profile>(Identity::generate())
                              : std::make_shared<Profile>(options.data_dir / fmt::format("bot-{}", number));
        print_warnings(in_english(session.profile->warnings()));
        for (Pilot& pilot : bots.emplace_back(session, number).pilots)
            pilot.wait_for_players = options.wait_for_players;
    }
    return bots;
}

/// Plays frames until the deadline, or until `is_done` holds for every bot.
template <class Frame, class Done>
void play_until(std::list<Bot>& bots, Seconds deadline, Frame frame, Done is_done) {
    while (steady_now() < deadline && !std::ranges::all_of(bots, is_done)) {
        for (Bot& bot : bots) frame(bot, steady_now());
        std::this_thread::sleep_for(frame_interval);
    }
}

bool has_failed(const Bot& bot) {
    return bot.session.state() == SessionState::Failed;
}

bool has_answer(const Bot& bot) {
    return bot.session.state() != SessionState::Connecting;
}

void retire(std::list<Bot>& bots) {
    const auto watch = [](Bot& bot, Seconds now) { bot.play(now, false); };
    for (Bot& bot : bots)
        if (bot.session.state() == SessionState::Playing)
            for (const Seat seat : bot.session.seats()) bot.session.send(seat, {Action::VoteRetire, 1});
    play_until(bots, steady_now() + retire_patience, watch,
               [](const Bot& bot) { return bot.session.state() != SessionState::Playing; });
    // The new totals follow the results, once they are on disk.
    play_until(bots, steady_now() + 1, watch, has_failed);
}

} // namespace

int run_bots(const BotsOptions& options, bool json) {
    std::list<Bot> bots = connect_bots(options);
    // Nobody readies up until all are seated, so that they fill rooms four at a time.
    play_until(
        bots, steady_now() + party_patience, [](Bot& bot, Seconds now) { bot.play(now, false); }, has_answer);
    std::size_t number = 0;
    for (Bot& bot : bots) {
        std::vector<DefIndex> open;
        for (std::size_t def = 0; def < bot.session.content()->characters.size(); ++def)
            if (bot.session.entitlements().allows(UnlockKind::Character, def))
                open.push_back(static_cast<DefIndex>(def));
        for (std::size_t i = 0; i < bot.session.seats().size() && !open.empty(); ++i)
            bot.pilots[i].character = open[number++ % open.size()];
    }

    const Seconds started = steady_now();
    Seconds next_progress = started + progress_interval;
    const auto frame = [&](Bot& bot, Seconds now) {
        bot.play(now, true);
        if (now < next_progress) return;
        next_progress += progress_interval;
        fmt::print(stderr, "{:.0f} of {:g} s: {} is in stage {} with {} kills\n", now - started,
                   options.seconds, bot.name, bot.stage, bot.kills);
    };
    play_until(bots, started + options.seconds, frame, has_failed);
    play_until(bots, steady_now() + 4 * party_patience, frame, has_answer);
    if (options.retire) retire(bots);
    if (options.restore)
        play_until(
            bots, steady_now() + restore_patience, [](Bot& bot, Seconds now) { bot.play(now, false); },
            [](const Bot& bot) { return has_failed(bot) || bot.session.has_exchanged_receipts(); });

    Report rows = Report::array();
    for (const Bot& bot : bots) {
        rows.push_back(bot.report());
        if (!json) rows.back().erase("profile_id");
    }
    print_report({{"bots", rows}}, json);
    const auto failed = std::ranges::find_if(bots, has_failed);
    if (failed != bots.end())
        fmt::print(stderr, "{}: {}\n", failed->name, failed->session.failure().english());
    for (const Bot& bot : bots) bot.profile->flush();
    return std::ranges::all_of(bots, &Bot::admitted) ? 0 : 1;
}

} // namespace throng
