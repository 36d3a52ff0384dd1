#include "shared/sim/systems/horde/quick_time.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/players/vitals.hpp"

namespace throng {
namespace {

/// Long enough for the offer to cross a slow link and be noticed.
constexpr Tick notice_ticks = 40;
constexpr Tick bar_ticks = 80;

/// Or a strong team would keep the screen empty.
void rest_marks(World& world) {
    const Tick rest = to_ticks(world.rules.quick_time.rest_seconds);
    world.director.marks_rest_until = world.time + rest;
    if (rest > 0)
        for (Enemy& enemy : world.horde.enemies) enemy.status &= ~Marked;
}

void blast_screen(World& world, const Player& player) {
    rest_marks(world);
    world.emit({.type = EventType::Blast, .seat = world.seat_of(player), .position = player.position()});
    const Crowd& crowd = world.horde.crowd;
    for (Row row = 0, rows = crowd.rows(); row < rows; ++row)
        if (crowd.alive(row) && inside(crowd.position(row) - player.position(), view_half_size) &&
            !world.content->enemies[world.horde.at(row).kind].boss)
            slay(world, row, world.seat_of(player));
}

void finish(World& world, Player& player, bool won) {
    world.emit({.type = won ? EventType::QuickTimeWon : EventType::QuickTimeLost,
                .seat = world.seat_of(player),
                .position = player.position()});
    if (won) ++player.tally.quick_times;
    if (!won)
        player.hp = std::max(std::min(player.hp, 1.f), player.hp - world.rules.quick_time.harm);
    else if (!player.at_full_health())
        heal(world, player, world.rules.quick_time.heal);
    else if (team_size(world) > 1 || !world.mode->skip_rest_of_stage(world, 1))
        blast_screen(world, player);
    // Last, so that marked enemies killed by the blast do not offer another.
    player.quick_time = {};
}

} // namespace

void offer_quick_time(World& world, Player& player) {
    QuickTime& event = player.quick_time;
    if (!player.standing() || !player.wants_quick_time || event.kind != QuickTimeKind::None) return;
    Random& random = world.combat_random;
    event.kind = random.chance(0.5f) ? QuickTimeKind::Bar : QuickTimeKind::Dots;
    event.starts = world.time + notice_ticks;
    if (event.kind == QuickTimeKind::Bar) {
        event.ends = event.starts + bar_ticks;
        event.zone_starts = event.starts + bar_ticks / 3 + static_cast<Tick>(random.below(bar_ticks / 3));
        event.zone_ends = event.zone_starts + to_ticks(world.rules.quick_time.zone_seconds);
    } else {
        event.ends = event.starts + to_ticks(world.rules.quick_time.dots_seconds);
        for (std::uint8_t& dot : event.dots)
            dot = static_cast<std::uint8_t>(random.below(quick_time_buttons));
    }
}

void judge_quick_time(World& world, Player& player, std::uint8_t buttons) {
    QuickTime& event = player.quick_time;
    if (event.kind == QuickTimeKind::None) return;
    if (world.time > event.ends || world.run.phase != Phase::Combat) {
        event = {};
        return;
    }
    const int pressed = buttons & (QuickTimeButton0 | QuickTimeButton1 | QuickTimeButton2);
    if (pressed == 0 || world.time < event.starts) return;
    if (event.kind == QuickTimeKind::Bar)
        finish(world, player, world.time >= event.zone_starts && world.time <= event.zone_ends);
    else if (pressed != QuickTimeButton0 << event.dots[event.dots_done])
        finish(world, player, false);
    else if (++event.dots_done == quick_time_dots)
        finish(world, player, true);
}

} // namespace throng
