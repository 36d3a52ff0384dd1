#include "client/ui/ui.hpp"

#include "client/effects/easing.hpp"

#include <utility>

namespace throng::client {

bool Ui::button(std::string_view id, Rect rect, std::string_view label, Style style, std::string_view key) {
    const Touch touched = touch(id, rect);
    const Swatch& yellow = canvas.swatch(Hue::Yellow);
    Colour face = blended(raised_colour, paper, touched.glow);
    Colour lettering = touched.glow > 0.5f ? ink : paper;
    if (style == Style::Primary) {
        face = blended(yellow.base, yellow.near, touched.glow * 0.5f);
        lettering = ink;
    } else if (style == Style::Disabled) {
        face = tile_colour;
        lettering = dim;
    }
    rect = touched.rect.moved(0, -2 * touched.glow);
    canvas.fill(rect.moved(0, 5), blended(face, ink, 0.55f), 12);
    canvas.fill(rect, face, 12);
    if (style != Style::Plain && touched.glow > 0.05f)
        canvas.stroke(Rect{rect.x, rect.y, rect.w, rect.h + 5}.inset(-4), faded(bright, touched.glow), 3, 15);

    Rect inner = rect.inset(14, 0);
    const Font font = rect.h >= 64 ? Font::Heading : rect.h >= 48 ? Font::Body : Font::Small;
    if (!key.empty()) inner.cut_left(key_cap(inner, key), 6);
    canvas.text(inner, label, font, lettering, Align::Centre);
    if (touched.activated) cues.push_back({style == Style::Disabled ? "refuse" : "confirm"});
    return touched.activated && style != Style::Disabled;
}

Touch Ui::tile(std::string_view id, Rect rect, Colour accent, bool chosen) {
    const Touch touched = touch(id, rect);
    const Colour face = blended(tile_colour, raised_colour, touched.glow);
    canvas.fill(touched.rect, chosen ? blended(face, accent, 0.2f) : face, 12);
    if (chosen) canvas.stroke(touched.rect.inset(1), accent, 2.5f, 11);
    if (touched.glow > 0.05f) canvas.stroke(touched.rect.inset(-2), faded(bright, touched.glow), 3, 14);
    return touched;
}

Touch Ui::row(std::string_view id, Rect rect, std::string_view label) {
    Touch touched = tile(id, rect, paper);
    touched.rect = rect.inset(20, 0);
    canvas.text(touched.rect.cut_left(std::min(touched.rect.w * 0.42f, 330.f), 10), label, Font::Body,
                blended(muted, bright, 0.5f + touched.glow));
    return touched;
}

bool Ui::toggle(std::string_view id, Rect rect, std::string_view label, bool& value) {
    Touch touched = row(id, rect, label);
    const int step = touched.focused ? step_x() : 0;
    const bool changed = touched.activated || (step != 0 && value != (step > 0));
    if (changed) {
        value = !value;
        cues.push_back({value ? "confirm" : "back"});
    }
    float& slide =
        animations_.try_emplace(std::string(id) + " knob", Animation{value ? 1.f : 0.f}).first->second.glow;
    slide += (static_cast<float>(value) - slide) * approach(20, seconds_);
    const Rect track = Rect::around(touched.rect.cut_right(64, 14).centre(), 64, 32);
    canvas.fill(track, blended(ink, canvas.swatch(Hue::Green).base, slide), 16);
    canvas.fill({track.x + 4 + 32 * slide, track.y + 4, 24, 24}, blended(dim, bright, slide), 12);
    canvas.text(touched.rect, value ? "On" : "Off", Font::Body, value ? paper : dim, Align::Right);
    return changed;
}

bool Ui::slider(std::string_view id, Rect rect, std::string_view label, float& share, float step,
                std::string_view shown) {
    Touch touched = row(id, rect, label);
    canvas.text(touched.rect.cut_right(90, 20), shown, Font::Body, paper, Align::Right);
    const Rect track = Rect::around(touched.rect.centre(), touched.rect.w, 10);
    float wanted = share + step * static_cast<float>(touched.focused ? step_x() : 0);
    if (dragged_ == id && mouse_.x > track.x - 30) wanted = (mouse_.x - track.x) / track.w;
    wanted = saturated(std::round(wanted / step) * step);
    const bool changed = touched.focused && std::abs(wanted - share) > step * 0.51f;
    if (changed) {
        share = wanted;
        cues.push_back({"move"});
    }
    canvas.fill(track, ink, 5);
    canvas.bar(track, share, canvas.swatch(Hue::Blue));
    canvas.fill(Rect::around({track.x + track.w * share, track.centre().y}, 16, 28), paper, 6);
    return changed;
}

int Ui::stepper(std::string_view id, Rect rect, std::string_view label, std::string_view shown,
                bool enabled) {
    Touch touched = row(id, rect, label);
    const Rect less = touched.rect.cut_left(36), more = touched.rect.cut_right(36);
    canvas.text(touched.rect, shown, Font::Body, enabled ? bright : muted, Align::Centre);
    if (!enabled) return 0;
    const Colour arrows = blended(dim, canvas.swatch(Hue::Yellow).base, touched.glow);
    canvas.sign("chevron", less.centre(), 11, arrows, {-1, 0});
    canvas.sign("chevron", more.centre(), 11, arrows);
    int step = touched.focused ? step_x() : 0;
    if (touched.activated) step = dragged_ == id && less.inset(-24, 0).contains(mouse_) ? -1 : 1;
    if (step != 0) cues.push_back({"move"});
    return step;
}

std::pair<std::size_t, std::size_t> Ui::pager(std::string_view id, Rect rect, std::size_t count,
                                              std::size_t a_page, std::size_t& page) {
    const std::size_t pages = std::max<std::size_t>(1, (count + a_page - 1) / a_page);
    page = std::min(page, pages - 1);
    if (pages > 1)
        page = (page + pages +
                stepper(id, rect, "Page", std::to_string(page + 1) + " of " + std::to_string(pages))) %
               pages;
    return {page * a_page, std::min(count, (page + 1) * a_page)};
}

void Ui::tabs(Rect rect, std::span<const std::string_view> labels, std::size_t& chosen) {
    if (const int step = live ? std::exchange(menu_.tab, 0) : 0; step != 0) {
        chosen = (chosen + labels.size() + step) % labels.size();
        focus_ = "tab " + std::string(labels[chosen]);
        cues.push_back({"move"});
    }
    const Colour yellow = canvas.swatch(Hue::Yellow).base;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const Touch touched =
            tile("tab " + std::string(labels[i]), rect.column(i, labels.size(), 12), yellow, i == chosen);
        canvas.text(touched.rect.inset(8, 0), labels[i], Font::Body, i == chosen ? yellow : muted,
                    Align::Centre);
        if (touched.activated && std::exchange(chosen, i) != i) cues.push_back({"confirm"});
    }
}

