#pragma once

#include "client/input/bindings.hpp"
#include "client/ui/rect.hpp"
#include "shared/base/translation.hpp"

#include <span>

namespace throng::client {

class Ui;

/// The keyboard that is drawn over the screen, for a pad or a finger.
class ScreenKeyboard {
public:
    struct Purpose {
        std::string_view label;
        std::size_t max_characters = 0;
        bool secret = false;
        bool floats = false;            ///< beside a run that goes on, which it must not hide
        std::span<const MsgId> phrases; ///< each is the whole text at one press
    };
    enum class Outcome : std::uint8_t { Typing, Done, Closed };

    Outcome show(Ui& ui, const Purpose& purpose, std::string& text);

private:
    enum class Shift : std::uint8_t { Off, Once, Locked, Count };

    void show_text(Ui& ui, Rect line, const Purpose& purpose, std::string& text);
    void show_letters(Ui& ui, Rect area, const Purpose& purpose, std::string& text);
    /// True for Done.
    bool show_actions(Ui& ui, Rect row, const Purpose& purpose, std::string& text);
    void insert(Ui& ui, std::string_view letters, const Purpose& purpose, std::string& text);

    std::size_t caret_ = std::string::npos;
    std::size_t page_ = 0;
    Shift shift_ = Shift::Off;
    bool reveals_ = false;
    float age_ = 0;
    float since_typed_ = 0;
};

} // namespace throng::client
