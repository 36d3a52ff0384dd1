#include "client/ui/screen_keyboard.hpp"

#include "client/ui/clipboard.hpp"
#include "client/ui/ui.hpp"
#include "shared/base/letters.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/process.hpp"

#include <SDL_gamecontroller.h>

namespace throng::client {
namespace {

struct KeyPage {
    std::string_view name, small, capital;
};

/// The first has all that an address, an invitation or a room code needs; with the second, all of ASCII.
constexpr std::array<KeyPage, 4> key_pages{{
    {"abc", "1234567890-qwertyuiop/asdfghjkl:'zxcvbnm,.?!", "1234567890_QWERTYUIOP/ASDFGHJKL:\"ZXCVBNM,.?!"},
    {"#+=", "1234567890-!@#$%^&*()_[]{}<>=+\\|/~`'\";:,.?¿¡",
     "1234567890-!@#$%^&*()_[]{}<>=+\\|/~`'\";:,.?¿¡"},
    {"àéñ", "àáâãäåæąçćčďèéêëęěìíîïłñńòóôõöøřśšßùúûüůýźżž", "ÀÁÂÃÄÅÆĄÇĆČĎÈÉÊËĘĚÌÍÎÏŁÑŃÒÓÔÕÖØŘŚŠßÙÚÛÜŮÝŹŻŽ"},
    {"абв", "йцукенгшщзхфывапролджэячсмитьбюъёіїєґў-,.?!'", "ЙЦУКЕНГШЩЗХФЫВАПРОЛДЖЭЯЧСМИТЬБЮЪЁІЇЄҐЎ-,.?!'"},
}};
constexpr std::size_t keys_across = 11, keys_down = 4;
constexpr float keyboard_width = 920, key_height = 62, key_gap = 10, key_pitch = key_height + key_gap;

// The same as on Steam's own keyboard and on consoles, however the verbs are bound.
constexpr PadButton delete_button = SDL_CONTROLLER_BUTTON_X, space_button = SDL_CONTROLLER_BUTTON_Y,
                    done_button = SDL_CONTROLLER_BUTTON_START, shift_button = left_trigger,
                    page_button = right_trigger, left_button = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                    right_button = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER;

} // namespace

void ScreenKeyboard::insert(Ui& ui, std::string_view letters, const Purpose& purpose, std::string& text) {
    if (count_letters(text) + count_letters(letters) > purpose.max_characters)
        return ui.cues.push_back({"refuse"});
    text.insert(caret_, letters);
    caret_ += letters.size();
    since_typed_ = 0;
}

void ScreenKeyboard::show_text(Ui& ui, Rect line, const Purpose& purpose, std::string& text) {
    Canvas& canvas = ui.canvas;
    canvas.leading_text(line, purpose.label, Font::Body, muted);
    if (purpose.secret && ui.trailing_button("key show", line, reveals_ ? tr("Hide") : tr("Show")))
        reveals_ = !reveals_;
    if (!in_browser && ui.trailing_button("key paste", line, tr("Paste"))) {
        const std::size_t room =
            purpose.max_characters - std::min(count_letters(text), purpose.max_characters);
        insert(ui, clean_text(clipboard_on_one_line(), room), purpose, text);
    }
    if (const int step = ui.input.button_repeats(right_button) - ui.input.button_repeats(left_button)) {
        caret_ = step > 0 ? letter_after(text, caret_) : letter_before(text, caret_);
        since_typed_ = 0;
    }

    const Colour yellow = canvas.swatch(Hue::Yellow).base;
    canvas.fill(line, ink, corner::small);
    canvas.stroke(line, yellow, edge::plain, corner::small);
    line = line.inset(space::normal, 0);
    const auto shown = [&](const std::string& part) {
        return purpose.secret && !reveals_ ? masked(part) : part;
    };
    const std::string whole = shown(text);
    const float before = canvas.width_of(shown(text.substr(0, caret_)), Font::Body);
    // A long text slides, to keep the caret in view.
    const float start = line.x - std::max(0.f, before - line.w);
    canvas.clip(line.inset(-space::hair, 0));
    canvas.text({start, line.y, canvas.width_of(whole, Font::Body), line.h}, whole, Font::Body, bright);
    if (std::fmod(since_typed_, 1.f) < 0.6f)
        canvas.fill(Rect::around({start + before + 1, line.centre().y}, edge::strong, height::chip), yellow,
                    corner::square);
    canvas.unclip();
}

void ScreenKeyboard::show_letters(Ui& ui, Rect area, const Purpose& purpose, std::string& text) {
    const std::string_view letters = shift_ == Shift::Off ? key_pages[page_].small : key_pages[page_].capital;
    for (std::size_t i = 0, place = 0; place < letters.size(); ++i) {
        const std::string_view letter = letters.substr(place, letter_after(letters, place) - place);
        place += letter.size();
        // Named by their place, so that the focus stays there when the page turns.
        if (!ui.button(std::string("key ") + key_pages[0].small[i],
                       area.cell(i, keys_across, key_height, key_gap), letter))
            continue;
        insert(ui, letter, purpose, text);
        if (shift_ == Shift::Once) shift_ = Shift::Off;
    }
}

bool ScreenKeyboard::show_actions(Ui& ui, Rect row, const Purpose& purpose, std::string& text) {
    const auto places = columns(row, {rest, 150, rest, rest, 180}, key_gap);
    std::size_t place = 0;
    const auto action = [&](std::string_view id, std::string_view label, PadButton button, bool lit = false) {
        const bool chosen = ui.button(id, places[place++], label, lit ? Ui::Style::Primary : Ui::Style::Plain,
                                      ui.input.device() == Device::Pad ? button_label(button) : "");
        // The button that opened the keyboard may be bound to any of these.
        const bool pressed = age_ > 0 && (button == delete_button ? ui.input.button_repeats(button)
                                                                  : ui.input.button_pressed(button));
        if (pressed) ui.cues.push_back({"move"});
        return chosen || pressed;
    };
    if (action("key shift", shift_ == Shift::Locked ? tr_in("key", "CAPS") : tr_in("key", "Shift"),
               shift_button, shift_ != Shift::Off))
        shift_ = static_cast<Shift>((index_of(shift_) + 1) % count_of<Shift>);
    const std::size_t next_page = (page_ + 1) % key_pages.size();
    if (action("key page", key_pages[next_page].name, page_button)) page_ = next_page;
    if (action("key space", key_label(SDL_SCANCODE_SPACE), space_button)) insert(ui, " ", purpose, text);
    if (action("key delete", tr("Delete"), delete_button)) {
        const std::size_t from = letter_before(text, caret_);
        text.erase(from, caret_ - from);
        caret_ = from;
        since_typed_ = 0;
    }
    return action("key done", purpose.floats ? tr("Send") : tr("Done"), done_button, true);
}

ScreenKeyboard::Outcome ScreenKeyboard::show(Ui& ui, const Purpose& purpose, std::string& text) {
    Canvas& canvas = ui.canvas;
    caret_ = std::min(caret_, text.size());
    if (age_ == 0) {
        ui.set_focus(purpose.phrases.empty() ? "key 1" : "key phrase 0");
        ui.swallow_input();
    }
    constexpr float phrases_height = height::small + space::normal;
    const float tall = 2 * space::wide + height::row + space::wide + keys_down * key_pitch + height::control +
                       space::wide + height::chip + (purpose.phrases.empty() ? 0 : phrases_height);
    canvas.flush();
    if (!purpose.floats) canvas.fill(canvas.screen(), faded(veil_colour, arrived(age_)), corner::square);
    Rect box = anchored(canvas.screen().inset(space::normal),
                        purpose.floats ? Anchor::BottomRight : Anchor::Centre, {keyboard_width, tall})
                   .moved(0, space::vast * (1 - arrived(age_)));
    canvas.fill(box, tile_colour, corner::panel);
    box = canvas.padded_panel(box, space::wide);

    show_text(ui, box.cut_top(height::row, space::wide), purpose, text);
    const Rect phrases = box.cut_top(purpose.phrases.empty() ? 0 : phrases_height).cut_top(height::small);
    for (std::size_t i = 0; i < purpose.phrases.size(); ++i)
        if (ui.button("key phrase " + std::to_string(i),
                      phrases.column(i, purpose.phrases.size(), space::hair), tr(purpose.phrases[i]))) {
            text = tr(purpose.phrases[i]);
            return Outcome::Done;
        }
    show_letters(ui, box.cut_top(keys_down * key_pitch), purpose, text);
    const bool is_done = show_actions(ui, box.cut_top(height::control, space::wide), purpose, text);
    const std::array<std::pair<std::string, std::string>, 4> hints{{{"A", tr_in("a letter", "Type")},
                                                                    {"LB", tr("Cursor left")},
                                                                    {"RB", tr("Cursor right")},
                                                                    {"B", tr("Close")}}};
    if (ui.input.device() == Device::Pad) ui.key_hints(box, hints);

    const bool closes = age_ > 0 && ui.input.menu().back;
    age_ += std::max(ui.seconds(), 1e-6f);
    since_typed_ += ui.seconds();
    return is_done ? Outcome::Done : closes ? Outcome::Closed : Outcome::Typing;
}

} // namespace throng::client
