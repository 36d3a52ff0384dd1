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
    canvas.fill(rect.moved(0, button_depth), blended(face, ink, 0.55f), corner::control);
    canvas.fill(rect, face, corner::control);
    if (style != Style::Plain && touched.glow > 0.05f)
        canvas.stroke(Rect{rect.x, rect.y, rect.w, rect.h + button_depth}.inset(-4),
                      faded(bright, touched.glow), edge::strong, corner::panel);

    Rect inner = rect.inset(space::snug, 0);
    const Font font = rect.h > height::control ? Font::Heading
                      : rect.h >= height::row  ? Font::Body
                                               : Font::Small;
    if (!key.empty()) inner.cut_left(key_cap(inner, key), space::hair);
    canvas.text(inner, label, font, lettering, Align::Centre);
    if (touched.activated) cues.push_back({style == Style::Disabled ? "refuse" : "confirm"});
    return touched.activated && style != Style::Disabled;
}

bool Ui::trailing_button(std::string_view id, Rect& area, std::string_view label, Style style,
                         std::string_view key) {
    const float width = canvas.width_of(label, Font::Body) + 2 * space::wide +
                        (key.empty() ? 0 : key_cap_width(key) + space::tight);
    return button(id, area.cut_right(std::max(width, least_button_width), space::normal), label, style, key);
}

Touch Ui::tile(std::string_view id, Rect rect, Colour accent, bool chosen) {
    const Touch touched = touch(id, rect);
    const Colour face = blended(tile_colour, raised_colour, touched.glow);
    canvas.fill(touched.rect, chosen ? blended(face, accent, 0.2f) : face, corner::control);
    if (chosen) canvas.stroke(touched.rect.inset(1), accent, edge::plain, corner::control);
    if (touched.glow > 0.05f)
        canvas.stroke(touched.rect.inset(-2), faded(bright, touched.glow), edge::strong, corner::control);
    return touched;
}

Touch Ui::row(std::string_view id, Rect rect, std::string_view label) {
    Touch touched = tile(id, rect, paper);
    touched.rect = rect.inset(space::normal, 0);
    canvas.text(touched.rect.cut_left(std::min(touched.rect.w * 0.42f, 330.f), space::tight), label,
                Font::Body, blended(muted, bright, 0.5f + touched.glow));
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
    const Rect track = Rect::around(touched.rect.cut_right(64, space::snug).centre(), 64, 32);
    canvas.fill(track, blended(ink, canvas.swatch(Hue::Green).base, slide), corner::panel);
    canvas.fill({track.x + 4 + 32 * slide, track.y + 4, 24, 24}, blended(dim, bright, slide),
                corner::control);
    canvas.text(touched.rect, value ? tr("On") : tr("Off"), Font::Body, value ? paper : dim, Align::Right);
    return changed;
}

bool Ui::slider(std::string_view id, Rect rect, std::string_view label, float& share, float step,
                std::string_view shown) {
    Touch touched = row(id, rect, label);
    canvas.text(touched.rect.cut_right(90, space::normal), shown, Font::Body, paper, Align::Right);
    const Rect track = Rect::around(touched.rect.centre(), touched.rect.w, 10);
    float wanted = share + step * static_cast<float>(touched.focused ? step_x() : 0);
    if (dragged_ == id && mouse_.x > track.x - 30) wanted = (mouse_.x - track.x) / track.w;
    wanted = saturated(std::round(wanted / step) * step);
    const bool changed = touched.focused && std::abs(wanted - share) > step * 0.51f;
    if (changed) {
        share = wanted;
        cues.push_back({"move"});
    }
    canvas.fill(track, ink, corner::slight);
    canvas.bar(track, share, canvas.swatch(Hue::Blue));
    canvas.fill(Rect::around({track.x + track.w * share, track.centre().y}, 16, 28), paper, corner::slight);
    return changed;
}

