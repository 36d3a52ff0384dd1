#pragma once

#include "client/audio/cue.hpp"
#include "client/input/input.hpp"
#include "client/ui/canvas.hpp"
#include "client/ui/layout.hpp"
#include "client/ui/screen_keyboard.hpp"
#include <functional>

namespace throng::client {

/// How a place on the screen is being used in this frame.
struct Touch {
    bool focused = false;
    bool activated = false;
    float glow = 0; ///< follows `focused` smoothly
    Rect rect;      ///< the place, with the spring of focusing or pressing it
};

/// How a list lays its entries out. They keep their size however many there are, and the list scrolls.
struct ListShape {
    float height = height::row;
    float least_width = 0; ///< as many columns as fit; with 0, one
    float gap = space::tight;
};

/// Focus and widgets. Every widget works by mouse, and by steps and a confirm from keys or a pad.
/// Focus moves to the nearest widget in the direction pressed, so screens declare no order.
class Ui {
public:
    Ui(Canvas& drawn_on, Input& heard) : canvas(drawn_on), input(heard) {}

    Canvas& canvas;
    Input& input;
    std::vector<Cue> cues; ///< the caller takes these

    /// Where questions go, for one of several players at a screen. `begin` clears it.
    std::optional<Rect> question_area;

    void begin(float seconds, Vec2 mouse_units, bool mouse_is_ours);
    void end();

    /// Names the view being shown. Each remembers its focus, which starts on `first`.
    void enter(std::string_view view, std::string_view first = {});
    const std::string& view() const { return view_; }
    float view_age() const { return view_age_; }
    float seconds() const { return seconds_; }

    /// While false, widgets are drawn but hear nothing: something else is on top.
    bool live = true;

    const std::string& focus() const { return focus_; }
    Rect focus_rect() const { return focus_rect_; }
    void set_focus(std::string_view id) { focus_ = id; }
    std::span<const Canvas::Named> widgets() const { return widgets_; }
    Vec2 mouse() const { return mouse_; }

    // Each of these takes the press, so that one press does one thing.
    bool back();
    bool shortcut(Verb verb);
    bool clicked(Rect rect);
    int step_x();
    void swallow_input();

    /// Whether this frame's presses can be meant for something that appeared `age` seconds ago. Those in its
    /// first
    /// moment are not, and nor is tapping that has gone on since then.
    bool can_be_meant(float age) const;
    /// Call after `enter`, in a view that the player did not ask for.
    void ignore_stray_presses();
    /// Call for choices that have just replaced others, so that a double press does not take one unseen.
    void ignore_double_presses(float age);
    static constexpr float double_press_seconds = 0.25f;

    Touch touch(std::string_view id, Rect rect);
    /// Call before `touch`, for something that is explained while it has the focus. A finger cannot hover, so
    /// its first tap only moves the focus.
    void read_before_use(std::string_view id, Rect rect);

    enum class Style : std::uint8_t { Plain, Primary, Disabled };
    bool button(std::string_view id, Rect rect, std::string_view label, Style style = Style::Plain,
                std::string_view key = {});

    /// As wide as its label needs, and cut off the right of `area`.
    bool trailing_button(std::string_view id, Rect& area, std::string_view label, Style style = Style::Plain,
                         std::string_view key = {});

    /// A backing for an icon or card, edged in `accent` when chosen.
    Touch tile(std::string_view id, Rect rect, Colour accent, bool chosen = false);

    // Rows with a label on the left.
    bool toggle(std::string_view id, Rect rect, std::string_view label, bool& value);
    bool slider(std::string_view id, Rect rect, std::string_view label, float& share, float step,
                std::string_view shown);

    /// -1 or 1 when the player steps the choice.
    int stepper(std::string_view id, Rect rect, std::string_view label, std::string_view shown,
                bool enabled = true);

    /// True when an edit ends with Enter. A pad types on a keyboard drawn over the screen.
    bool text_field(std::string_view id, Rect rect, std::string_view label, std::string& text,
                    std::size_t max_characters, std::string_view hint = {}, bool secret = false);

    /// The field starts its edit as soon as it has the focus.
    void type_at_once(std::string_view id) { typed_at_once_ = id; }

    /// Starts a line of typing that floats above every view and takes all input, even if the view changes.
    /// The keyboard on the screen offers the phrases too.
    void begin_line(std::span<const MsgId> phrases);
    bool is_typing_line() const { return edit_ && edit_->floats; }
    /// Whether an edit that began now would show the keyboard on the screen.
    bool types_on_screen() const;
    bool shows_keyboard() const { return edit_ && edit_->keyboard; }

