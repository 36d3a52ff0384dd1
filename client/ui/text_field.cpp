#include "client/ui/ui.hpp"

#include "shared/base/letters.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/page.hpp"
#include "shared/platform/process.hpp"

#include <SDL_keyboard.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

namespace throng::client {
namespace {

constexpr float field_label_width = 150;

} // namespace

/// A browser brings a keyboard for touch.
bool Ui::types_on_screen() const {
    return input.device() == Device::Pad || (input.device() == Device::Touch && !in_browser);
}

bool Ui::text_field(std::string_view id, Rect rect, std::string_view label, std::string& text,
                    std::size_t max_characters, std::string_view hint, bool secret) {
    Touch touched = tile(id, rect, paper);
    Rect inner = rect.inset(space::normal, space::tight);
    canvas.text(inner.cut_left(field_label_width, space::tight), label, Font::Body, muted);
    inner.w += 12;
    canvas.fill(inner, ink, corner::small);
    inner = inner.inset(space::snug, 0);

    const bool editing = edit_ && edit_->id == id;
    if (text.empty()) canvas.text(inner.moved(4, 0), hint, Font::Body, dim);
    if (editing && !edit_->keyboard)
        type_in_place(inner, secret);
    else
        canvas.text(inner, secret ? masked(text) : text, Font::Body, bright);

    if (!editing) {
        if (touched.activated || (touched.focused && typed_at_once_ == id)) {
            typed_at_once_.clear();
            edit_ = Edit{std::string(id), text, std::string(label), max_characters, secret};
            edit_->shown = true;
            if (types_on_screen()) edit_->keyboard.emplace();
            cues.push_back({"confirm"});
        }
        return false;
    }
    edit_->shown = true;
    text = clean_text(edit_->text, max_characters);
    const bool entered = edit_->finished || (touched.activated && dragged_ != id);
    if (menu_.tab != 0) menu_.step_y = 1;
    if (entered || (!edit_->keyboard && (menu_.back || menu_.step_y != 0 || !touched.focused))) {
        edit_.reset();
        menu_ = {.step_y = menu_.step_y};
        focus_ = entered ? std::string(id) : focus_;
    }
    return entered;
}

void Ui::begin_line(std::span<const MsgId> phrases) {
    edit_ = Edit{.id = "line", .phrases = phrases, .floats = true};
    if (types_on_screen()) edit_->keyboard.emplace();
}

std::optional<std::string> Ui::line(Rect rect, std::string_view label, std::size_t max_characters) {
    edit_->shown = true;
    edit_->label = label;
    edit_->max_characters = max_characters;
    const auto end_line = [&] {
        return clean_text(std::exchange(edit_, std::nullopt)->text, max_characters);
    };
    if (edit_->keyboard) return edit_->finished ? std::optional(end_line()) : std::nullopt;
    canvas.flush();
    canvas.fill(rect, ink, corner::small);
    canvas.stroke(rect, canvas.swatch(Hue::Yellow).base, edge::plain, corner::small);
    rect = rect.inset(space::normal, 0);
    canvas.text(rect.cut_left(canvas.width_of(label, Font::Body), space::snug), label, Font::Body, muted);
    // The key that began the line must not end it too.
    if (edit_->frames++ == 0) return {};
    type_in_place(rect, false);
    if (!input.menu().confirm && !input.menu().back && !edit_->finished) return {};
    const std::string text = end_line();
    return input.menu().back ? std::nullopt : std::optional(text);
}

void Ui::type_in_page(Rect rect, bool secret) {
    const float unit = canvas.unit_px();
    // A line of the game's font is this much taller than its size in a page.
    constexpr float line_to_size = 1.25f;
    const bool is_docked = input.device() == Device::Touch;
    if constexpr (in_browser)
        edit_->finished |= page::edit_text(
            {edit_->id, edit_->label, rect.x * unit, rect.y * unit, rect.w * unit, rect.h * unit,
             Canvas::line_height(Font::Body) * unit / line_to_size, secret, is_docked},
            edit_->text);
    if (is_docked) canvas.text(rect, secret ? masked(edit_->text) : edit_->text, Font::Body, bright);
}

/// Dear ImGui brings the caret, selection and clipboard.
void Ui::type_in_place(Rect rect, bool secret) {
    if (in_browser) return type_in_page(rect, secret);
    if (menu_.back) return; // Escape would undo the edit
    const float unit = canvas.unit_px();
    ImGui::PushFont(&canvas.face_for(edit_->text, Font::Body));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::SetCursorScreenPos(
        {std::round(rect.x * unit), std::round(rect.centre().y * unit - ImGui::GetFontSize() * 0.53f)});
    ImGui::SetNextItemWidth(rect.w * unit);
    if (!ImGui::IsAnyItemActive() && !pointer_.held) ImGui::SetKeyboardFocusHere();
    ImGui::PushID(edit_->id.c_str());
    ImGui::InputText("##text", &edit_->text, secret ? ImGuiInputTextFlags_Password : 0);
    ImGui::PopID();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PopFont();
    show_composition(rect, secret);
}

/// An input method shows its candidates beside this.
void Ui::show_composition(Rect field, bool secret) {
    const std::string word = secret ? masked(input.composition) : input.composition;
    const float width = std::min(canvas.width_of(word, Font::Body), field.w);
    const float typed = canvas.width_of(secret ? masked(edit_->text) : edit_->text, Font::Body);
    Rect place{field.x + std::min(typed, field.w - width), field.y, width, field.h};
    const auto points = [&](float units) { return rounded(units / canvas.units_per_point()); };
    SDL_Rect near{points(place.x), points(place.y), points(place.w), points(place.h)};
    SDL_SetTextInputRect(&near);
    if (word.empty()) return;
    canvas.fill(place, ink, corner::square);
    canvas.text(place, word, Font::Body, canvas.swatch(Hue::Yellow).near);
    canvas.fill(place.inset(0, space::hair).cut_bottom(edge::plain), canvas.swatch(Hue::Yellow).base,
                corner::square);
}

/// The view beneath has been shown by now, and has heard nothing.
void Ui::type_on_screen() {
    live = true;
    menu_ = input.menu();
    pointer_.clicked = keyboard_clicked_;
    widgets_.clear();
    edit_->focus_beneath = std::exchange(focus_, keyboard_focus_);
    const ScreenKeyboard::Outcome outcome = edit_->keyboard->show(
        *this, {edit_->label, edit_->max_characters, edit_->secret, edit_->floats, edit_->phrases},
        edit_->text);
    edit_->finished = outcome == ScreenKeyboard::Outcome::Done;
    if (outcome != ScreenKeyboard::Outcome::Closed) return;
    focus_ = edit_->focus_beneath;
    edit_.reset();
    widgets_.clear();
    cues.push_back({"back"});
}

} // namespace throng::client