int Ui::stepper(std::string_view id, Rect rect, std::string_view label, std::string_view shown,
                bool enabled) {
    Touch touched = row(id, rect, label);
    const Rect less = touched.rect.cut_left(36), more = touched.rect.cut_right(36);
    canvas.text(touched.rect, shown, Font::Body, enabled ? bright : muted, Align::Centre);
    if (!enabled) return 0;
    const Colour arrows = blended(dim, canvas.swatch(Hue::Yellow).base, touched.glow);
    canvas.sign("chevron", less.centre(), icon::tiny, arrows, {-1, 0});
    canvas.sign("chevron", more.centre(), icon::tiny, arrows);
    int step = touched.focused ? step_x() : 0;
    if (touched.activated) step = dragged_ == id && less.inset(-24, 0).contains(mouse_) ? -1 : 1;
    if (step != 0) cues.push_back({"move"});
    return step;
}

void Ui::tabs(Rect rect, std::span<const MsgId> labels, std::size_t& chosen) {
    if (const int step = live ? std::exchange(menu_.tab, 0) : 0; step != 0) {
        chosen = (chosen + labels.size() + step) % labels.size();
        focus_ = "tab " + std::string(labels[chosen].id);
        cues.push_back({"move"});
    }
    if (input.device() == Device::Pad) {
        rect.cut_left(key_cap(rect, "LB"), space::snug);
        key_cap(rect.cut_right(key_cap_width("RB"), space::snug), "RB");
    }
    const Colour yellow = canvas.swatch(Hue::Yellow).base;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const Touch touched = tile("tab " + std::string(labels[i].id),
                                   rect.column(i, labels.size(), space::snug), yellow, i == chosen);
        canvas.text(touched.rect.inset(space::tight, 0), tr(labels[i]), Font::Body,
                    i == chosen ? yellow : muted, Align::Centre);
        if (touched.activated && std::exchange(chosen, i) != i) cues.push_back({"confirm"});
    }
}

Rect Ui::begin_question(Vec2 size, std::string_view question) {
    live = !shows_keyboard();
    canvas.flush();
    const Rect whole = question_area.value_or(canvas.screen());
    canvas.fill(whole, veil_colour, corner::square);
    Rect box = anchored(whole, Anchor::Centre, {std::min(size.x, whole.w), size.y});
    canvas.fill(box, tile_colour, corner::panel);
    box = canvas.padded_panel(box, space::loose);
    canvas.text(box.cut_top(height::row, space::tight), question, Font::Heading, bright, Align::Centre);
    return box;
}

void Ui::end_question(std::string_view focus) {
    focus_ = focus;
    edit_.reset();
    widgets_.clear();
}

int Ui::confirm(std::string_view question, std::string_view detail, std::string_view yes,
                std::string_view other) {
    constexpr Vec2 question_size{720, 290};
    Rect box = begin_question(question_size, question);
    const Rect buttons = box.cut_bottom(height::control);
    canvas.paragraph(box, detail, Font::Body, muted, Align::Centre);
    if (focus_ != "yes" && focus_ != "no" && focus_ != "other") {
        remembered_["question"] = std::exchange(focus_, "no");
        swallow_input();
    }
    const std::size_t count = other.empty() ? 2 : 3;
    int answer = button("yes", buttons.column(0, count, space::normal), yes) ? 1 : 0;
    if (!other.empty() && button("other", buttons.column(1, count, space::normal), other)) answer = 2;
    if (button("no", buttons.column(count - 1, count, space::normal), tr("Cancel")) || back()) answer = -1;
    if (answer != 0) end_question(remembered_["question"]);
    return answer;
}

float Ui::key_cap(Rect rect, std::string_view key) {
    if (key.empty()) return 0;
    const Rect cap{rect.x, rect.centre().y - 16, key_cap_width(key), 29};
    const float rounding = input.device() == Device::Pad ? 14 : 6;
    canvas.fill(cap.moved(0, 3), rgb(0x0e0e10), rounding);
    canvas.fill(cap, rgb(0x55555f), rounding);
    canvas.text(cap, key, Font::Tiny, bright, Align::Centre);
    return cap.w;
}

void Ui::key_hints(Rect rect, std::span<const std::pair<std::string, std::string>> hints) {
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
