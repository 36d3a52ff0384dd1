#pragma once

#include "shared/base/fields.hpp"
#include "shared/sim/state/units.hpp"

#include <array>

// What a player is being asked, and has answered.
namespace throng {

enum class QuickTimeKind : std::uint8_t { None, Bar, Dots, Count };
inline constexpr int quick_time_dots = 4;

/// Its times are run times at the player's predicted tick: compare them with `Scene::own_time`.
struct QuickTime {
    QuickTimeKind kind = QuickTimeKind::None;
    Tick starts = 0; ///< a bar's cursor crosses once, from `starts` to `ends`; earlier presses are ignored
    Tick ends = 0;
    Tick zone_starts = 0;
    Tick zone_ends = 0;
    std::array<std::uint8_t, quick_time_dots> dots{}; ///< which button each asks for
    std::uint8_t dots_done = 0;
    THRONG_FIELDS(kind, starts, ends, zone_starts, zone_ends, dots, dots_done)
    bool operator==(const QuickTime&) const = default;
};

struct Votes {
    bool ready = false;
    bool pause = false;
    bool retire = false;
    bool call_early = false;
    THRONG_FIELDS(ready, pause, retire, call_early)
    bool operator==(const Votes&) const = default;
};

} // namespace throng
