#include "tests/support/link_meter.hpp"

#include "client/connection/run_client.hpp"
#include "shared/view/observe.hpp"

#include <bit>
#include <numeric>

namespace throng {
namespace {

constexpr float near_radius = 200;
constexpr float leeway_px = 4;

/// Errors in twentieths of a pixel. A missing enemy lands in the last bin.
class ErrorHistogram {
public:
    static constexpr float missing = 1000;

    void add(float pixels) { ++bins_[static_cast<std::size_t>(std::min(pixels, missing) * bins_per_pixel)]; }

    double p99() const {
        auto beyond = static_cast<std::int64_t>(std::accumulate(bins_.begin(), bins_.end(), 0.0) / 100);
        std::size_t bin = bins_.size() - 1;
        while (bin > 0 && (beyond -= bins_[bin]) >= 0) --bin;
        return std::min<double>(missing, static_cast<double>(bin + 1) / bins_per_pixel);
    }

private:
    static constexpr float bins_per_pixel = 20;
    std::vector<std::int64_t> bins_ =
        std::vector<std::int64_t>(static_cast<std::size_t>(missing * bins_per_pixel) + 1);
};

/// The obvious protocol: each body in view that moved a whole pixel, as an id and two varint differences.
class Baseline {
public:
    double bytes = 0;

