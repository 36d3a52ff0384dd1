#pragma once

#include "shared/content/content.hpp"
#include "shared/content/entitlements.hpp"
#include "shared/content/stats.hpp"
#include "shared/sim/state/units.hpp"

namespace throng {

/// Presses, not held keys: each is set in one frame only.
enum Button : std::uint8_t {
    DashButton = 1,
    QuickTimeButton0 = 2, ///< any of the three answers a bar; dots ask for them in order
    QuickTimeButton1 = 4,
    QuickTimeButton2 = 8,
};
inline constexpr int quick_time_buttons = 3;
inline constexpr int max_view_delay_ticks = 15;

struct InputFrame {
    std::int8_t move_x = 0; ///< -127 to 127
    std::int8_t move_y = 0;
    std::uint8_t buttons = 0;
    std::uint8_t view_delay = 0; ///< how many ticks old the horde on this player's screen was
    THRONG_FIELDS(move_x, move_y, buttons, view_delay)
    bool operator==(const InputFrame&) const = default;
};

/// What a person or the autopilot is doing right now.
struct Controls {
    Vec2 move{};              ///< at most 1 long
    std::uint8_t pressed = 0; ///< `Button`s newly pressed
};

inline InputFrame frame_of(const Controls& controls) {
    const Vec2 move = limited(controls.move, 1) * 127.f;
    return {static_cast<std::int8_t>(rounded(move.x)), static_cast<std::int8_t>(rounded(move.y)),
            controls.pressed};
}

enum class Action : std::uint8_t {
    // These name an offer by `index`, and are ignored unless `serial` is that of the hand or shop they meant.
    PickCard, ///< this and Buy: where room is needed, `value` is 1 + the definition to give up
    BanishCard,
    RerollCards,
    SkipCards, ///< for a level, it pays `skip_reward_gold`
    PassCard,  ///< to the seat `value`
    Buy,
    ToggleLock,
    RerollShop,
    Sell, ///< `index` is the weapon's place in `Content::weapons`

    // Switches: `index` is 1 for on and 0 for off.
    Ready, ///< leave the shop; after a victory, go on into endless
    VotePause,
    VoteRetire,
    VoteCallEarly,
    QuickTimeEvents,

    Ping, ///< at `point`
    RingBell,
    GiveGold, ///< `value` of it, to the seat `index`
    GiveItem, ///< one copy of `index`, to the seat `value`

    // Bastion's purchases. `value` is the price that the player saw, and they never pay more.
    Construct, ///< the fixture `index`, on the cell at `point`
    Repair,    ///< at `point`
    Demolish,  ///< at `point`, for a refund
    AddCar,    ///< 1 + the fixture; 0 is the next of the train's own kinds
    AddBlock,
    LevelCar,
    SpeedUp,

    // Only the server issues these.
    SetVoter, ///< whether a person is at the controls, whom votes and shops wait for
    Leave,
    NoteAutopilot, ///< it has had a part, which takes a contest off the boards

    // Only where the server allows cheats.
    CheatSpawn,     ///< `value` enemies of kind `index`
    CheatSkipWaves, ///< `index` of them
    CheatGodMode,
    CheatToggleWeapon,
    CheatTune, ///< sets `rule_infos()[index]` to `value`
    Count
};

/// As input logs call them, so they never change.
inline constexpr auto action_names = std::to_array<std::string_view>({"pick_card",
                                                                      "banish_card",
                                                                      "reroll_cards",
                                                                      "skip_cards",
                                                                      "pass_card",
                                                                      "buy",
                                                                      "toggle_lock",
                                                                      "reroll_shop",
                                                                      "sell",
                                                                      "ready",
                                                                      "vote_pause",
                                                                      "vote_retire",
                                                                      "vote_call_early",
                                                                      "quick_time_events",
                                                                      "ping",
                                                                      "ring_bell",
                                                                      "give_gold",
                                                                      "give_item",
                                                                      "construct",
                                                                      "repair",
                                                                      "demolish",
                                                                      "add_car",
                                                                      "add_block",
                                                                      "level_car",
                                                                      "speed_up",
                                                                      "set_voter",
                                                                      "leave",
                                                                      "note_autopilot",
                                                                      "cheat_spawn",
                                                                      "cheat_skip_waves",
                                                                      "cheat_god_mode",
                                                                      "cheat_toggle_weapon",
                                                                      "cheat_tune"});
static_assert(action_names.size() == count_of<Action>);

inline bool is_cheat(Action action) {
    return action >= Action::CheatSpawn;
}
inline bool is_server_only(Action action) {
    return action >= Action::SetVoter && !is_cheat(action);
}

struct Command {
    Action action = Action::Ping;
    std::uint16_t index = 0;
    std::uint16_t serial = 0;
    Vec2 point{};
    float value = 0;
    THRONG_FIELDS(action, index, serial, point, value)
    /// Out of range for any table if it is not a place in one.
    DefIndex value_as_index() const {
        return value >= 0 && value < no_def ? static_cast<DefIndex>(value) : no_def;
    }
    DefIndex replaced() const { return static_cast<DefIndex>(value_as_index() - 1); }
};

struct SeatCommand {
    Seat seat = 0;
    Command command;
    THRONG_FIELDS(seat, command)
};

struct Join {
    Seat seat = 0;
    DefIndex character = 0;
    Stats bonus; ///< brought from outside the run
    Entitlements entitlements;
    THRONG_FIELDS(seat, character, bonus, entitlements)
};

/// Everything that can influence one step.
struct TickInput {
    std::array<InputFrame, max_players> frames{};
    std::vector<Join> joins;
    std::vector<SeatCommand> commands;
    SharedContent content; ///< the same tables with other numbers, to play on with; it counts as a cheat
    bool retires = false;  ///< ends the run as it stands
    bool advances = true;  ///< if not, the rest takes effect between two ticks and the frames are ignored
};

inline constexpr int max_enemies = 60000;

/// A daily or weekly run, which is the same for everyone.
struct Contest {
    enum class Period : std::uint8_t { None, Daily, Weekly, Count };
    Period period = Period::None;
    std::uint16_t day = 0; ///< its first, in UTC days since 1970
    THRONG_FIELDS(period, day)
    auto operator<=>(const Contest&) const = default;

    explicit operator bool() const { return period != Period::None; }
};

struct RunSetup {
    Mode mode = Mode::Waves;
    DefIndex map = 0; ///< a place in `maps_for` the mode
    std::uint8_t danger = 0;
    std::uint32_t modifiers = 0; ///< a bit for each of `Content::modifiers`
    std::uint64_t seed = 0;      ///< in a lobby, 0 leaves it to the server
    std::int32_t sandbox_enemies = 2000;
    Contest contest; ///< which then decides the rest
    THRONG_FIELDS(mode, map, danger, modifiers, seed, sandbox_enemies, contest)
    bool operator==(const RunSetup&) const = default;
};

} // namespace throng
