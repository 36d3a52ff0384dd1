#include "client/input/bindings.hpp"

#include "shared/base/text.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_keyboard.h>

namespace throng::client {

const VerbInfo& verb_info(Verb verb) {
    static constexpr std::array<VerbInfo, count_of<Verb>> infos{
        {{"up", msgid("Move up")},
         {"down", msgid("Move down")},
         {"left", msgid("Move left")},
         {"right", msgid("Move right")},
         {"dash", msgid("Dash")},
         {"pause", msgid("Pause")},
         {"pick_1", msgid("First card")},
         {"pick_2", msgid("Second card")},
         {"pick_3", msgid("Third card")},
         {"reroll", msgid("Reroll")},
         {"skip", msgid("Skip cards")},
         {"banish", msgid("Banish or lock")},
         {"build", msgid("Build or buy")},
         {"next_tool", msgid("Next to build")},
         {"previous_tool", msgid("Previous to build")},
         {"quick_1", msgid("Quick-time 1")},
         {"quick_2", msgid("Quick-time 2")},
         {"quick_3", msgid("Quick-time 3")},
         {"ping", msgid("Ping")},
         {"call_early", msgid("Call next wave")},
         {"chat", msgid("Chat")},
         {"pass", msgid("Pass a card")},
         {"swap", msgid("Replace another")},
         {"bell", msgid("Ring the bell")}}};
    return infos[index_of(verb)];
}

Bindings default_bindings() {
    return {{{{SDL_SCANCODE_W, SDL_SCANCODE_UP}},
             {{SDL_SCANCODE_S, SDL_SCANCODE_DOWN}},
             {{SDL_SCANCODE_A, SDL_SCANCODE_LEFT}},
             {{SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}},
             {{SDL_SCANCODE_SPACE, SDL_SCANCODE_LSHIFT}, right_trigger},
             {{SDL_SCANCODE_ESCAPE, SDL_SCANCODE_P}, SDL_CONTROLLER_BUTTON_START},
             {{SDL_SCANCODE_1, SDL_SCANCODE_KP_1}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
             {{SDL_SCANCODE_2, SDL_SCANCODE_KP_2}, SDL_CONTROLLER_BUTTON_DPAD_UP},
             {{SDL_SCANCODE_3, SDL_SCANCODE_KP_3}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
             {{SDL_SCANCODE_R}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
             {{SDL_SCANCODE_T}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
             {{SDL_SCANCODE_F}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
             {{SDL_SCANCODE_E}, SDL_CONTROLLER_BUTTON_A},
             {{SDL_SCANCODE_TAB, SDL_SCANCODE_B}, right_stick_down},
             {{SDL_SCANCODE_G}, right_stick_up},
             {{SDL_SCANCODE_J, SDL_SCANCODE_Z}, SDL_CONTROLLER_BUTTON_X},
             {{SDL_SCANCODE_K, SDL_SCANCODE_X}, SDL_CONTROLLER_BUTTON_Y},
             {{SDL_SCANCODE_L, SDL_SCANCODE_C}, SDL_CONTROLLER_BUTTON_B},
             {{SDL_SCANCODE_Q}, left_trigger},
             {{SDL_SCANCODE_N}, SDL_CONTROLLER_BUTTON_BACK},
             {{SDL_SCANCODE_Y, SDL_SCANCODE_RETURN}, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
             {{SDL_SCANCODE_H}, right_stick_right},
             {{SDL_SCANCODE_4, SDL_SCANCODE_KP_4}, right_stick_left},
             {{SDL_SCANCODE_V}, SDL_CONTROLLER_BUTTON_LEFTSTICK}}};
}

void bind_key(Bindings& bindings, Verb verb, std::size_t slot, Key key) {
    const Key replaced = bindings[index_of(verb)].keys[slot];
    for (Binding& binding : bindings)
        for (Key& other : binding.keys)
            if (key != 0 && other == key) other = replaced;
    bindings[index_of(verb)].keys[slot] = key;
}

void bind_button(Bindings& bindings, Verb verb, PadButton button) {
    const PadButton replaced = bindings[index_of(verb)].button;
    // A pad has no other way out of a run.
    if (replaced == no_button && button == bindings[index_of(Verb::Pause)].button) return;
    for (Binding& binding : bindings)
        if (button != no_button && binding.button == button) binding.button = replaced;
    bindings[index_of(verb)].button = button;
}

std::string key_name(Key key) {
    // Some keys have no name, and some share one.
    const char* name = SDL_GetScancodeName(static_cast<SDL_Scancode>(key));
    return SDL_GetScancodeFromName(name) == key ? name : "Scancode " + std::to_string(key);
}

std::string button_name(PadButton button) {
    if (button == right_stick_left) return "rightstickleft";
    if (button == right_stick_right) return "rightstickright";
    if (button == right_stick_up) return "rightstickup";
    if (button == right_stick_down) return "rightstickdown";
    if (button == left_trigger) return "lefttrigger";
    if (button == right_trigger) return "righttrigger";
    const char* name = SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(button));
    return name ? name : "";
}

std::optional<Key> key_named(const std::string& name) {
    if (const Key key = SDL_GetScancodeFromName(name.c_str()); key != 0 || name.empty()) return key;
    for (Key key = 1; key < SDL_NUM_SCANCODES; ++key)
        if (lower_case(key_name(key)) == lower_case(name)) return key;
    return std::nullopt;
}

std::optional<PadButton> button_named(const std::string& name) {
    for (PadButton button = no_button; button <= right_trigger; ++button)
        if (button_name(button) == lower_case(name)) return button;
    return std::nullopt;
}

std::string key_label(Key key) {
    // Translators: as short as on a keyboard of your country.
    static constexpr std::array<std::pair<Key, MsgId>, 12> worded{
        {{SDL_SCANCODE_ESCAPE, msgid_in("key", "Esc")},
         {SDL_SCANCODE_RETURN, msgid_in("key", "Enter")},
         {SDL_SCANCODE_SPACE, msgid_in("key", "Space")},
         {SDL_SCANCODE_TAB, msgid_in("key", "Tab")},
         {SDL_SCANCODE_UP, msgid_in("key", "Up")},
         {SDL_SCANCODE_DOWN, msgid_in("key", "Down")},
         {SDL_SCANCODE_LEFT, msgid_in("key", "Left")},
         {SDL_SCANCODE_RIGHT, msgid_in("key", "Right")},
         {SDL_SCANCODE_LSHIFT, msgid_in("key", "Left Shift")},
         {SDL_SCANCODE_RSHIFT, msgid_in("key", "Right Shift")},
         {SDL_SCANCODE_LCTRL, msgid_in("key", "Left Ctrl")},
         {SDL_SCANCODE_RCTRL, msgid_in("key", "Right Ctrl")}}};
    for (const auto& [code, label] : worded)
        if (code == key) return tr(label);
    if (key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_0)
        return tr_in("key", "Keypad {digit}", (key - SDL_SCANCODE_KP_1 + 1) % 10);
    const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key)));
    return printed.empty() ? key_name(key) : printed;
}

std::string button_label(PadButton button) {
    // These are printed on the pad.
    static constexpr std::array<std::string_view, 11> labels{"A",     "B",  "X",  "Y",  "Back", "Guide",
                                                             "Start", "LS", "RS", "LB", "RB"};
    if (button == SDL_CONTROLLER_BUTTON_DPAD_UP) return key_label(SDL_SCANCODE_UP);
    if (button == SDL_CONTROLLER_BUTTON_DPAD_DOWN) return key_label(SDL_SCANCODE_DOWN);
    if (button == SDL_CONTROLLER_BUTTON_DPAD_LEFT) return key_label(SDL_SCANCODE_LEFT);
    if (button == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) return key_label(SDL_SCANCODE_RIGHT);
    // Translators: RS is a pad's right stick.
    if (button == right_stick_left) return tr("RS left");
    if (button == right_stick_right) return tr("RS right");
    if (button == right_stick_up) return tr("RS up");
    if (button == right_stick_down) return tr("RS down");
    if (button == left_trigger) return "LT";
    if (button == right_trigger) return "RT";
    return button >= 0 && button < std::ssize(labels) ? std::string(labels[button]) : button_name(button);
}

} // namespace throng::client
