#pragma once

#include "client/render/looks.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/fonts.hpp"
#include "client/ui/imgui_input.hpp"
#include "client/ui/rect.hpp"
#include "client/ui/theme.hpp"
#include "shared/base/joining.hpp"
#include <optional>

#include <SDL_events.h>

#include <deque>
#include <functional>
#include <limits>

namespace throng::client {

enum class Align : std::uint8_t { Left, Centre, Right };

/// Drawing in interface units, through Dear ImGui. A page of 1600 by 900 units always fits the window.
class Canvas {
public:
    Canvas(SDL_Window* window, Renderer& renderer, const Looks& all_looks);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    void handle(const SDL_Event& event) { input_->handle(event); }
    void begin(Vec2 window_px, float scale, double now);
    void end();
    void render();
    /// For a context that was lost and restored.
    void reload();

    const Looks& looks;
    const Palette* palette = &standard_palette;
    const Swatch& swatch(Hue hue) const { return (*palette)[hue]; }

    Rect screen() const { return {0, 0, size_.x, size_.y}; }
    Rect page() const { return Rect::around(screen().centre(), 1560, is_handheld_ ? 960 : 870); }
    /// The window has a Steam Deck's shape, so the page fills it and small text is raised.
    bool is_handheld() const { return is_handheld_; }
    float unit_px() const { return unit_px_; }
    float units_per_point() const { return input_->pixels_per_point() / unit_px_; }
    double now() const { return now_; }
    /// With the letters of this text in it.
    ImFont& face_for(std::string_view text, Font font) const;

    void fill(Rect rect, Colour colour, float rounding = corner::small);
    void stroke(Rect rect, Colour colour, float width, float rounding = corner::small);
    void fade_across(Rect rect, Colour left, Colour right);
    void fade_down(Rect rect, Colour top, Colour bottom);
    void polyline(std::span<const Vec2> points, Colour colour, float width);
    void panel(Rect rect);

    /// These draw a panel and return its inside.
    Rect padded_panel(Rect rect, float padding = space::normal);
    Rect titled_panel(Rect rect, std::string_view title);

    /// Nothing is drawn outside the rectangle until `unclip`.
    void clip(Rect rect);
    void unclip();

    /// Boxes and text that `draw` draws let the world show through. Shapes stay as they are.
    void see_through(float opacity, const std::function<void()>& draw);

    void bar(Rect rect, float share, const Swatch& swatch);

    float width_of(std::string_view text, Font font) const;
    static float line_height(Font font);

    /// One line, centred in the rectangle's height. If too long it takes a smaller font, then narrower
    /// letters, and then an ellipsis.
    void text(Rect rect, std::string_view text, Font font, Colour colour = paper, Align align = Align::Left);
    // These cut the room that they take off `area`.
    void top_line(Rect& area, std::string_view text, Font font, Colour colour = paper,
                  Align align = Align::Left);
    void leading_text(Rect& area, std::string_view text, Font font, Colour colour = paper);
    void trailing_text(Rect& area, std::string_view text, Font font, Colour colour = paper);
    Shape& leading_icon(Rect& area, const Look& look, float radius, std::optional<Hue> hue = {});

    std::vector<std::string_view> wrap(std::string_view text, Font font, float width) const;

    /// Cuts the lines it uses off the top of `area`. If they do not fit it takes a smaller font, then lines
    /// that
    /// are `overfilled` and narrowed, and then leaves some out.
    void paragraph(Rect& area, std::string_view text, Font font, Colour colour = paper,
                   Align align = Align::Left, float overfilled = 1);
    static constexpr float most_overfilled = 1.45f;

    /// How many texts have lost words to an ellipsis or a lack of lines.
    int texts_cut_short = 0;
    /// How many letters of this frame have been drawn as a question mark.
    int letters_missing = 0;

    int font_bakes = 0;

    struct Named {
        std::string name;
        Rect rect;
        int layer = 0; ///< of a text: a later one may lie over it
    };
    /// The lines of this frame, if it `keeps_texts`.
    std::span<const Named> texts() const { return texts_; }
    bool keeps_texts = false;
    /// The least height of a small "x", in pixels, in the lines that have been kept.
    float smallest_letter_px = std::numeric_limits<float>::infinity();

    /// Shapes gather, and are drawn above everything before the next `flush`.
    Batch& shapes() { return batches_.back().batch; }
    void flush();
    Shape& icon(const Look& look, Vec2 centre, float radius);
    Shape& icon(const Look& look, Vec2 centre, float radius, Hue hue);
    Shape& sign(std::string_view name, Vec2 centre, float radius, Colour colour, Vec2 axis = {1, 0});

    /// Large capitals that spring in one by one over their first second, and then ripple by `ripple`. They
    /// shrink
    /// to fit in `widest`, or on the screen.
    void banner(std::string_view text, Vec2 centre, float height, const Swatch& swatch, float age,
                float ripple = 0, float widest = std::numeric_limits<float>::infinity());

private:
    struct Pending {
        Canvas* canvas;
        Batch batch;
    };
    void bake_fonts();

    Renderer& renderer_;
    mutable Fonts fonts_; ///< measuring a text adds its letters
    std::deque<Pending> batches_;
    std::vector<Named> texts_;
    std::optional<ImGuiInput> input_;
    Vec2 size_{1, 1};
    bool is_handheld_ = false, baked_for_handheld_ = false;
    float unit_px_ = 0;
    float baked_unit_px_ = 0;
    double resized_at_ = 0, baked_at_ = 0;
    double now_ = 0;
    int layer_ = 0;
};

} // namespace throng::client