int Ui::confirm(std::string_view question, std::string_view detail, std::string_view yes,
                std::string_view other) {
    live = true;
    canvas.flush();
    canvas.fill(canvas.screen(), faded(ink, 0.72f), 0);
    Rect box = Rect::around(canvas.screen().centre(), 720, 290);
    canvas.fill(box, tile_colour, 16);
    canvas.panel(box);
    box = box.inset(36, 30);
    canvas.text(box.cut_top(50, 10), question, Font::Heading, bright, Align::Centre);
    const Rect buttons = box.cut_bottom(58);
    canvas.paragraph(box, detail, Font::Body, muted, Align::Centre);
    if (focus_ != "yes" && focus_ != "no" && focus_ != "other") {
        remembered_["question"] = std::exchange(focus_, "no");
        swallow_input();
    }
    const std::size_t count = other.empty() ? 2 : 3;
    int answer = button("yes", buttons.column(0, count, 20), yes) ? 1 : 0;
    if (!other.empty() && button("other", buttons.column(1, count, 20), other)) answer = 2;
    if (button("no", buttons.column(count - 1, count, 20), "Cancel") || back()) answer = -1;
    if (answer != 0) {
        focus_ = remembered_["question"];
        widgets_.clear();
    }
    return answer;
}

float Ui::key_cap(Rect rect, std::string_view key) {
    const Rect cap{rect.x, rect.centre().y - 16, key_cap_width(key), 29};
    const float rounding = input.device() == Device::Pad ? 14 : 6;
    canvas.fill(cap.moved(0, 3), rgb(0x0e0e10), rounding);
    canvas.fill(cap, rgb(0x55555f), rounding);
    canvas.text(cap, key, Font::Tiny, bright, Align::Centre);
    return cap.w;
}

void Ui::key_hints(Rect rect, std::span<const std::pair<std::string, std::string_view>> hints) {
    constexpr float after_key = 9, after_hint = 30;
    float width = -after_hint;
    for (const auto& [key, what] : hints)
        width += key_cap_width(key) + after_key + canvas.width_of(what, Font::Small) + after_hint;
    rect = Rect::around(rect.centre(), width, rect.h);
    for (const auto& [key, what] : hints) {
        rect.cut_left(key_cap(rect, key), after_key);
        canvas.text(rect.cut_left(canvas.width_of(what, Font::Small), after_hint), what, Font::Small, muted);
    }
}

} // namespace throng::client
