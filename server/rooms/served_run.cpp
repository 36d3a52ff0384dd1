#include "server/rooms/served_run.hpp"

#include "shared/base/clock.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/step/step.hpp"
#include <cassert>
#include <fmt/format.h>

namespace throng {

namespace {

/// ENet takes many seconds to give a link up, and nobody survives those walking in a straight line.
constexpr Tick most_silent_ticks = ticks_per_second;

/// A contest stays ranked through so much of the autopilot, since any link may falter.
constexpr Tick most_ticks_stood_in = 5 * ticks_per_second;

/// Larger than the built-in rules let a horde grow.
bool is_huge(const World& world) {
    return world.horde.enemies.size() > most_full_size_enemies;
}

/// Or the next enemy would move all the others, which holds them twice for a moment.
World with_room_to_grow(const World& saved) {
    World world;
    if (is_huge(saved)) world.horde.enemies.reserve(max_enemies + SlotTable::resting_slots);
    world = saved;
    return world;
}

} // namespace

ServedRun::ServedRun(const World& world, std::uint64_t run_id, bool keeps_log)
    : ServedRun({.run = run_id, .world = copy_world(world)}, keeps_log) {}

ServedRun::ServedRun(const Checkpoint& saved, bool keeps_log)
    : run_id_(saved.run), world_(with_room_to_grow(*saved.world)), steps_(saved.step), copy_(saved.world),
      log_name_(fmt::format("{:016x}-{}.replay", run_id_, world_.tick)),
      journal_(RunJournal::open(log_name_)), feed_(world_, world_.tick == 0) {
    if (is_huge(world_)) huge_copy_ = saved.world;
    if (journal_) journal_->start_from(saved.world);
    if (keeps_log) log_.emplace(saved.world);
    for (Seat seat = 0; seat < max_players; ++seat)
        if (world_.players[seat].present) seat_stand_in(seat);
}

void ServedRun::apply(const TickInput& input) {
    if (is_over()) return;
    if (journal_) journal_->note(world_, input);
    step(world_, input);
    ++steps_;
    copy_.reset();
    feed_.note(input, world_);
    if (!world_.descriptor->is_practice) add_step(unsaved_, input);
    if (log_ && log_->add(input, world_)) take_keyframe();
}

std::optional<SavedSteps> ServedRun::take_steps() {
    if (unsaved_.size() == 0) return {};
    const std::int64_t first_step = steps_ - std::ssize(unsaved_);
    SavedSteps saved{run_id_, first_step, std::exchange(unsaved_, {}), spot_check(world_)};
    unsaved_.frames.reserve(saved.steps.frames.size());
    return saved;
}

std::shared_ptr<const World> ServedRun::take_keyframe() {
    std::shared_ptr<const World> copy = copy_.lock();
    if (!copy && is_huge(world_)) {
        // There is memory for only one copy of it, so the journal gives its own up and starts again.
        if (journal_) journal_->start_from(nullptr);
        copy = huge_copy_ = copy_world(world_, std::move(huge_copy_));
        if (journal_) journal_->start_from(copy);
    }
    if (!copy) copy = copy_world(world_);
    copy_ = copy;
    if (log_) log_->close_segment(copy);
    return copy;
}

void ServedRun::post_log(Outbox& outbox, bool all) {
    if (feed_.orders_keyframe(world_)) outbox.to_pack.emplace_back(run_id_, take_keyframe());
    feed_.post(world_, outbox);
    if (!log_) return;
    if (all) take_keyframe();
    for (LogSegment& segment : log_->take_segments())
        outbox.log_pieces.push_back({log_name_, std::move(segment)});
}

void ServedRun::seat_stand_in(Seat seat) {
    stand_ins_[seat].emplace(world_.setup.seed + seat);
    order({seat, {Action::SetVoter, 0}});
}

void ServedRun::enter(const Join& joining) {
    seat_stand_in(joining.seat);
    input_.joins.push_back(joining);
}

void ServedRun::remove(Seat seat) {
    stand_ins_[seat].reset();
    std::erase_if(input_.joins, [&](const Join& joining) { return joining.seat == seat; });
    std::erase_if(input_.commands, [&](const SeatCommand& order) { return order.seat == seat; });
    apply({.commands = {{seat, {Action::Leave}}}, .advances = false});
}

void ServedRun::attach(ConnectionId connection, std::uint8_t epoch, const std::vector<Seat>& seats,
                       const SetView& view, Outbox& outbox) {
    if (!seats.empty()) {
        audience_.add(connection, world_.content, epoch, view);
        drivers_.push_back({connection, epoch, seats, std::vector<InputBuffer>(seats.size())});
    }
    for (const Seat seat : seats) {
        assert(has_entered(seat));
        order({seat, {Action::SetVoter, 1}});
    }
    outbox.send(connection, RunStart{run_id_, epoch, world_.setup});
}

void ServedRun::feed(ConnectionId connection, bool is_spectator) {
    if (is_spectator || !world_.descriptor->is_practice) feed_.add(connection, is_spectator);
}

void ServedRun::receive(PackedKeyframe keyframe) {
    if (keyframe.run == run_id_) feed_.receive(std::move(keyframe.line));
}

void ServedRun::note_autopilot() {
    if (!world_.setup.contest || world_.run.assisted) return;
    for (Seat seat = 0; seat < max_players; ++seat)
        if (has_entered(seat)) return order({seat, {Action::NoteAutopilot}});
}

ServedRun::Driver* ServedRun::driver_on(ConnectionId connection) {
    const auto found = std::ranges::find(drivers_, connection, &Driver::connection);
    return found == drivers_.end() ? nullptr : &*found;
}

void ServedRun::detach(ConnectionId connection) {
    feed_.remove(connection);
    audience_.remove(connection);
    const Driver* driver = driver_on(connection);
    if (!driver) return;
    for (const Seat seat : driver->seats) order({seat, {Action::SetVoter, 0}});
    std::erase_if(drivers_, [&](const Driver& other) { return other.connection == connection; });
}

bool ServedRun::set_away(ConnectionId connection, bool is_away) {
    Driver* driver = driver_on(connection);
    if (!driver || std::exchange(driver->is_away, is_away) == is_away) return false;
    for (const Seat seat : driver->seats) order({seat, {Action::SetVoter, !is_away}});
    return true;
}

void ServedRun::receive(ConnectionId connection, const InputPacket& packet, Outbox& outbox) {
    audience_.acknowledge(connection, packet, world_.tick, outbox);
    Driver* driver = driver_on(connection);
    if (!driver || packet.epoch != driver->epoch) return;
    driver->silent_ticks = 0;
    for (std::size_t i = 0; i < std::min(packet.frames.size(), driver->inputs.size()); ++i)
        driver->inputs[i].receive(packet.frames[i], packet.last_tick, world_.tick, packet.pace);
}

void ServedRun::gather_frames() {
    std::array<bool, max_players> is_driven{};
    bool stands_in = false;
    for (Driver& driver : drivers_) {
        if (driver.is_away) continue;
        const bool is_silent = ++driver.silent_ticks > most_silent_ticks;
        for (std::size_t i = 0; i < driver.seats.size(); ++i) {
            const Seat seat = driver.seats[i];
            is_driven[seat] = true;
            input_.frames[seat] = driver.inputs[i].take(world_.tick + 1);
            if (!is_silent) continue;
            stands_in = true;
            // It only steers: picks and purchases wait, as the player may be back in a moment.
            const std::size_t commands = input_.commands.size();
            stand_ins_[seat]->play(world_, seat, input_);
            input_.commands.resize(commands);
        }
    }
    for (Seat seat = 0; seat < max_players; ++seat)
        if (has_entered(seat) && !is_driven[seat]) {
            stand_ins_[seat]->play(world_, seat, input_);
            stands_in = true;
        }
    if (stands_in && !world_.run.paused && ++ticks_stood_in_ > most_ticks_stood_in) note_autopilot();
}

/// A connection has one clock, which must suit the seat with least time to spare.
InputReport ServedRun::take_report(ConnectionId connection) {
    Driver* driver = driver_on(connection);
    InputReport tightest;
    if (!driver) return tightest;
    for (InputBuffer& inputs : driver->inputs)
        if (const InputReport report = inputs.take_report();
            tightest.tightest == 0 || (report.tightest != 0 && report.spare_ticks < tightest.spare_ticks))
            tightest = report;
    return tightest;
}

void ServedRun::tick(Outbox& outbox, bool reports_step_time) {
    gather_frames();
    const Seconds started = steady_now();
    apply(input_);
    const Seconds took = reports_step_time ? steady_now() - started : 0;
    input_.joins.clear();
    input_.commands.clear();

    audience_.hear(world_.events);
    if (world_.tick % ticks_per_snapshot != 0 && !is_over()) return;
    const auto report_for = [&](ConnectionId connection) {
        InputReport report = take_report(connection);
        report.step_microseconds = static_cast<std::int32_t>(took * 1e6);
        return report;
    };
    audience_.send_snapshots(world_, report_for, outbox);
}

} // namespace throng
