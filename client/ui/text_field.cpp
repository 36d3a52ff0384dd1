#include "client/ui/ui.hpp"

#include "shared/base/text.hpp"
#include "shared/platform/page.hpp"
#include "shared/platform/process.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <cctype>
#include <utility>

namespace throng::client {
namespace {

constexpr float field_label_width = 150;

char shifted(char key) {
    constexpr std::string_view plain = "1.-/:", marks = "!,_?'";
    const std::size_t mark = plain.find(key);
    return mark == std::string_view::npos ? static_cast<char>(std::toupper(key)) : marks[mark];
}

void drop_last_character(std::string& text) {
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; };
    while (!text.empty() && continues(text.back())) text.pop_back();
    if (!text.empty()) text.pop_back();
}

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
    if (editing && !edit_->on_pad)
        type_in_place(inner, secret);
    else
        canvas.text(inner, secret ? std::string(text.size(), '*') : text, Font::Body, bright);

    if (!editing) {
        if (touched.activated || (touched.focused && typed_at_once_ == id && !types_on_screen())) {
            typed_at_once_.clear();
            edit_ = Edit{std::string(id), text, std::string(label), max_characters, types_on_screen()};
            cues.push_back({"confirm"});
        }
        return false;
    }
    text = clean_text(edit_->text, max_characters);
    const bool entered = edit_->finished || (touched.activated && dragged_ != id);
    if (menu_.tab != 0) menu_.step_y = 1;
    if (entered || (!edit_->on_pad && (menu_.back || menu_.step_y != 0 || !touched.focused))) {
        edit_.reset();
        menu_ = {.step_y = menu_.step_y};
        focus_ = entered ? std::string(id) : focus_;
    }
    return entered;
}

std::optional<std::string> Ui::line(Rect rect, std::string_view label, std::size_t max_characters) {
    canvas.flush();
    canvas.fill(rect, ink, corner::small);
    canvas.stroke(rect, canvas.swatch(Hue::Yellow).base, edge::plain, corner::small);
    rect = rect.inset(space::normal, 0);
    canvas.text(rect.cut_left(canvas.width_of(label, Font::Body), space::snug), label, Font::Body, muted);
    edit_->shown = true;
    // The key that began the line must not end it too.
    if (edit_->frames++ == 0) return {};
    edit_->label = label;
    type_in_place(rect, false);
    if (!input.menu().confirm && !input.menu().back && !edit_->finished) return {};
    const std::string text = clean_text(std::exchange(edit_, std::nullopt)->text, max_characters);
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
    if (is_docked)
        canvas.text(rect, secret ? std::string(edit_->text.size(), '*') : edit_->text, Font::Body, bright);
}

/// Dear ImGui brings the caret, selection and clipboard.
void Ui::type_in_place(Rect rect, bool secret) {
    if (in_browser) return type_in_page(rect, secret);
    if (menu_.back) return; // Escape would undo the edit
    const float unit = canvas.unit_px();
    ImGui::PushFont(canvas.font(Font::Body));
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
}

void Ui::type_on_pad() {
    static constexpr std::string_view letters = "1234567890qwertyuiopasdfghjkl:zxcvbnm.-/";
    constexpr std::size_t keys_across = 10;
    live = true;
    widgets_.clear();
    if (edit_->frames++ == 0) {
        focus_ = "key 1";
        swallow_input();
    }
    canvas.flush();
    canvas.fill(canvas.screen(), veil_colour, corner::square);
    constexpr Vec2 keyboard_size{900, 530};
    Rect box = anchored(canvas.screen(), Anchor::Centre, keyboard_size);
    canvas.fill(box, tile_colour, corner::panel);
    box = canvas.padded_panel(box, space::loose);
    Rect line = box.cut_top(height::control, space::wide);
    canvas.text(line.cut_left(field_label_width), edit_->label, Font::Body, muted);
    canvas.fill(line, ink, corner::small);
    canvas.text(line.inset(space::normal, 0), edit_->text + "|", Font::Body, bright);

    for (std::size_t i = 0; i < letters.size(); ++i) {
        const std::string letter(1, edit_->capitals ? shifted(letters[i]) : letters[i]);
        if (button(std::string("key ") + letters[i], box.cell(i, keys_across, 62, space::snug), letter))
            edit_->text = clean_text(edit_->text + letter, edit_->max_characters);
    }
    const Rect actions = box.cut_bottom(height::large);
    if (button("key shift", actions.column(0, 4, space::snug), "Shift")) edit_->capitals = !edit_->capitals;
    if (button("key space", actions.column(1, 4, space::snug), "Space")) edit_->text += ' ';
    if (button("key delete", actions.column(2, 4, space::snug), "Delete")) drop_last_character(edit_->text);
    if (button("key done", actions.column(3, 4, space::snug), "Done", Style::Primary)) edit_->finished = true;
    if (menu_.back) {
        focus_ = edit_->id;
        edit_.reset();
        widgets_.clear();
    }
}

} // namespace throng::client
