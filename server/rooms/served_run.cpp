#include "server/rooms/served_run.hpp"

#include "shared/base/clock.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {
namespace {

constexpr std::size_t most_announcements_per_snapshot = 256;
/// ENet takes many seconds to give a link up, and nobody survives those walking in a straight line.
constexpr Tick most_silent_ticks = ticks_per_second;

} // namespace

ServedRun::ServedRun(SharedContent content, const RunSetup& setup, std::uint64_t run_id)
    : run_id_(run_id), world_(make_world(std::move(content), setup)) {}

ServedRun::ServedRun(World world, std::uint64_t run_id) : run_id_(run_id), world_(std::move(world)) {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (world_.players[seat].present) seat_stand_in(seat);
}

void ServedRun::seat_stand_in(Seat seat) {
    drivers_[seat].emplace(Driver{StandIn(world_.setup.seed + seat)});
    order(seat, {Action::SetVoter, 0});
}

void ServedRun::enter(const Join& joining) {
    seat_stand_in(joining.seat);
    input_.joins.push_back(joining);
}

void ServedRun::attach(Seat seat, ConnectionId connection, std::uint8_t epoch, Outbox& outbox) {
    drivers_[seat]->viewer.emplace(Viewer{connection, epoch, Replicator(epoch, seat)});
    order(seat, {Action::SetVoter, 1});
    outbox.send(connection, RunStart{run_id_, epoch, world_.setup});
}

void ServedRun::detach(Seat seat) {
    drivers_[seat]->viewer.reset();
    order(seat, {Action::SetVoter, 0});
}

void ServedRun::remove(Seat seat) {
    drivers_[seat].reset();
    std::erase_if(input_.joins, [&](const Join& joining) { return joining.seat == seat; });
    std::erase_if(input_.commands, [&](const SeatCommand& order) { return order.seat == seat; });
    apply({.commands = {{seat, {Action::Leave}}}, .advances = false});
}

ServedRun::Viewer* ServedRun::viewer_at(Seat seat) {
    return drivers_[seat] && drivers_[seat]->viewer ? &*drivers_[seat]->viewer : nullptr;
}

void ServedRun::receive(Seat seat, const InputPacket& packet, Outbox& outbox) {
    Viewer* viewer = viewer_at(seat);
    if (!viewer || packet.epoch != viewer->epoch) return;
    viewer->silent_ticks = 0;
    viewer->inputs.receive(packet, world_.tick);
    viewer->replicator.acknowledge(packet.acknowledgement, world_.tick);

    const Sequence sealed = std::min(packet.acknowledgement.sealed, viewer->datagrams_sent);
    Sequence& counted = viewer->loss_counted_to;
    for (const SequenceRange& missing : packet.acknowledgement.missing) {
        const Sequence first = std::max(missing.first, counted + 1), last = std::min(missing.last, sealed);
        if (first > last) continue;
        outbox.datagrams_lost += last - first + 1;
        counted = last;
    }
}

void ServedRun::order(Seat seat, const Command& command) {
    input_.commands.push_back({seat, command});
}

void ServedRun::set_view_half_width(Seat seat, float world_pixels) {
    if (Viewer* viewer = viewer_at(seat)) viewer->replicator.set_view_half_width(world_pixels);
}

void ServedRun::drive(Seat seat) {
    Viewer* viewer = viewer_at(seat);
    if (!viewer) return drivers_[seat]->stand_in.play(world_, seat, input_);
    input_.frames[seat] = viewer->inputs.take(world_.tick + 1);
    if (++viewer->silent_ticks <= most_silent_ticks) return;
    // It only steers: picks and purchases wait, as the player may be back in a moment.
    const std::size_t commands = input_.commands.size();
    drivers_[seat]->stand_in.play(world_, seat, input_);
    input_.commands.resize(commands);
}

void ServedRun::tick(Outbox& outbox) {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (drivers_[seat]) drive(seat);

    const Seconds started = steady_now();
    apply(input_);
    step_microseconds_ = static_cast<int>((steady_now() - started) * 1e6);
    input_.joins.clear();
    input_.commands.clear();

    for (const Event& event : world_.events)
        if (is_cosmetic(event.type))
            cosmetics_.push_back(event);
        else if (announcements_.events.size() < most_announcements_per_snapshot)
            announcements_.events.push_back(event);
    if (world_.tick % ticks_per_snapshot == 0 || is_over()) send_snapshots(outbox);
}

void ServedRun::apply(const TickInput& input) {
    step(world_, input);
}

void ServedRun::retire() {
    apply({.retires = true, .advances = false});
}

/// Reliable news goes out with the snapshot, so that it shares a datagram instead of paying for its own.
void ServedRun::send_snapshots(Outbox& outbox) {
    thread_local Picture picture; // one for all rooms, so that it stays in the cache
    picture.capture(world_);
    std::array<bool, max_players> kit_changed{};
    for (Seat seat = 0; seat < max_players; ++seat) {
        kit_changed[seat] = kits_sent_[seat] != world_.players[seat].kit;
        if (kit_changed[seat]) kits_sent_[seat] = world_.players[seat].kit;
    }

    for (Seat seat = 0; seat < max_players; ++seat) {
        Viewer* viewer = viewer_at(seat);
        if (!viewer) continue;
        for (Seat owner = 0; owner < max_players; ++owner)
            if (kit_changed[owner] || !viewer->knows_kits)
                outbox.send(viewer->connection, KitUpdate{owner, kits_sent_[owner]});
        viewer->knows_kits = true;
        if (!announcements_.events.empty()) outbox.send(viewer->connection, announcements_);

        InputReport report = viewer->inputs.take_report();
        report.step_microseconds = step_microseconds_;
        for (Bytes& datagram : viewer->replicator.replicate(picture, report, cosmetics_)) {
            outbox.packets.push_back({viewer->connection, Channel::Unreliable, std::move(datagram)});
            ++viewer->datagrams_sent;
            ++outbox.datagrams_sent;
        }
    }
    cosmetics_.clear();
    announcements_.events.clear();
}

} // namespace throng
