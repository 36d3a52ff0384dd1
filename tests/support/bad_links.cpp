#include "tests/support/bad_links.hpp"

#include "tests/support/rig.hpp"

namespace throng {
namespace {

constexpr Seconds join_patience = 40;
constexpr Seconds stall_starts = 5;
constexpr Seconds frame_seconds = 1.0 / (Rig::frames_per_tick * ticks_per_second);

bool is_live(const RigClient& client) {
    return client.is(SessionState::Playing) && !client.session.reconnecting() &&
           client.session.stats().silence_seconds < 1;
}

} // namespace

BadLinkFigures play_over(const BadLink& link, int enemies, Seconds seconds) {
    Rig rig;
    rig.start_run(max_players - 1,
                  {.setup = RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = enemies},
                   .link = parse_link_conditions(bad_links.front().net_sim)});
    const Seconds dialled = rig.now();
    RigClient& subject = rig.connect(
        {.room = rig.clients.front().session.lobby().code, .link = parse_link_conditions(link.net_sim)});
    for (RigClient& client : rig.clients) client.piloted = true;
    if (!rig.run_until([&] { return is_live(subject); }, join_patience))
        throw std::runtime_error("The client did not get in. " + subject.session.failure().english());

    BadLinkFigures figures{.join_seconds = rig.now() - dialled, .slowest_teammate_snapshots_per_second = 1e9};
    std::map<const RigClient*, SessionStats> at_start;
    for (const RigClient& client : rig.clients) at_start[&client] = client.session.stats();
    Seconds running = 0, live = 0, gap = 0;
    for (const Seconds start = rig.now(); rig.now() < start + seconds;) {
        const Seconds into_stall = rig.now() - start - stall_starts;
        subject.stalled = into_stall > 0 && into_stall < link.stall_seconds;
        rig.frame();
        for (const RigClient& client : rig.clients) {
            if (client.is(SessionState::Failed))
                throw std::runtime_error("A client gave up. " + client.session.failure().english());
            if (&client != &subject)
                figures.longest_teammate_silence =
                    std::max(figures.longest_teammate_silence, client.session.stats().silence_seconds);
        }
        if (subject.stalled) continue;
        running += frame_seconds;
        live += is_live(subject) ? frame_seconds : 0;
        gap = is_live(subject) ? 0 : gap + frame_seconds;
        figures.longest_gap = std::max(figures.longest_gap, gap);
    }

    const auto rate = [&](const RigClient& client, std::uint64_t SessionStats::* count) {
        return static_cast<double>(client.session.stats().*count - at_start[&client].*count) / seconds;
    };
    figures.live_share = live / running;
    figures.reconnects = static_cast<int>(subject.session.stats().reconnects);
    figures.snapshots_per_second = rate(subject, &SessionStats::snapshots);
    figures.bytes_per_second = rate(subject, &SessionStats::bytes_in);
    for (const RigClient& client : rig.clients)
        if (&client != &subject)
            figures.slowest_teammate_snapshots_per_second = std::min(
                figures.slowest_teammate_snapshots_per_second, rate(client, &SessionStats::snapshots));
    return figures;
}

} // namespace throng
