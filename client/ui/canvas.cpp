#include "client/ui/canvas.hpp"

#include "client/effects/easing.hpp"
#include "client/render/opengl.hpp"
#include "shared/base/letters.hpp"
#include "shared/platform/process.hpp"

#include <imgui.h>
#include <utility>

#include <backends/imgui_impl_opengl3.h>

namespace throng::client {
namespace {

constexpr std::array<float, count_of<Font>> font_units{18.5f, 22, 26, 34, 54};

/// Leaves a margin round the page that the largest interface size uses up.
constexpr float page_share = 0.87f;

constexpr Vec2 handheld_px{1280, 800};
/// There it makes the small letters 9 pixels high, which is the least that Valve allows.
constexpr float least_handheld_font_units = 25;

/// A line that can shrink no more is narrowed.
constexpr float narrowest_share = 1 / Canvas::most_overfilled;

/// Large letters are narrowed this far before they shrink, so that buttons side by side stay alike.
constexpr float unnoticed_share = 0.86f;

constexpr double settling_seconds = 0.3;
/// A screen of nothing but rare letters would otherwise be baked without end.
constexpr double least_seconds_between_bakes = 3;

float size_px_of(const ImFont& face) {
    return face.FontSize * face.Scale;
}

ImU32 packed(Colour colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

ImVec2 snapped(float x, float y, float unit_px) {
    return {std::round(x * unit_px), std::round(y * unit_px)};
}

/// How much of the text fits, in whole characters.
std::size_t bytes_within(const ImFont& face, std::string_view text, float width_px) {
    const char* end = nullptr;
    face.CalcTextSizeA(size_px_of(face), width_px, 0, text.data(), text.data() + text.size(), &end);
    return end - text.data();
}

ImDrawList& draw_list() {
    return *ImGui::GetWindowDrawList();
}

void draw_letters(const ImFont& face, ImVec2 at, ImU32 colour, const std::string& text, float width_share) {
    ImDrawList& list = draw_list();
    if (width_share == 1) return list.AddText(&face, size_px_of(face), at, colour, text.c_str());
    const int first = list.VtxBuffer.Size;
    // Letters beyond the window's edge would be left out, though narrowing brings them back in.
    face.RenderText(&list, size_px_of(face), at, colour, {-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX}, text.data(),
                    text.data() + text.size());
    for (int i = first; i < list.VtxBuffer.Size; ++i)
        list.VtxBuffer[i].pos.x = at.x + (list.VtxBuffer[i].pos.x - at.x) * width_share;
}

} // namespace

Canvas::Canvas(SDL_Window* window, Renderer& renderer, const Looks& all_looks)
    : looks(all_looks), renderer_(renderer) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    input_.emplace(window);
    ImGui_ImplOpenGL3_Init(shader_version);
    ImGui_ImplOpenGL3_NewFrame();
}

Canvas::~Canvas() {
    ImGui_ImplOpenGL3_Shutdown();
    input_.reset();
    ImGui::DestroyContext();
}

void Canvas::reload() {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    baked_unit_px_ = 0; // letters that were added were only in the texture
}

void Canvas::bake_fonts() {
    baked_at_ = now_;
    baked_unit_px_ = unit_px_;
    baked_for_handheld_ = is_handheld_;
    const float least_units = is_handheld_ ? least_handheld_font_units : 0;
    ++font_bakes;
    Fonts::Sizes sizes_px{};
    for (std::size_t i = 0; i < sizes_px.size(); ++i)
        sizes_px[i] = std::max(std::round(std::max(font_units[i], least_units) * unit_px_), 6.f);
    fonts_.bake(sizes_px);
}

ImFont& Canvas::face_for(std::string_view text, Font font) const {
    fonts_.provide(text, font);
    return fonts_.face(font);
}

void Canvas::begin(Vec2 window_px, float scale, double now) {
    is_handheld_ = !in_browser && window_px == handheld_px;
    const float unit_px = std::min(window_px.x / 1600, window_px.y / 900) *
                          (is_handheld_ ? std::min(scale, 1.f) : page_share * scale);
    if (std::exchange(unit_px_, unit_px) != unit_px) resized_at_ = now;
    now_ = now;
    // Baking takes many frames' time, so while the size is still changing the old glyphs are stretched.
    if (baked_unit_px_ == 0 || baked_for_handheld_ != is_handheld_ ||
        (baked_unit_px_ != unit_px && now - resized_at_ > settling_seconds) ||
        (fonts_.is_nearly_full() && now - baked_at_ > least_seconds_between_bakes))
        bake_fonts();
    for (std::size_t i = 0; i < count_of<Font>; ++i)
        fonts_.face(static_cast<Font>(i)).Scale = unit_px / baked_unit_px_;
    size_ = window_px / unit_px_;
    batches_.assign(1, {this});
    texts_.clear();
    letters_missing = 0;

    input_->begin_frame(window_px);
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({window_px.x, window_px.y});
    ImGui::Begin("game", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    draw_list().PushClipRectFullScreen();
}

void Canvas::end() {
    flush();
    draw_list().PopClipRect();
    ImGui::End();
    ImGui::Render();
    input_->end_frame();
}

void Canvas::render() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Canvas::flush() {
    ++layer_;
    if (shapes().forms.empty() && shapes().sprites.empty()) return;
    draw_list().AddCallback(
        [](const ImDrawList*, const ImDrawCmd* command) {
            const auto& [canvas, batch] = *static_cast<const Pending*>(command->UserCallbackData);
            const ImVec4 clip = command->ClipRect;
            glScissor(rounded(clip.x), rounded(canvas->size_.y * canvas->unit_px_ - clip.w),
                      rounded(clip.z - clip.x), rounded(clip.w - clip.y));
            canvas->renderer_.draw(batch, {canvas->size_ / 2.f, canvas->size_ / 2.f},
                                   static_cast<float>(std::fmod(canvas->now_, 2000.0)), true);
        },
        &batches_.back());
    draw_list().AddCallback(ImDrawCallback_ResetRenderState, nullptr); // NOLINT(performance-no-int-to-ptr)
    batches_.push_back({this});
}

void Canvas::see_through(float opacity, const std::function<void()>& draw) {
    const int first = draw_list().VtxBuffer.size();
    draw();
    for (ImDrawVert& vertex : std::span(draw_list().VtxBuffer.begin() + first, draw_list().VtxBuffer.end())) {
        const auto alpha = static_cast<ImU32>(static_cast<float>(vertex.col >> IM_COL32_A_SHIFT) * opacity);
        vertex.col = (vertex.col & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
    }
}

void Canvas::fill(Rect rect, Colour colour, float rounding) {
    draw_list().AddRectFilled(snapped(rect.x, rect.y, unit_px_),
                              snapped(rect.right(), rect.bottom(), unit_px_), packed(colour),
                              rounding * unit_px_);
}

void Canvas::stroke(Rect rect, Colour colour, float width, float rounding) {
    draw_list().AddRect(snapped(rect.x, rect.y, unit_px_), snapped(rect.right(), rect.bottom(), unit_px_),
                        packed(colour), rounding * unit_px_, 0, std::max(width * unit_px_, 1.f));
}

void Canvas::fade_across(Rect rect, Colour left, Colour right) {
    draw_list().AddRectFilledMultiColor(snapped(rect.x, rect.y, unit_px_),
                                        snapped(rect.right(), rect.bottom(), unit_px_), packed(left),
                                        packed(right), packed(right), packed(left));
}

void Canvas::fade_down(Rect rect, Colour top, Colour bottom) {
    draw_list().AddRectFilledMultiColor(snapped(rect.x, rect.y, unit_px_),
                                        snapped(rect.right(), rect.bottom(), unit_px_), packed(top),
                                        packed(top), packed(bottom), packed(bottom));
}

void Canvas::polyline(std::span<const Vec2> points, Colour colour, float width) {
    for (const Vec2 point : points) draw_list().PathLineTo({point.x * unit_px_, point.y * unit_px_});
    draw_list().PathStroke(packed(colour), 0, width * unit_px_);
}

void Canvas::panel(Rect rect) {
    fill(rect.moved(0, 6).cut_bottom(32), faded(rgb(0), 0.35f), 16);
    fill(rect, panel_colour, 16);
    stroke(rect, faded(bright, 0.07f), 1.5f, 16);
}

Rect Canvas::padded_panel(Rect rect, float padding) {
    panel(rect);
    return rect.inset(padding);
}

Rect Canvas::titled_panel(Rect rect, std::string_view title) {
    rect = padded_panel(rect);
    top_line(rect, title, Font::Body, muted);
    return rect;
}

void Canvas::clip(Rect rect) {
    flush();
    draw_list().PushClipRect(snapped(rect.x, rect.y, unit_px_),
                             snapped(rect.right(), rect.bottom(), unit_px_), true);
}

void Canvas::unclip() {
    flush();
    draw_list().PopClipRect();
}

void Canvas::top_line(Rect& area, std::string_view words, Font size, Colour colour, Align align) {
    text(area.cut_top(line_pitch[index_of(size)] - space::hair, space::hair), words, size, colour, align);
}

void Canvas::leading_text(Rect& area, std::string_view words, Font size, Colour colour) {
    text(area.cut_left(std::min(width_of(words, size), area.w), space::normal), words, size, colour);
}

void Canvas::trailing_text(Rect& area, std::string_view words, Font size, Colour colour) {
    text(area.cut_right(std::min(width_of(words, size), area.w), space::tight), words, size, colour,
         Align::Right);
}

Shape& Canvas::leading_icon(Rect& area, const Look& look, float radius, std::optional<Hue> hue) {
    return icon(look, area.cut_left(2 * radius + space::hair, radius / 2).centre(), radius,
                hue.value_or(look.hue));
}

void Canvas::bar(Rect rect, float share, const Swatch& swatch) {
    const float rounding = std::min(rect.h / 2, 6.f);
    rect.w *= saturated(share);
    if (rect.w < 1) return;
    fill(rect, swatch.base, rounding);
    fill({rect.x, rect.y, rect.w, rect.h * 0.45f}, faded(swatch.near, 0.55f), rounding);
}

float Canvas::width_of(std::string_view text, Font size) const {
    const ImFont& face = face_for(text, size);
    return face.CalcTextSizeA(size_px_of(face), FLT_MAX, 0, text.data(), text.data() + text.size()).x /
           unit_px_;
}

float Canvas::line_height(Font font) {
    return font_units[index_of(font)] * 1.08f;
}

void Canvas::text(Rect rect, std::string_view text, Font size, Colour colour, Align align) {
    if (text.empty()) return;
    while (size != Font::Tiny &&
           width_of(text, size) * (size > Font::Small ? unnoticed_share : 1) > rect.w + 0.5f)
        size = static_cast<Font>(index_of(size) - 1);
    const ImFont* face = &fonts_.face(size);
    letters_missing += fonts_.provide(text, size);
    std::string shown(text);
    const float room = rect.w / narrowest_share;
    if (width_of(text, size) > room + 0.5f) {
        ++texts_cut_short;
        shown = shown.substr(0, bytes_within(*face, text, (room - width_of("…", size)) * unit_px_)) + "…";
    }
    const float natural = width_of(shown, size);
    const float share = natural > rect.w + 0.5f ? std::max(rect.w / natural, narrowest_share) : 1;
    const float x = rect.x + (rect.w - natural * share) * static_cast<float>(index_of(align)) / 2;
    const ImVec2 at = snapped(x, rect.centre().y - size_px_of(*face) / unit_px_ * 0.53f, unit_px_);
    if (keeps_texts) {
        texts_.push_back({shown, {x, rect.y, natural * share, rect.h}, layer_});
        const ImFontGlyph& letter = *face->FindGlyph('x');
        smallest_letter_px = std::min(smallest_letter_px, (letter.Y1 - letter.Y0) * face->Scale);
    }
    if (colour.r + colour.g + colour.b > 300)
        draw_letters(*face, {at.x, at.y + std::ceil(size_px_of(*face) / 22)}, IM_COL32(0, 0, 0, colour.a / 2),
                     shown, share);
    draw_letters(*face, at, packed(colour), shown, share);
}

std::vector<std::string_view> Canvas::wrap(std::string_view text, Font size, float width) const {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::string_view remaining = text.substr(0, text.find('\n'));
        // No line is this long, and measuring all of a huge text for each line would take minutes.
        constexpr std::size_t longest_line_bytes = 600;
        const std::string_view start = remaining.substr(0, remaining.size() > longest_line_bytes
                                                               ? letter_before(remaining, longest_line_bytes)
                                                               : remaining.size());
        std::size_t end = bytes_within(face_for(start, size), start, width * unit_px_ + 0.01f);
        if (end < remaining.size()) {
            std::size_t gap = end;
            while (gap > 0 && !may_break_before(remaining, gap)) gap = letter_before(remaining, gap);
            // One word may fill the line, as a long path does.
            end = gap > 0 ? gap : std::max(end, letter_after(remaining, 0));
        }
        lines.push_back(remaining.substr(0, end));
        text.remove_prefix(end + (end < text.size() && (text[end] == ' ' || text[end] == '\n')));
    }
    return lines;
}

void Canvas::paragraph(Rect& area, std::string_view words, Font size, Colour colour, Align align,
                       float overfilled) {
    const auto fits = [&] {
        return line_height(size) * static_cast<float>(wrap(words, size, area.w * overfilled).size()) <=
               area.h + 1;
    };
    while (size != Font::Tiny && !fits()) size = static_cast<Font>(index_of(size) - 1);
    if (!fits()) overfilled = most_overfilled;
    const float height = line_height(size);
    for (const std::string_view line : wrap(words, size, area.w * overfilled)) {
        if (area.h < height - 1) {
            ++texts_cut_short;
            return;
        }
        // The last line that fits takes all the rest, and so ends in an ellipsis.
        const bool last = area.h < 2 * height - 1;
        const std::string_view remaining = words.substr(line.data() - words.data());
        text(area.cut_top(height), last ? remaining.substr(0, remaining.find('\n')) : line, size, colour,
             align);
    }
}

Shape& Canvas::icon(const Look& look, Vec2 centre, float radius) {
    return icon(look, centre, radius, look.hue);
}

Shape& Canvas::icon(const Look& look, Vec2 centre, float radius, Hue hue) {
    return shapes()
        .sprite(look.cell, centre, radius, swatch(hue).base)
        .filled(look.fill, swatch(hue))
        .rimmed(ink, 0.7f);
}

Shape& Canvas::sign(std::string_view name, Vec2 centre, float radius, Colour colour, Vec2 axis) {
    return shapes().sprite(looks.sign(name).cell, centre, radius, colour, axis);
}

void Canvas::banner(std::string_view words, Vec2 centre, float height, const Swatch& swatch, float age,
                    float ripple, float widest) {
    const float width = looks.atlas().width_of(words);
    height = std::min(height, std::min(widest, page().w) / width);
    if (keeps_texts)
        texts_.push_back({std::string(words), Rect::around(centre, width * height, height), layer_});
    float place = 0;
    for (Shape& letter : looks.atlas().write(shapes(), words, centre, height, swatch.base)) {
        const float arrival = age - place * 0.035f;
        const auto phase = static_cast<float>(std::fmod(now_ * 3, 100 * tau)) - place * 0.7f;
        letter.filled({Fill::Linear, Fill::Mix}, swatch).rimmed(ink, 1.3f);
        letter.half *= arrival < 0 ? 0 : 1 - spring(arrival, 2.2f, 8);
        letter.centre.y += std::sin(phase) * height * 0.1f * ripple;
        letter.axis = unit_at(std::cos(phase) * 0.06f * ripple);
        ++place;
    }
}

} // namespace throng::client