    void send(Scene& truth) {
        const auto varint = [](std::uint32_t value) {
            return std::max(1, (static_cast<int>(std::bit_width(value)) + 6) / 7);
        };
        double payload = 0;
        for_each_layer([&]<class Traits>(Traits) {
            for (const Body<Traits>& body : truth.bodies<Traits>()) {
                std::array<int, 2>& last = last_[index_of(Traits::layer) * max_slots + body.id % max_slots];
                const std::array<int, 2> place{rounded(body.position.x), rounded(body.position.y)};
                if (place != last)
                    payload += varint(body.id % max_slots) + varint(2 * std::abs(place[0] - last[0])) +
                               varint(2 * std::abs(place[1] - last[1]));
                last = place;
            }
        });
        bytes += payload +
                 std::ceil(payload / max_unreliable_payload_bytes) * (ip_and_udp_bytes + 12 + sealing_bytes);
    }

private:
    std::vector<std::array<int, 2>> last_ = std::vector<std::array<int, 2>>(count_of<Layer> * max_slots);
};

/// The frame that a player saw nearest to one tick: how far each close enemy was from touching them.
struct Screen {
    Tick time = -1;
    double off_by_ticks = 0;
    std::vector<std::pair<std::uint32_t, float>> gaps;
};

struct Watcher {
    RigClient* client;
    SessionStats at_start;
    Baseline baseline;
    std::deque<std::pair<Seconds, Scene>> truths; ///< each with the time by which its snapshot is due
    std::array<Screen, 128> screens;
    Tick invulnerable_until = 0;
    double enemies_in_view = 0;
};

struct Totals {
    ErrorHistogram near, view;
    int snapshots = 0, hits = 0, phantoms = 0, overlaps = 0, missed = 0;
};

void photograph(Watcher& watcher) {
    const Scene& scene = watcher.client->session.scene();
    const auto time = static_cast<Tick>(std::lround(scene.own_time));
    Screen& screen = watcher.screens[time % watcher.screens.size()];
    if (screen.time == time && screen.off_by_ticks < std::abs(scene.own_time - time)) return;
    screen = {time, std::abs(scene.own_time - time)};
    for (const EnemyBody& enemy : scene.enemies)
        if (const float touch = static_cast<float>(enemy.traits.radius) + player_hurt_radius;
            within(enemy.position, scene.me().motion.position, touch + leeway_px))
            screen.gaps.emplace_back(enemy.id % max_slots,
                                     distance(enemy.position, scene.me().motion.position) - touch);
}

void judge_contact(const World& world, Watcher& watcher, Totals& totals) {
    const Seat seat = watcher.client->session.seat();
    const Tick was_invulnerable_until =
        std::exchange(watcher.invulnerable_until, world.players[seat].invulnerable_until);
    const Screen& screen = watcher.screens[world.time % watcher.screens.size()];
    if (screen.time != world.time || world.time < was_invulnerable_until) return;

    for (const Event& event : world.events)
        if (event.type == EventType::Hurt && event.seat == seat) {
            ++totals.hits;
            totals.phantoms +=
                std::ranges::none_of(screen.gaps, [&](const auto& gap) { return gap.first == event.subject; })
                    ? 1
                    : 0;
        }
    if (std::ranges::none_of(screen.gaps, [](const auto& gap) { return gap.second < -leeway_px; })) return;
    ++totals.overlaps;
    totals.missed += watcher.invulnerable_until == was_invulnerable_until ? 1 : 0;
}

void compare(const Scene& truth, const Replica& replica, Totals& totals) {
    const std::vector<ReplicaBody>& known = replica.bodies(Layer::Enemies);
    for (const EnemyBody& enemy : truth.enemies) {
        const std::uint32_t slot = enemy.id % max_slots;
        const bool is_known = slot < known.size() && known[slot].alive &&
                              known[slot].traits.as<EnemyTraits>().kind == enemy.traits.kind;
        const float error = is_known ? distance(known[slot].track.position_at(truth.time), enemy.position)
                                     : ErrorHistogram::missing;
        totals.view.add(error);
        if (within(enemy.position, truth.me().motion.position, near_radius)) totals.near.add(error);
    }
}

Seconds snapshot_delay_of(const LinkConditions& link) {
    return (link.rtt_ms + link.jitter_ms) / 2000 + tick_seconds;
}

double share(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

} // namespace

LinkFigures measure_links(Rig& rig, const LinkConditions& link, Seconds seconds) {
    const Seconds snapshot_delay = snapshot_delay_of(link);
    const World& world = rig.world();
    const int kills_at_start = world.run.kills;
    std::vector<Watcher> watchers;
    for (RigClient& client : rig.clients) watchers.push_back({&client, client.session.stats()});

    InputMeter inputs(rig);
    Totals totals;
    for (const Seconds end = rig.now() + seconds; rig.now() < end;) {
        const bool ticked = rig.frame();
        inputs.note_frame();
        const bool snapshot_sent = ticked && world.tick % ticks_per_snapshot == 0;
        totals.snapshots += snapshot_sent ? 1 : 0;
        for (Watcher& watcher : watchers) {
            Session& session = watcher.client->session;
            if (session.state() != SessionState::Playing)
                throw std::runtime_error("A client dropped out. " + session.failure().english());
            session.take_events();
            if (ticked) judge_contact(world, watcher, totals);
            photograph(watcher);
            if (snapshot_sent) {
                Scene& truth = watcher.truths.emplace_back(rig.now() + snapshot_delay, Scene{}).second;
                observe(world, session.seat(), truth);
                watcher.baseline.send(truth);
                watcher.enemies_in_view += static_cast<double>(truth.enemies.size());
            }
            for (; !watcher.truths.empty() && watcher.truths.front().first <= rig.now();
                 watcher.truths.pop_front())
                compare(watcher.truths.front().second, session.run_client()->replica(), totals);
        }
    }

    LinkFigures figures{.enemies_in_view =
                            std::ranges::min(watchers, {}, &Watcher::enemies_in_view).enemies_in_view /
                            totals.snapshots,
                        .kills_per_second = (world.run.kills - kills_at_start) / seconds,
                        .near_error_p99_px = totals.near.p99(),
                        .view_error_p99_px = totals.view.p99(),
                        .hits = totals.hits,
                        .phantom_hit_rate = share(totals.phantoms, totals.hits),
                        .missed_hit_rate = share(totals.missed, totals.overlaps)};
    double corrections = 0;
    double received = 0;
    for (const Watcher& watcher : watchers) {
        const SessionStats& stats = watcher.client->session.stats();
        corrections += static_cast<double>(stats.corrections - watcher.at_start.corrections);
        received += static_cast<double>(stats.snapshots - watcher.at_start.snapshots);
        figures.largest_datagram = std::max(figures.largest_datagram, stats.largest_datagram);
        if (const double rate = static_cast<double>(stats.bytes_in - watcher.at_start.bytes_in) / seconds;
            rate > figures.wire_bytes_per_second) {
            figures.wire_bytes_per_second = rate;
            figures.baseline_bytes_per_second = watcher.baseline.bytes / seconds;
        }
    }
    figures.corrected_snapshot_rate = share(corrections, received);
    figures.input = inputs.figures();
    return figures;
}

JoiningTimes measure_late_join(Rig& rig, const LinkConditions& link) {
    const Identity identity = rig.clients.back().identity;
    const Seat seat = rig.clients.back().session.seat();
    rig.disconnect(rig.clients.back());
    rig.run_for(1);
    const Seconds started = rig.now();
    const RigClient& late = rig.connect({.link = link}, identity);
    const bool joined = rig.run_until([&] { return late.session.stats().snapshots > 0; });
    const Seconds first_heard = rig.now();
    // The world is half a round trip ahead, so the client is judged once what it has now is due.
    Scene truth;
    const auto has_view = [&] {
        observe(rig.world(), seat, truth);
        rig.run_for(snapshot_delay_of(link));
        const std::vector<ReplicaBody>& known = late.session.run_client()->replica().bodies(Layer::Enemies);
        const auto is_missing = [&](const EnemyBody& enemy) {
            const std::uint32_t slot = enemy.id % max_slots;
            return rig.world().horde.crowd.slots.in_use(slot) && (slot >= known.size() || !known[slot].alive);
        };
        return 1000 * std::ranges::count_if(truth.enemies, is_missing) <= std::ssize(truth.enemies);
    };
    if (!joined || !rig.run_until(has_view))
        throw std::runtime_error("A late client never got its view. " + late.session.failure().english());
    return {rig.now() - started, rig.now() - first_heard};
}

} // namespace throng
