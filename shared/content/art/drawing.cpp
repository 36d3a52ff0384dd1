#include "shared/content/art/drawing.hpp"

#include "shared/base/text.hpp"
#include "shared/math/trig.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <stdexcept>

namespace throng {
namespace {

using Figure = Stroke::Figure;
using Paint = Stroke::Paint;
using PartTexts = std::function<std::string_view(std::string_view)>;

constexpr float degree = pi / 180;
constexpr std::size_t largest_drawing = 1000, max_quoted_step = 60;
constexpr int deepest_use = 8, most_repeats = 64;
constexpr float largest_number = 1000, least_scale = 0.01f;

Silhouette parse_steps(std::string_view text, const PartTexts& part, int depth);

std::optional<Stroke> make_figure(const std::string& name, std::vector<float> n) {
    const std::size_t count = n.size();
    n.resize(std::max<std::size_t>(count, 6));
    Stroke stroke{.sizes = {n[2], n[3], n[4]}, .origin = {n[0], n[1]}};
    if (name == "circle" && count == 3) return stroke;
    if (name == "ring" && count == 4) {
        stroke.figure = Figure::Ring;
    } else if (name == "arc" && count == 6) {
        stroke.figure = Figure::Arc;
        stroke.axis = unit_at((n[4] + n[5]) * 0.5f * degree);
        const Vec2 end = unit_at((n[5] - n[4]) * 0.5f * degree);
        stroke.sizes = {n[2], n[3], end.x, end.y};
    } else if (name == "box" && (count == 5 || count == 6)) {
        stroke.figure = Figure::Box;
        stroke.axis = unit_at(n[5] * degree);
    } else if (name == "cone" && count == 6) {
        stroke = {.figure = Figure::Cone, .points = {{n[0], n[1]}, {n[3], n[4]}}, .sizes = {n[2], n[5]}};
    } else if (name == "star" && count == 5 && n[2] >= 2 && n[2] <= most_repeats) {
        stroke.figure = Figure::Polygon;
        stroke.sizes = {0.6f};
        for (int i = 0; i < 2 * rounded(n[2]); ++i)
            stroke.points.push_back(unit_at(pi * i / n[2] - pi / 2) * (n[3 + i % 2] - 0.6f));
    } else if ((name == "line" || name == "poly") && count >= 5 && count % 2 == 1) {
        stroke = {.figure = name == "line" ? Figure::Line : Figure::Polygon, .sizes = {n[0]}};
        for (std::size_t i = 1; i < count; i += 2) stroke.points.emplace_back(n[i], n[i + 1]);
    } else {
        return std::nullopt;
    }
    return stroke;
}

Stroke moved(Stroke stroke, Vec2 origin, float scale, float radians) {
    const Vec2 axis = unit_at(radians);
    stroke.origin = origin + turned(stroke.origin, axis) * scale;
    stroke.axis = turned(stroke.axis, axis);
    stroke.scale *= scale;
    return stroke;
}

Stroke reflected(Stroke stroke) {
    stroke.origin.x = -stroke.origin.x;
    stroke.axis.y = -stroke.axis.y;
    stroke.mirrored = !stroke.mirrored;
    return stroke;
}

std::string form_of(std::string_view word) {
    static constexpr std::array<std::string_view, 9> forms{"circle x y r",
                                                           "ring x y r w",
                                                           "arc x y r w from to",
                                                           "box x y half_width half_height corner [angle]",
                                                           "line w x y x y ...",
                                                           "poly w x y x y ...",
                                                           "cone x y r x y r",
                                                           "star x y points outer inner",
                                                           "use NAME x y scale [angle]"};
    for (const std::string_view form : forms)
        if (form.substr(0, form.find(' ')) == word)
            return fmt::format("Write '{}', with spaces between the numbers and ';' before the next step.",
                               form);
    return "A step is a circle, ring, arc, box, line, poly, cone, star or use.";
}

void add_step(Silhouette& drawing, const std::string& step, const PartTexts& part, int depth) {
    static constexpr std::array<std::string_view, 5> paints{"body", "shade", "light", "ink", "cut"};
    std::istringstream words(step);
    std::string word;
    std::optional<Paint> paint;
    bool both = false;
    int around = 1;
    while (words >> word) {
        if (const auto found = std::ranges::find(paints, word); found != paints.end())
            paint = static_cast<Paint>(found - paints.begin());
        else if (word == "both")
            both = true;
        else if (word == "around")
            words >> around;
        else
            break;
    }
    if (word.empty()) return;
    std::string used;
    if (word == "use") words >> used;
    std::vector<float> numbers;
    for (float number = 0; words >> number;) numbers.push_back(number);

    Silhouette added;
    if (word == "use" && (numbers.size() == 3 || numbers.size() == 4) && numbers[2] >= least_scale) {
        numbers.resize(4);
        for (const Stroke& stroke : parse_steps(part(used), part, depth + 1))
            added.push_back(moved(stroke, {numbers[0], numbers[1]}, numbers[2], numbers[3] * degree));
    } else if (const std::optional<Stroke> figure = make_figure(word, numbers)) {
        added.push_back(*figure);
    }
    if (added.empty() || !words.eof() || around < 1 || around > most_repeats ||
        std::ranges::any_of(numbers, [](float number) { return std::abs(number) > largest_number; }))
        throw std::runtime_error(
            fmt::format("Cannot draw '{}'. {}", clean_text(step, max_quoted_step), form_of(word)));
    if (size_of(drawing) + size_of(added) * around * (both ? 2 : 1) > largest_drawing)
        throw std::runtime_error(
            fmt::format("A drawing has at most {} figures and corners.", largest_drawing));
    for (Stroke& stroke : added) {
        if (paint && stroke.paint == Paint::Body) stroke.paint = *paint;
        for (int turn = 0; turn < around; ++turn) {
            drawing.push_back(moved(stroke, {}, 1, tau * turn / around));
            if (both) drawing.push_back(reflected(drawing.back()));
        }
    }
}

Silhouette parse_steps(std::string_view text, const PartTexts& part, int depth) {
    if (depth > deepest_use)
        throw std::runtime_error(
            fmt::format("Drawings can use each other at most {} deep, and never in a circle.", deepest_use));
    Silhouette drawing;
    std::istringstream steps(folded_text(on_one_line(text), text.size()));
    for (std::string step; std::getline(steps, step, ';');) add_step(drawing, step, part, depth);
    return drawing;
}

} // namespace

std::size_t size_of(const Silhouette& drawing) {
    std::size_t size = drawing.size();
    for (const Stroke& stroke : drawing) size += stroke.points.size();
    return size;
}

Silhouette parse_silhouette(std::string_view text, const PartTexts& part) {
    return parse_steps(text, part, 0);
}

} // namespace throng
