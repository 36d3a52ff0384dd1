#pragma once

#include "client/input/bindings.hpp"
#include "client/input/fingers.hpp"
#include "client/input/steam_deck.hpp"
#include "shared/base/clock.hpp"
#include "shared/math/vec.hpp"

#include <bitset>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <vector>

union SDL_Event;

namespace throng::client {

/// What a menu hears in one frame, from whichever device.
struct MenuInput {
    int step_x = 0; ///< -1, 0 or 1; repeats while held
    int step_y = 0;
    int tab = 0;
    int scroll = 0; ///< -1 or 1 while held
    bool confirm = false;
    bool back = false;
};

enum class Device : unsigned char { Keyboard, Mouse, Pad, Touch };

/// Turns SDL's events into verbs and menu steps. A tap shorter than a frame still counts.
class Input {
public:
    explicit Input(const Bindings& bindings, Device device = on_steam_deck() ? Device::Pad : Device::Keyboard)
        : bindings_(bindings), device_(device) {}

    /// Each frame: `begin_frame`, `handle` for each event, `end_events`.
    void begin_frame();
    void handle(const SDL_Event& event);
    void end_events(Seconds now);

    Fingers fingers;

    /// While text is being typed, only the keys that leave the field mean anything else.
    std::string composition; ///< what an input method has of a word that is not yet chosen
    bool typing = false;

    /// A direction that is still held from playing does not go on stepping through a menu that opens.
    void stop_repeating() { next_repeat_ = std::numeric_limits<Seconds>::infinity(); }

    // For several players at one screen. The window's input has every device, and lends pads out.
    /// From now on, and for as long as it lasts, `borrower` has that pad's events and frames.
    void lend(int pad, const std::shared_ptr<Input>& borrower);
    /// On a screen that all steer together.
    bool hears_lent_pads = true;
    /// While set, A or Start on a pad that the first player has not been using only knocks.
    bool takes_knocks = false;
    bool has_knocked(int pad) const { return knocking_pads_.contains(pad); } ///< in this frame
    bool is_new(int pad) const { return new_pads_.contains(pad); }           ///< likewise
    /// Neither lent nor the first player's.
    std::vector<int> free_pads() const;
    bool has_pad() const { return !pads_.empty(); }
    /// Until the first player takes up another, or a key.
    bool has_lost_pad() const { return has_lost_pad_; }

    bool pressed(Verb verb) const;
    /// Whether a menu's step comes from the arrows or the d-pad, and not from a control for moving.
    bool uses_arrows() const;
    Vec2 movement() const;
    const MenuInput& menu() const { return menu_; }
    const Mouse& mouse() const { return mouse_; }
    Device device() const { return device_; } ///< the last one used
    bool points() const { return device_ == Device::Mouse || device_ == Device::Touch; }

    Key first_key() const { return first_key_; } ///< pressed in this frame, for rebinding
    PadButton first_button() const { return first_button_; }
    bool key_pressed(Key key) const { return keys_pressed_[key]; }
    bool button_pressed(PadButton button) const { return buttons_pressed_[button]; }
    /// Pressed, or held for long enough to count again, as a key of a keyboard does.
    bool button_repeats(PadButton button) const { return buttons_pressed_[button] || repeating_ == button; }

    /// For a press in this frame of the mouse, or of a control for fighting: how long the player has been
    /// tapping it without a pause. Otherwise 0.
    Seconds tapping_seconds() const { return tapping_seconds_; }
    /// The window lost focus, or the pad in use was unplugged, in this frame.
    bool interrupted() const { return interrupted_; }

    /// What to press for the verb on the device in use; nothing for touch.
    std::string label(Verb verb) const;

private:
    using Buttons = std::bitset<right_trigger + 1>;

    struct Pad {
        std::shared_ptr<void> controller;
        Buttons held;
        Vec2 stick{};
        Vec2 right_stick{};
    };

    struct Tapping {
        Seconds longest_pause;
        Seconds began = 0;
        Seconds noted_at = 0;
        Seconds pause = std::numeric_limits<Seconds>::infinity();

        Seconds note(bool pressed, Seconds now);
    };

    bool held(Verb verb) const;
    bool hears(int pad) const { return hears_lent_pads || !lent_.contains(pad); }
    void pass_on(const SDL_Event& event);
    void claim(int pad);
    void note_keys();
    void set_button(int pad, PadButton button, bool down);
    void move_axis(int pad, int axis, float value);
    void touch(const SDL_Event& event);
    void remove_pad(int pad);
    void merge_pads();
    void note_tapping(Seconds now);
    void repeat_button(Seconds now);

    const Bindings& bindings_;
    std::map<int, Pad> pads_; ///< by SDL's id
    std::optional<int> pad_in_use_;
    std::map<int, std::weak_ptr<Input>> lent_;
    std::optional<int> own_pad_;
    std::set<int> knocking_pads_, new_pads_;
    bool has_used_keys_ = false, has_lost_pad_ = false;
    Seconds stick_still_at_ = 0;
    std::bitset<512> keys_held_, keys_pressed_;
    Buttons buttons_held_, buttons_pressed_; ///< on any pad
    Vec2 stick_{};
    Mouse mouse_;
    MenuInput menu_;
    Device device_;
    Key first_key_ = 0;
    PadButton first_button_ = no_button;
    bool interrupted_ = false;
    std::array<int, 2> steering_{};
    Seconds next_repeat_ = 0;
    PadButton last_button_ = no_button, repeating_ = no_button;
    Seconds next_button_repeat_ = 0;
    // Some tap the dash only as often as it comes back.
    Tapping dashing_{1}, clicking_{0.5}, fighting_{0.5};
    Seconds tapping_seconds_ = 0;
};

} // namespace throng::client
