#include "server/match.hpp"

#include "shared/base/clock.hpp"
#include "shared/sim/modes/mode.hpp"
#include "shared/sim/players/commands.hpp"

namespace throng {
namespace {

constexpr std::size_t most_announcements_per_snapshot = 256;
/// ENet takes many seconds to give a link up, and nobody survives those walking in a straight line.
constexpr Tick most_silent_ticks = ticks_per_second;

} // namespace

Match::Match(SharedContent content, const RunSetup& setup, std::uint64_t run_id)
    : run_id_(run_id), world_(make_world(std::move(content), setup)) {}

Match::Match(World world, std::uint64_t run_id) : run_id_(run_id), world_(std::move(world)) {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (world_.players[seat].present) seat_stand_in(seat);
}

void Match::seat_stand_in(Seat seat) {
    drivers_[seat].emplace(Driver{StandIn(world_.setup.seed + seat)});
    order(seat, {Action::SetVoter, 0});
}

void Match::enter(const Join& joining) {
    seat_stand_in(joining.seat);
    input_.joins.push_back(joining);
}

void Match::attach(Seat seat, ConnectionId connection, std::uint8_t epoch, Outbox& outbox) {
    drivers_[seat]->client.emplace(Client{connection, epoch, Replicator(epoch, seat)});
    order(seat, {Action::SetVoter, 1});
    outbox.send(connection, RunStart{run_id_, epoch, world_.setup});
}

void Match::detach(Seat seat) {
    drivers_[seat]->client.reset();
    order(seat, {Action::SetVoter, 0});
}

void Match::remove(Seat seat) {
    drivers_[seat].reset();
    std::erase_if(input_.joins, [&](const Join& joining) { return joining.seat == seat; });
    std::erase_if(input_.commands, [&](const SeatCommand& order) { return order.seat == seat; });
    obey(world_, world_.players[seat], {Action::Leave});
}

Match::Client* Match::client_at(Seat seat) {
    return drivers_[seat] && drivers_[seat]->client ? &*drivers_[seat]->client : nullptr;
}

void Match::receive(Seat seat, const InputPacket& packet, Outbox& outbox) {
    Client* client = client_at(seat);
    if (!client || packet.epoch != client->epoch) return;
    client->silent_ticks = 0;
    client->inputs.receive(packet, world_.tick);
    client->replicator.acknowledge(packet.acknowledgement, world_.tick);

    const Sequence sealed = std::min(packet.acknowledgement.sealed, client->datagrams_sent);
    Sequence& counted = client->loss_counted_to;
    for (const SequenceRange& missing : packet.acknowledgement.missing) {
        const Sequence first = std::max(missing.first, counted + 1), last = std::min(missing.last, sealed);
        if (first > last) continue;
        outbox.datagrams_lost += last - first + 1;
        counted = last;
    }
}

void Match::order(Seat seat, const Command& command) {
    input_.commands.push_back({seat, command});
}

void Match::set_view_half_width(Seat seat, float world_pixels) {
    if (Client* client = client_at(seat)) client->replicator.set_view_half_width(world_pixels);
}

void Match::drive(Seat seat) {
    Client* client = client_at(seat);
    if (!client) return drivers_[seat]->stand_in.play(world_, seat, input_);
    input_.frames[seat] = client->inputs.take(world_.tick + 1);
    if (++client->silent_ticks <= most_silent_ticks) return;
    // It only steers: picks and purchases wait, as the player may be back in a moment.
    const std::size_t commands = input_.commands.size();
    drivers_[seat]->stand_in.play(world_, seat, input_);
    input_.commands.resize(commands);
}

void Match::tick(Outbox& outbox) {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (drivers_[seat]) drive(seat);

    const Seconds started = steady_now();
    step(world_, input_);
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

void Match::retire() {
    end_run(world_, Outcome::Retired);
}

/// Reliable news goes out with the snapshot, so that it shares a datagram instead of paying for its own.
void Match::send_snapshots(Outbox& outbox) {
    thread_local Picture picture; // one for all rooms, so that it stays in the cache
    picture.capture(world_);
    std::array<bool, max_players> kit_changed{};
    for (Seat seat = 0; seat < max_players; ++seat) {
        kit_changed[seat] = kits_sent_[seat] != world_.players[seat].kit;
        if (kit_changed[seat]) kits_sent_[seat] = world_.players[seat].kit;
    }

    for (Seat seat = 0; seat < max_players; ++seat) {
        Client* client = client_at(seat);
        if (!client) continue;
        for (Seat owner = 0; owner < max_players; ++owner)
            if (kit_changed[owner] || !client->knows_kits)
                outbox.send(client->connection, KitUpdate{owner, kits_sent_[owner]});
        client->knows_kits = true;
        if (!announcements_.events.empty()) outbox.send(client->connection, announcements_);

        InputReport report = client->inputs.take_report();
        report.step_microseconds = step_microseconds_;
        for (Bytes& datagram : client->replicator.replicate(picture, report, cosmetics_)) {
            outbox.parcels.push_back({client->connection, Channel::Unreliable, std::move(datagram)});
            ++client->datagrams_sent;
            ++outbox.datagrams_sent;
        }
    }
    cosmetics_.clear();
    announcements_.events.clear();
}

} // namespace throng
