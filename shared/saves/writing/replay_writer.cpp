#include "shared/saves/writing/replay_writer.hpp"

#include "shared/saves/keyframe.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

constexpr Tick shortest_fight = 5 * ticks_per_second;
/// A keyframe in a shop is a tenth the size of one in a fight, so a mode with shops waits for those.
constexpr Tick longest_fight = steps_between_keyframes, longest_fight_between_shops = 4 * longest_fight;
/// Late in a heavy run they come sooner, so that no seek takes a tenth of the whole.
constexpr std::int64_t heavy_work = 300'000'000, seeks_in_a_run = 14;

constexpr std::int64_t half_hour = std::int64_t{1800} * ticks_per_second;

/// No step reads what the dead leave in their slots, and in a shop that is nearly the whole keyframe.
std::string lean_keyframe(const World& world) {
    const std::shared_ptr<const World> copy = copy_world(world);
    World& lean = *std::const_pointer_cast<World>(copy);
    // The end of a run is there for its outcome, and the crowd that won it can outweigh the whole replay.
    if (world.run.phase == Phase::Over) {
        clear_field(lean);
        lean.horde = make_world(world.content, world.setup).horde;
    }
    Horde& horde = lean.horde;
    for (std::uint32_t slot = 0; slot < horde.enemies.size(); ++slot)
        if (!horde.crowd.slots.in_use(slot)) horde.enemies[slot] = {};
    return encode_keyframe(*copy);
}

} // namespace

std::int64_t work_of(const World& world) {
    if (world.run.paused) return 1;
    const Horde& horde = world.horde;
    std::int64_t hits = 0;
    for (const int left : world.memory.hit_budget) hits += hit_budget_per_tick - left;
    return 150 + horde.crowd.count() + 2 * std::ssize(horde.tended) + 6 * std::ssize(horde.sparks) +
           4 * (hits + std::ssize(world.shots.slot_of));
}

ReplayWriter::ReplayWriter(const World& start)
    : content_(start.content), parts_{{"", encode_keyframe(start), 0}} {}

bool ReplayWriter::wants_keyframe(const World& world) const {
    if (world.run.phase == Phase::Shop) return fought_ >= shortest_fight;
    if (has_shops_) return fought_ >= longest_fight_between_shops;
    return fought_ >= longest_fight ||
           (work_ >= heavy_work && (work_ - work_at_keyframe_) * seeks_in_a_run >= work_);
}

void ReplayWriter::note(const TickInput& input, const World& after) {
    if (const auto closed = std::exchange(check_and_keyframe_, std::nullopt))
        parts_.push_back({encode_steps(std::exchange(steps_, {}), closed->first), closed->second, work_});
    add_step(steps_, input);
    ++steps_in_all_;
    work_ += work_of(after);
    has_shops_ |= after.run.phase == Phase::Shop;
    fought_ += after.run.phase == Phase::Shop || after.run.paused ? 0 : 1;

    const bool has_keyframe = wants_keyframe(after);
    if (has_keyframe || steps_.size() == steps_between_keyframes)
        check_and_keyframe_.emplace(spot_check(after), has_keyframe ? lean_keyframe(after) : "");
    if (!has_keyframe) return;
    fought_ = 0;
    work_at_keyframe_ = work_;
}

/// The largest go first, of those whose loss leaves every seek short. The first and the last stay.
void ReplayWriter::thin_keyframes() {
    std::vector<Part*> kept;
    std::size_t bytes = 0;
    for (Part& part : parts_) {
        if (!part.keyframe.empty()) kept.push_back(&part);
        bytes += part.keyframe.size();
    }
    const auto allowed = most_keyframe_bytes * static_cast<std::size_t>(1 + steps_in_all_ / half_hour);
    const auto need_for = [&](std::size_t i) {
        return std::pair(std::max(kept[i + 1]->work - kept[i - 1]->work, work_ / seeks_in_a_run),
                         -std::ssize(kept[i]->keyframe));
    };
    while (bytes > allowed && kept.size() > 2) {
        std::size_t least = 1;
        for (std::size_t i = 2; i + 1 < kept.size(); ++i)
            if (need_for(i) < need_for(least)) least = i;
        bytes -= std::exchange(kept[least]->keyframe, {}).size();
        kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(least));
    }
}

std::string ReplayWriter::finish(const World& end, RunLabel label) {
    if (steps_.size() > 0)
        parts_.push_back({encode_steps(steps_, spot_check(end), state_hash(end)), lean_keyframe(end), work_});
    thin_keyframes();
    std::string log = encode_header(header_for(*content_, std::move(label)));
    for (const Part& part : parts_) log.append(part.steps).append(part.keyframe);
    return log;
}

} // namespace throng