    /// Call it in each frame until the line ends. Returns the text when it ends with Enter.
    std::optional<std::string> line(Rect rect, std::string_view label, std::size_t max_characters);

    /// Calls `show` for the entries in view. It scrolls by the wheel, by dragging, by the right stick, by
    /// Page Up and Page Down, and after the focus. A list with nothing to focus on scrolls to `revealed`
    /// whenever that changes.
    void list(std::string_view id, Rect area, std::size_t count, const ListShape& shape,
              const std::function<void(std::size_t, Rect)>& show, std::optional<std::size_t> revealed = {});

    void tabs(Rect rect, std::span<const MsgId> labels, std::size_t& chosen);

    /// A question over the screen: 1 for yes, -1 for no, and 0 until then. Draw what lies beneath it not
    /// `live`. With an `other` answer, that one is 2.
    int confirm(std::string_view question, std::string_view detail, std::string_view yes,
                std::string_view other = {});

    /// The same for a question with other widgets. The first draws its box, and returns the rest of that.
    Rect begin_question(Vec2 size, std::string_view question);
    void end_question(std::string_view focus);

    /// A key or button as a small cap. Returns the width it took, from the left of `rect`.
    float key_cap(Rect rect, std::string_view key);
    float key_cap_width(std::string_view key) const {
        return key.empty() ? 0 : std::max(canvas.width_of(key, Font::Tiny) + 18, 30.f);
    }

    /// For a button that stands in for a key: the next frame hears it as that press.
    void press_later(Verb verb) { pressed_later_ = verb; }

    /// Keys and what they do, in a centred line.
    void key_hints(Rect rect, std::span<const std::pair<std::string, std::string>> hints);

private:
    using Widget = Canvas::Named;
    struct Animation {
        float glow = 0;
        float since_poked = 10;
    };
    struct Edit {
        std::string id;
        std::string text;
        std::string label;
        std::size_t max_characters = 0;
        bool secret = false;
        std::span<const MsgId> phrases;
        std::optional<ScreenKeyboard> keyboard;
        std::string focus_beneath; ///< the view's, while the keyboard has the focus
        bool finished = false;
        int frames = 0;
        bool floats = false;
        bool shown = false; ///< in this frame
    };

    struct Scroll {
        float offset = 0;
        float wanted = 0;
        std::optional<std::size_t> revealed;
        bool has_widgets = false;
        std::string focus; ///< empty while none of its widgets has it
    };

    /// A press on a list that scrolls. It is a click only if it ends without having moved.
    struct Drag {
        std::string list;
        float from_y = 0;
        float from_offset = 0;
        float pace = 0; ///< of the offset, for each unit that the pointer moves
        bool has_moved = false;
    };

    void hear_scrolling(const std::string& key, Scroll& scroll, Rect area, Rect bar, float content_height);
    bool points_at(Rect rect) const;
    Touch row(std::string_view id, Rect rect, std::string_view label);
    void move_focus();
    void focus_nearest(std::span<const Widget> widgets);
    void keep_focus_in_sight(std::span<const Widget> entries, Rect area, float still_to_scroll);
    void ignore_choices();
    void show_tapping_hint();
    void type_in_place(Rect rect, bool secret);
    void show_composition(Rect field, bool secret);
    void type_in_page(Rect rect, bool secret);
    void type_on_screen();

    MenuInput menu_;
    Mouse pointer_;
    bool keyboard_clicked_ = false;
    std::string keyboard_focus_;
    Vec2 mouse_{};
    std::optional<Verb> pressed_later_, pressed_;
    bool deaf_ = false;
    float seconds_ = 0;
    std::string view_;
    float view_age_ = 0;
    float tapping_hint_seconds_ = 0;
    std::string focus_;
    std::string dragged_;
    std::string typed_at_once_;
    Rect focus_rect_;
    std::vector<Widget> widgets_;
    std::map<std::string, std::string, std::less<>> remembered_;
    std::map<std::string, Animation, std::less<>> animations_;
    std::optional<Edit> edit_;
    std::map<std::string, Scroll> scrolls_; ///< by view and list
    std::optional<Drag> drag_;
    std::optional<Rect> clip_; ///< of the list being shown
    std::string revealed_focus_;
};

} // namespace throng::client
