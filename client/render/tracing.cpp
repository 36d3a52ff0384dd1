#include "client/render/tracing.hpp"

#include "client/render/atlas.hpp"
#include "shared/base/errors.hpp"

#include <stb_image.h>

#include <memory>

namespace throng::client {
namespace {

constexpr int samples_across = 3 * Atlas::cell_px;
constexpr float samples_per_unit = samples_across / Atlas::cell_units, picture_units = 20;
/// The atlas stores no longer distance.
constexpr int furthest_sample = 38;

using Paints = std::vector<Stroke::Paint>;

Stroke::Paint paint_of(const stbi_uc* rgba) {
    using enum Stroke::Paint;
    const auto [least, most] = std::minmax({rgba[0], rgba[1], rgba[2]});
    return rgba[3] < 128 ? Cut : most < 56 ? Ink : most < 150 ? Shade : least > 215 ? Light : Body;
}

Paints trace(std::string_view png) {
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), static_cast<int>(png.size()),
                              &width, &height, nullptr, 4),
        &stbi_image_free);
    if (!pixels) throw Failure(tr_later("It is a damaged PNG file."));
    const float pixels_per_sample =
        static_cast<float>(std::max(width, height)) / (picture_units * samples_per_unit);
    Paints paints;
    for (int y = 0; y < samples_across; ++y)
        for (int x = 0; x < samples_across; ++x) {
            const Vec2 at =
                (Vec2(x, y) + 0.5f - samples_across / 2.f) * pixels_per_sample + Vec2(width, height) / 2.f;
            const bool is_within = at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(width) &&
                                   at.y < static_cast<float>(height);
            paints.push_back(is_within
                                 ? paint_of(pixels.get() + 4 * (static_cast<std::ptrdiff_t>(at.y) * width +
                                                                static_cast<int>(at.x)))
                                 : Stroke::Paint::Cut);
        }
    return paints;
}

template <class Test>
std::vector<std::uint8_t> gaps_to(const Paints& paints, Test is_meant) {
    std::vector<std::uint8_t> gaps(paints.size());
    std::ranges::transform(paints, gaps.begin(),
                           [&](Stroke::Paint paint) { return is_meant(paint) ? 0 : furthest_sample; });
    for (std::size_t i = samples_across; i < gaps.size(); ++i)
        gaps[i] = std::min<std::uint8_t>(gaps[i], gaps[i - samples_across] + 1);
    for (std::size_t i = gaps.size() - samples_across; i-- > 0;)
        gaps[i] = std::min<std::uint8_t>(gaps[i], gaps[i + samples_across] + 1);
    return gaps;
}

/// To the edge of the nearest such sample.
float units_to(const std::vector<std::uint8_t>& gaps, int x, int y) {
    int least = furthest_sample * furthest_sample;
    for (int column = std::max(x - furthest_sample, 0);
         column < std::min(x + furthest_sample, samples_across); ++column) {
        const int gap = gaps[y * samples_across + column];
        least = std::min(least, gap * gap + (column - x) * (column - x));
    }
    return std::max(std::sqrt(static_cast<float>(least)) - 0.5f, 0.f) / samples_per_unit;
}

} // namespace

Tracing::Tracing(std::string_view png) {
    using enum Stroke::Paint;
    const Paints paints = trace(png);
    to_inside_[0] = gaps_to(paints, [](Stroke::Paint paint) { return paint != Cut; });
    to_outside_[0] = gaps_to(paints, [](Stroke::Paint paint) { return paint == Cut; });
    // What is clear counts for neither side, so that a paint reaches the very edge of the body.
    for (const Stroke::Paint own : {Shade, Light, Ink}) {
        to_inside_[index_of(own)] = gaps_to(paints, [own](Stroke::Paint paint) { return paint == own; });
        to_outside_[index_of(own)] =
            gaps_to(paints, [own](Stroke::Paint paint) { return paint != own && paint != Cut; });
    }
}

std::array<float, 4> Tracing::distances_at(Vec2 point) const {
    const auto sample = [](float units) {
        return std::clamp(static_cast<int>(units * samples_per_unit + samples_across / 2.f), 0,
                          samples_across - 1);
    };
    std::array<float, 4> distances{};
    for (std::size_t i = 0; i < distances.size(); ++i)
        distances[i] = units_to(to_inside_[i], sample(point.x), sample(point.y)) -
                       units_to(to_outside_[i], sample(point.x), sample(point.y));
    return distances;
}

} // namespace throng::client
