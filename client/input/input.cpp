#include "client/input/input.hpp"

#include <SDL_events.h>

#include <algorithm>
#include <utility>

namespace throng::client {
namespace {

constexpr float stick_dead_zone = 0.2f;
constexpr float stick_step = 0.6f;
/// A friend who picks a pad up may well nudge its stick.
constexpr Seconds steering_that_claims = 1;
constexpr Seconds first_repeat = 0.38;
constexpr Seconds later_repeats = 0.09;

} // namespace

void Input::begin_frame() {
    keys_pressed_.reset();
    buttons_pressed_.reset();
    mouse_ = {.position_px = mouse_.position_px, .held = mouse_.held};
    first_key_ = 0;
    first_button_ = no_button;
    interrupted_ = false;
    menu_ = {};
    knocking_pads_.clear();
    new_pads_.clear();
    for (const auto& [pad, loan] : lent_)
        if (const std::shared_ptr<Input> borrower = loan.lock()) borrower->begin_frame();
    std::erase_if(lent_,
                  [&](const auto& loan) { return loan.second.expired() || !pads_.contains(loan.first); });
}

void Input::lend(int pad, const std::shared_ptr<Input>& borrower) {
    lent_[pad] = borrower;
    borrower->pads_[pad] = {.held = pads_[pad].held};
    borrower->device_ = Device::Pad;
}

std::vector<int> Input::free_pads() const {
    std::vector<int> free;
    for (const auto& [id, pad] : pads_)
        if (id != own_pad_ && !lent_.contains(id)) free.push_back(id);
    return free;
}

void Input::pass_on(const SDL_Event& event) {
    const bool is_button = event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP;
    if (!is_button && event.type != SDL_CONTROLLERAXISMOTION && event.type != SDL_CONTROLLERDEVICEREMOVED)
        return;
    const auto loan = lent_.find(is_button                                ? event.cbutton.which
                                 : event.type == SDL_CONTROLLERAXISMOTION ? event.caxis.which
                                                                          : event.cdevice.which);
    if (loan != lent_.end()) loan->second.lock()->handle(event);
}

void Input::claim(int pad) {
    if (own_pad_ || lent_.contains(pad)) return;
    own_pad_ = pad;
    has_lost_pad_ = false;
}

/// In company the keyboard may be only for the chat, so the first player then keeps their pad.
void Input::note_keys() {
    has_used_keys_ = true;
    has_lost_pad_ = false;
    if (lent_.empty()) own_pad_.reset();
}

void Input::handle(const SDL_Event& event) {
    pass_on(event);
    switch (event.type) {
    case SDL_KEYDOWN: {
        const Key key = event.key.keysym.scancode;
        const bool ends_typing = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER ||
                                 key == SDL_SCANCODE_ESCAPE || key == SDL_SCANCODE_UP ||
                                 key == SDL_SCANCODE_DOWN || key == SDL_SCANCODE_TAB;
        if (event.key.repeat || key == 0 || (typing && !ends_typing)) break;
        keys_held_[key] = keys_pressed_[key] = true;
        if (!first_key_) first_key_ = key;
        device_ = Device::Keyboard;
        note_keys();
        break;
    }
    case SDL_TEXTEDITING: composition = event.edit.text; break;
    case SDL_TEXTEDITING_EXT: composition = event.editExt.text; break;
    case SDL_TEXTINPUT: composition.clear(); break;
    case SDL_KEYUP: keys_held_[event.key.keysym.scancode] = false; break;
    case SDL_MOUSEMOTION:
        mouse_.position_px = Vec2(event.motion.x, event.motion.y);
        if (event.motion.xrel == 0 && event.motion.yrel == 0) break;
        mouse_.moved = true;
        device_ = Device::Mouse;
        break;
    case SDL_MOUSEBUTTONDOWN:
        mouse_.position_px = Vec2(event.button.x, event.button.y);
        if (event.button.button == SDL_BUTTON_LEFT) mouse_.held = mouse_.clicked = true;
        if (event.button.button == SDL_BUTTON_RIGHT) mouse_.right_clicked = true;
        if (event.button.button == SDL_BUTTON_MIDDLE) mouse_.middle_clicked = true;
        note_keys();
        device_ = Device::Mouse;
        break;
    case SDL_MOUSEWHEEL:
        mouse_.wheel += event.wheel.preciseY;
        device_ = Device::Mouse;
        break;
    case SDL_MOUSEBUTTONUP:
        if (event.button.button == SDL_BUTTON_LEFT) mouse_.held = false;
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: touch(event); break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) {
            const int id = SDL_JoystickGetDeviceInstanceID(event.cdevice.which);
            pads_[id].controller.reset(pad, SDL_GameControllerClose);
            has_lost_pad_ ? claim(id) : void(new_pads_.insert(id));
        }
        break;
    case SDL_CONTROLLERDEVICEREMOVED: remove_pad(event.cdevice.which); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_button(event.cbutton.which, event.cbutton.button, event.cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(event.caxis.which, event.caxis.axis, event.caxis.value / 32767.f);
        break;
    case SDL_WINDOWEVENT: interrupted_ |= event.window.event == SDL_WINDOWEVENT_FOCUS_LOST; break;
    default: break;
    }
}

void Input::touch(const SDL_Event& event) {
    int width = 0, height = 0;
    // A laptop's touchpad reports its fingers too, in no window.
    SDL_Window* window = SDL_GetWindowFromID(event.tfinger.windowID);
    if (!window) return;
    SDL_GetWindowSize(window, &width, &height);
    using enum Fingers::Event::Kind;
    fingers.add({event.type == SDL_FINGERDOWN ? Down
                 : event.type == SDL_FINGERUP ? Up
                                              : Move,
                 event.tfinger.fingerId, Vec2(event.tfinger.x, event.tfinger.y) * Vec2(width, height)});
    device_ = Device::Touch;
    note_keys();
}

void Input::remove_pad(int pad) {
    pads_.erase(pad);
    if (own_pad_ == pad) {
        own_pad_.reset();
        has_lost_pad_ = true;
    }
    if (pad_in_use_ != pad || lent_.contains(pad)) return;
    pad_in_use_.reset();
    interrupted_ = true;
    if (device_ == Device::Pad) device_ = Device::Keyboard;
}

void Input::set_button(int pad, PadButton button, bool down) {
    if (button > right_trigger) return;
    Buttons& held = pads_[pad].held;
    const bool is_strange =
        own_pad_ != pad && !lent_.contains(pad) && (own_pad_ || has_used_keys_) && !has_lost_pad_;
    const bool knocks = takes_knocks && is_strange &&
                        (button == SDL_CONTROLLER_BUTTON_A || button == SDL_CONTROLLER_BUTTON_START);
    if (down && !held[button] && knocks) {
        knocking_pads_.insert(pad);
    } else if (down && !held[button] && hears(pad)) {
        claim(pad);
        buttons_pressed_[button] = true;
        if (first_button_ == no_button) first_button_ = button;
        device_ = Device::Pad;
        pad_in_use_ = pad;
    }
    held[button] = down;
}

/// The stick that leans furthest steers, so one that lies on the table trembling does not.
void Input::merge_pads() {
    buttons_held_.reset();
    stick_ = {};
    for (const auto& [id, pad] : pads_) {
        if (!hears(id)) continue;
        buttons_held_ |= pad.held;
        if (length(pad.stick) > length(stick_)) stick_ = pad.stick;
    }
}

Seconds Input::Tapping::note(bool pressed, Seconds now) {
    // Taps made during a stalled frame arrive late, which must not pass for letting go.
    constexpr Seconds longest_counted_frame = 0.2;
    pause += std::min(now - std::exchange(noted_at, now), longest_counted_frame);
    if (!pressed) return 0;
    if (std::exchange(pause, 0) > longest_pause) began = now;
    return now - began;
}

void Input::note_tapping(Seconds now) {
    const bool fights = std::ranges::any_of(
        std::array{Verb::Build, Verb::Quick1, Verb::Quick2, Verb::Quick3, Verb::CallEarly},
        [this](Verb verb) { return pressed(verb); });
    tapping_seconds_ = std::max({dashing_.note(pressed(Verb::Dash), now), clicking_.note(mouse_.clicked, now),
                                 fighting_.note(fights, now)});
}

void Input::repeat_button(Seconds now) {
    repeating_ = no_button;
    if (first_button_ != no_button) {
        last_button_ = first_button_;
        next_button_repeat_ = now + first_repeat;
    } else if (last_button_ != no_button && buttons_held_[last_button_] && now >= next_button_repeat_) {
        repeating_ = last_button_;
        next_button_repeat_ = now + later_repeats;
    }
}

void Input::move_axis(int pad, int axis, float value) {
    // It lets go lower than it presses, so a trembling finger is one press.
    const auto squeeze = [&](PadButton button, float depth) {
        set_button(pad, button, depth > (pads_[pad].held[button] ? 0.3f : 0.55f));
    };
    if (axis == SDL_CONTROLLER_AXIS_LEFTX || axis == SDL_CONTROLLER_AXIS_LEFTY) {
        pads_[pad].stick[axis] = value;
        if (std::abs(value) <= stick_step || !hears(pad)) return;
        device_ = Device::Pad;
        pad_in_use_ = pad;
    } else if (axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT || axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        squeeze(axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? left_trigger : right_trigger, value);
    } else if (axis == SDL_CONTROLLER_AXIS_RIGHTX || axis == SDL_CONTROLLER_AXIS_RIGHTY) {
        // One flick is one direction, however askew it is.
        const int along = axis - SDL_CONTROLLER_AXIS_RIGHTX;
        Pad& own = pads_[pad];
        own.right_stick[along] = value;
        const PadButton less = along == 0 ? right_stick_left : right_stick_up,
                        across = along == 0 ? right_stick_up : right_stick_left;
        const bool is_free = !own.held[across] && !own.held[across + 1] &&
                             std::abs(value) >= std::abs(own.right_stick[1 - along]);
        squeeze(less, is_free || own.held[less] ? -value : 0);
        squeeze(less + 1, is_free || own.held[less + 1] ? value : 0);
    }
}

void Input::end_events(Seconds now) {
    fingers.move(mouse_);
    for (const auto& [pad, borrower] : lent_) borrower.lock()->end_events(now);
    merge_pads();
    if (length(stick_) <= stick_step) stick_still_at_ = now;
    if (pad_in_use_ && now - stick_still_at_ > steering_that_claims) claim(*pad_in_use_);
    note_tapping(now);
    repeat_button(now);
    // Arrows and the d-pad steer menus however the verbs are bound.
    const auto tapped = [&](Verb verb, Key arrow, PadButton button) {
        return pressed(verb) || keys_pressed_[arrow] || buttons_pressed_[button];
    };
    const auto leaning = [&](Verb verb, Key arrow, PadButton button, float stick) {
        return held(verb) || keys_held_[arrow] || buttons_held_[button] || stick > stick_step;
    };
    const std::array<int, 2> taps{tapped(Verb::Right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                                      tapped(Verb::Left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT),
                                  tapped(Verb::Down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
                                      tapped(Verb::Up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP)};
    const std::array<int, 2> steering{
        leaning(Verb::Right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, stick_.x) -
            leaning(Verb::Left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, -stick_.x),
        leaning(Verb::Down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, stick_.y) -
            leaning(Verb::Up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, -stick_.y)};
    std::array<int, 2> step = taps;
    for (std::size_t axis = 0; axis < step.size(); ++axis)
        if (step[axis] == 0 && steering[axis] != steering_[axis]) step[axis] = steering[axis];
    if (step[0] != 0 || step[1] != 0) {
        next_repeat_ = now + first_repeat;
    } else if (now >= next_repeat_) {
        step = steering;
        next_repeat_ = now + later_repeats;
    }
    steering_ = steering;

    const auto either = [&](Key key, PadButton button) {
        return keys_pressed_[key] || buttons_pressed_[button];
    };
    const auto scrolling = [&](Key key, PadButton button) {
        return either(key, button) || keys_held_[key] || buttons_held_[button];
    };
    menu_ = {.step_x = step[1] == 0 ? step[0] : 0,
             .step_y = step[1],
             .tab = either(SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) -
                    buttons_pressed_[SDL_CONTROLLER_BUTTON_LEFTSHOULDER],
             .scroll = scrolling(SDL_SCANCODE_PAGEDOWN, right_stick_down) -
                       scrolling(SDL_SCANCODE_PAGEUP, right_stick_up),
             .confirm = either(SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A) ||
                        keys_pressed_[SDL_SCANCODE_KP_ENTER] || keys_pressed_[SDL_SCANCODE_SPACE],
             .back = either(SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B)};
}

bool Input::pressed(Verb verb) const {
    const auto& [keys, button] = bindings_[index_of(verb)];
    return keys_pressed_[keys[0]] || keys_pressed_[keys[1]] ||
           (button != no_button && buttons_pressed_[button]);
}

bool Input::uses_arrows() const {
    for (Key key = SDL_SCANCODE_RIGHT; key <= SDL_SCANCODE_UP; ++key)
        if (keys_held_[key] || keys_pressed_[key]) return true;
    for (PadButton button = SDL_CONTROLLER_BUTTON_DPAD_UP; button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
         ++button)
        if (buttons_held_[button] || buttons_pressed_[button]) return true;
    return false;
}

bool Input::held(Verb verb) const {
    const auto& [keys, button] = bindings_[index_of(verb)];
    return keys_held_[keys[0]] || keys_held_[keys[1]] || (button != no_button && buttons_held_[button]);
}

Vec2 Input::movement() const {
    const auto down = [&](Verb verb) { return static_cast<int>(held(verb) || pressed(verb)); };
    const Vec2 keys(down(Verb::Right) - down(Verb::Left), down(Verb::Down) - down(Verb::Up));
    const Vec2 stick = fingers.stick() ? fingers.lean() : stick_;
    const float lean = std::clamp((length(stick) - stick_dead_zone) / (0.9f - stick_dead_zone), 0.f, 1.f);
    return limited(keys + direction_of(stick) * lean, 1);
}

std::string Input::label(Verb verb) const {
    const auto& [keys, button] = bindings_[index_of(verb)];
    if (device_ == Device::Touch) return {};
    if (device_ == Device::Pad) return button_label(button);
    return key_label(keys[0] ? keys[0] : keys[1]);
}

} // namespace throng::client
