#pragma once

#include "shared/base/fields.hpp"
#include "shared/base/translation.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace throng::client {

/// What a key or button can be bound to.
enum class Verb : unsigned char {
    Up,
    Down,
    Left,
    Right,
    Dash,
    Pause,
    Pick1,
    Pick2,
    Pick3,
    Reroll,
    Skip,
    Banish,
    Build,
    NextTool,
    PreviousTool,
    Quick1,
    Quick2,
    Quick3,
    Ping,
    CallEarly,
    Chat,
    // A settings file of the first release lacks these.
    Pass,
    Swap,
    Bell,
    Count
};

inline Verb nth(Verb first, std::size_t offset) {
    return static_cast<Verb>(index_of(first) + offset);
}

struct VerbInfo {
    std::string_view key; ///< in the settings file
    MsgId label;
};

const VerbInfo& verb_info(Verb verb);

/// An SDL scancode: a place on the keyboard, whatever the layout prints on it. 0 is none.
using Key = int;

/// An SDL controller button, or one of these.
using PadButton = int;
inline constexpr PadButton no_button = -1;
inline constexpr PadButton right_stick_left = 26;
inline constexpr PadButton right_stick_right = 27;
inline constexpr PadButton right_stick_up = 28;
inline constexpr PadButton right_stick_down = 29;
inline constexpr PadButton left_trigger = 30;
inline constexpr PadButton right_trigger = 31;

struct Binding {
    std::array<Key, 2> keys{};
    PadButton button = no_button;
    bool operator==(const Binding&) const = default;
};

using Bindings = std::array<Binding, count_of<Verb>>;

Bindings default_bindings();

/// Whatever had the key or button gets the one it replaces, so no two verbs share one.
void bind_key(Bindings& bindings, Verb verb, std::size_t slot, Key key);
void bind_button(Bindings& bindings, Verb verb, PadButton button);

// Names are for the settings file, and empty for none. Labels are for the screen.
std::string key_name(Key key);
std::string button_name(PadButton button);
std::optional<Key> key_named(const std::string& name);
std::optional<PadButton> button_named(const std::string& name);
std::string key_label(Key key);
std::string button_label(PadButton button);

} // namespace throng::client
