#include "client/ui/ui.hpp"
#include <utility>

namespace throng::client {

namespace {

constexpr float scroll_bar_width = 8;
constexpr float shortest_thumb = 36;
constexpr float units_per_notch = 90;
constexpr float held_units_per_second = 900;
constexpr float least_drag = 12;
constexpr float scroll_grip = 18;
/// Room round the entries for their glow and their shadows.
constexpr float overhang = 7;

/// The nearest offset at which the whole of a span is in view.
float offset_showing(float offset, float view_height, float top, float bottom) {
    return std::min(std::max(offset, bottom - view_height), top);
}

} // namespace

void Ui::hear_scrolling(const std::string& key, Scroll& scroll, Rect area, Rect bar, float content_height) {
    if (!live) return;
    const bool on_bar = bar.inset(-space::tight, 0).contains(mouse_);
    if (on_bar || area.contains(mouse_)) {
        scroll.wanted -= std::exchange(pointer_.wheel, 0) * units_per_notch;
        // What slides under a still pointer takes the focus, which would otherwise leave with the old entry.
        pointer_.moved |= input.device() == Device::Mouse && std::abs(scroll.wanted - scroll.offset) > 1;
        if (std::exchange(pointer_.clicked, false))
            drag_ = Drag{key, mouse_.y, scroll.offset, on_bar ? content_height / area.h : -1, on_bar};
    }
    if (!scroll.focus.empty() || !scroll.has_widgets)
        scroll.wanted +=
            static_cast<float>(std::exchange(menu_.scroll, 0)) * held_units_per_second * seconds_;

    if (!drag_ || drag_->list != key) return;
    drag_->has_moved |= std::abs(mouse_.y - drag_->from_y) > least_drag;
    if (drag_->has_moved)
        scroll.offset = scroll.wanted = drag_->from_offset + (mouse_.y - drag_->from_y) * drag_->pace;
    if (!pointer_.held) pointer_.clicked = !std::exchange(drag_, std::nullopt)->has_moved;
}

void Ui::keep_focus_in_sight(std::span<const Widget> entries, Rect area, float still_to_scroll) {
    const auto in_sight = [&](const Widget& entry) { return area.contains(entry.rect.centre()); };
    if (const auto focused = std::ranges::find(entries, focus_, &Widget::name); focused != entries.end()) {
        const bool is_coming = area.moved(0, still_to_scroll).contains(focused->rect.centre());
        const bool is_pointed_at = input.device() == Device::Mouse && points_at(focused->rect);
        if (in_sight(*focused) || is_coming || is_pointed_at) return;
    }
    std::vector<Widget> seen;
    std::ranges::copy_if(entries, std::back_inserter(seen), in_sight);
    if (!seen.empty()) focus_nearest(seen);
}

void Ui::list(std::string_view id, Rect area, std::size_t count, const ListShape& shape,
              const std::function<void(std::size_t, Rect)>& show, std::optional<std::size_t> revealed) {
    const std::string key = view_ + "/" + std::string(id);
    Scroll& scroll = scrolls_[key];
    const float pitch = shape.height + shape.gap;
    const std::size_t across =
        shape.least_width > 0
            ? std::max(1, static_cast<int>((area.w + shape.gap) / (shape.least_width + shape.gap)))
            : 1;
    const std::size_t row_count = (count + across - 1) / across;
    const float content_height = pitch * static_cast<float>(row_count) - shape.gap;
    const float most_offset = content_height - area.h;
    if (most_offset < 1) {
        scroll = {};
        for (std::size_t i = 0; i < count; ++i) show(i, area.cell(i, across, shape.height, shape.gap));
        return;
    }

    const Rect bar = area.cut_right(scroll_bar_width, space::tight);
    const float offset_before = scroll.offset;
    hear_scrolling(key, scroll, area, bar, content_height);
    if (std::exchange(scroll.revealed, revealed) != revealed && revealed) {
        const std::size_t row = *revealed / across;
        const float top = pitch * static_cast<float>(row);
        scroll.wanted = offset_showing(scroll.wanted, area.h, top, top + shape.height);
    }
    scroll.wanted = std::clamp(scroll.wanted, 0.f, most_offset);
    scroll.offset =
        std::clamp(mix(scroll.offset, scroll.wanted, approach(scroll_grip, seconds_)), 0.f, most_offset);

    // One more row at each end is there unseen, for the focus to step onto.
    const auto first_row =
        static_cast<std::size_t>(std::max(0.f, std::min(scroll.offset, scroll.wanted) / pitch - 1));
    const auto end_row =
        static_cast<std::size_t>((std::max(scroll.offset, scroll.wanted) + area.h) / pitch) + 2;
    const std::size_t widgets_before = widgets_.size();
    canvas.clip(clip_.emplace(area.inset(-overhang)));
    for (std::size_t i = first_row * across; i < std::min(count, end_row * across); ++i)
        show(i, area.moved(0, -scroll.offset).cell(i, across, shape.height, shape.gap));
    canvas.unclip();
    clip_.reset();

    const auto own = std::span(widgets_).subspan(widgets_before);
    scroll.has_widgets = !own.empty();
    const bool had_focus = !focus_.empty() && scroll.focus == focus_;
    if (had_focus && scroll.offset != offset_before)
        keep_focus_in_sight(own, area, scroll.wanted - scroll.offset);
    const auto focused = std::ranges::find(own, focus_, &Widget::name);
    scroll.focus = focused == own.end() ? "" : focus_;
    if (focused != own.end() && revealed_focus_ != focus_) {
        // The whole row, of which the widget may be only a button.
        const float top = pitch * std::floor((focused->rect.centre().y - area.y + scroll.offset) / pitch);
        scroll.wanted = offset_showing(scroll.wanted, area.h, top, top + shape.height);
        revealed_focus_ = focus_;
    }

    const float thumb = std::max(shortest_thumb, bar.h * area.h / content_height);
    canvas.fill(bar, well_colour, corner::slight);
    canvas.fill({bar.x, bar.y + (bar.h - thumb) * scroll.offset / most_offset, bar.w, thumb}, dim,
                corner::slight);
}

} // namespace throng::client
