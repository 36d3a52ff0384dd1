#include "client/ui/ui.hpp"

#include "client/effects/easing.hpp"

#include <utility>

namespace throng::client {
namespace {

/// Time to notice something new and to stay a finger.
constexpr float reaction_seconds = 0.45f;
/// Someone who is still ignored this long after a view has opened is told why.
constexpr float tapping_explained_after = 1.2f;

/// The space between two spans; 0 when they overlap.
float gap_between(float from_a, float to_a, float from_b, float to_b) {
    return std::max({from_b - to_a, from_a - to_b, 0.f});
}

/// Lower for a better place to step to. Those behind come last, farthest first, so that focus wraps round.
std::optional<float> cost_of_step(Rect from, Rect to, Vec2 direction) {
    const Vec2 gap{gap_between(from.x, from.right(), to.x, to.right()),
                   gap_between(from.y, from.bottom(), to.y, to.bottom())};
    const int axis = direction.x != 0 ? 0 : 1;
    if (gap[axis] == 0) return std::nullopt;
    const Vec2 offset = to.centre() - from.centre();
    const float aside = gap[1 - axis] * 4 + std::abs(offset[1 - axis]) * 0.05f;
    if (dot(offset, direction) > 0) return gap[axis] + aside;
    return gap[1 - axis] > 0 ? std::nullopt : std::optional(1e5f - gap[axis] + aside);
}

} // namespace

void Ui::begin(float seconds, Vec2 mouse_units, bool mouse_is_ours) {
    seconds_ = seconds;
    question_area.reset();
    view_age_ += seconds;
    menu_ = input.menu();
    pressed_ = std::exchange(pressed_later_, std::nullopt);
    pointer_ = mouse_is_ours ? input.mouse() : Mouse{};
    mouse_ = mouse_units;
    if (!pointer_.held) dragged_.clear();
    if (pointer_.clicked) drag_.reset();
    widgets_.clear();
    deaf_ = false;
    live = !shows_keyboard();
    keyboard_clicked_ = pointer_.clicked;
    if (shows_keyboard()) keyboard_focus_ = std::exchange(focus_, edit_->focus_beneath);
    if (is_typing_line() || shows_keyboard()) swallow_input();
}

void Ui::end() {
    show_tapping_hint();
    if ((is_typing_line() || shows_keyboard()) && !std::exchange(edit_->shown, false)) edit_.reset();
    if (shows_keyboard()) type_on_screen();
    input.typing = edit_ && !edit_->keyboard;
    if (widgets_.empty()) return;
    if (std::ranges::find(widgets_, focus_, &Widget::name) == widgets_.end()) {
        // What had the focus is gone, as a sold ware is.
        if (view_age_ > 0)
            focus_nearest(widgets_);
        else
            revealed_focus_ = focus_ = widgets_.front().name;
    } else if (menu_.step_x != 0 || menu_.step_y != 0) {
        move_focus();
    }
}

void Ui::focus_nearest(std::span<const Widget> widgets) {
    const auto away = [&](const Widget& widget) {
        return distance(widget.rect.centre(), focus_rect_.centre());
    };
    revealed_focus_ = focus_ = std::ranges::min(widgets, {}, away).name;
}

void Ui::move_focus() {
    const Widget* best = nullptr;
    float least = 1e9f;
    for (const Widget& widget : widgets_) {
        const std::optional<float> cost =
            cost_of_step(focus_rect_, widget.rect, Vec2(menu_.step_x, menu_.step_y));
        if (!cost || *cost >= least) continue;
        least = *cost;
        best = &widget;
    }
    if (!best) return;
    focus_ = best->name;
    revealed_focus_.clear();
    animations_[focus_].since_poked = 0;
    cues.push_back({"move"});
}

void Ui::enter(std::string_view view, std::string_view first) {
    if (view == view_) return;
    if (edit_) live = true;
    if (!is_typing_line()) edit_.reset();
    typed_at_once_.clear();
    remembered_[view_] = focus_;
    view_ = view;
    view_age_ = tapping_hint_seconds_ = 0;
    focus_ = first.empty() ? remembered_[view_] : std::string(first);
    animations_.clear();
    drag_.reset();
    if (!first.empty())
        std::erase_if(scrolls_, [&](const auto& scroll) { return scroll.first.starts_with(view_ + "/"); });
    input.stop_repeating();
    swallow_input();
}

void Ui::swallow_input() {
    menu_ = {};
    pointer_.clicked = false;
    deaf_ = true;
}

bool Ui::can_be_meant(float age) const {
    return age - input.tapping_seconds() >= reaction_seconds;
}

/// Pausing and moving the focus still work.
void Ui::ignore_choices() {
    menu_.confirm = menu_.back = pointer_.clicked = false;
    deaf_ |= !input.pressed(Verb::Pause);
}

void Ui::ignore_stray_presses() {
    if (can_be_meant(view_age_)) return;
    ignore_choices();
    if (view_age_ > tapping_explained_after) tapping_hint_seconds_ = 1;
}

void Ui::ignore_double_presses(float age) {
    if (age < double_press_seconds) ignore_choices();
}

void Ui::show_tapping_hint() {
    tapping_hint_seconds_ -= seconds_;
    if (tapping_hint_seconds_ <= 0) return;
    const std::string hint = tr("Let go for a moment, and then choose");
    const Rect box = anchored(canvas.screen().inset(space::normal), Anchor::Bottom,
                              {canvas.width_of(hint, Font::Body) + 2 * space::wide, height::small});
    canvas.flush();
    canvas.fill(box, canvas.swatch(Hue::Yellow).base, box.h / 2);
    canvas.text(box, hint, Font::Body, ink, Align::Centre);
}

bool Ui::back() {
    if (!live || edit_ || !menu_.back) return false;
    swallow_input();
    cues.push_back({"back"});
    return true;
}

bool Ui::shortcut(Verb verb) {
    if (!live || deaf_ || !(input.pressed(verb) || pressed_ == verb)) return false;
    swallow_input();
    return true;
}

bool Ui::points_at(Rect rect) const {
    // A finger is blunter than a pointer, so the gaps between things belong to them.
    const float slop = input.device() == Device::Touch ? space::tight / 2 : 0;
    return rect.inset(-slop).contains(mouse_) && (!clip_ || clip_->contains(mouse_));
}

bool Ui::clicked(Rect rect) {
    return live && points_at(rect) && std::exchange(pointer_.clicked, false);
}

int Ui::step_x() {
    return std::exchange(menu_.step_x, 0);
}

void Ui::read_before_use(std::string_view id, Rect rect) {
    if (input.device() != Device::Touch || focus_ == id || !clicked(rect)) return;
    revealed_focus_ = focus_ = id;
    cues.push_back({"move"});
}

Touch Ui::touch(std::string_view id, Rect rect) {
    Animation& animation = animations_[std::string(id)];
    Touch touch;
    if (live) {
        widgets_.push_back({std::string(id), rect});
        const bool pointed = points_at(rect) && (pointer_.clicked || (pointer_.moved && !edit_ && !drag_));
        if (pointed && focus_ != id && dragged_.empty()) {
            revealed_focus_ = focus_ = id; // a list does not move under the pointer
            animation.since_poked = 0;
            cues.push_back({"move"});
        }
        touch.focused = focus_ == id;
    }
    if (touch.focused) {
        focus_rect_ = rect;
        if (clicked(rect)) {
            dragged_ = id;
            touch.activated = true;
        }
        touch.activated |= std::exchange(menu_.confirm, false);
        if (touch.activated) animation.since_poked = 0;
    }
    animation.glow += (static_cast<float>(touch.focused) - animation.glow) * approach(22, seconds_);
    touch.glow = animation.glow;
    touch.rect = rect.inset(-4 * spring(animation.since_poked, 3.5f, 11));
    animation.since_poked += seconds_;
    return touch;
}

} // namespace throng::client
