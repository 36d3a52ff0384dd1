#include "client/render/shadows.hpp"

namespace throng::client {
namespace {

/// The view is divided into squares this many bodies wide, and one is full when they could cover it this
/// often.
constexpr float bodies_across = 1.5f, full_cover = 1.25f;
constexpr int most_squares_across = 128;

} // namespace

void find_shadow_casters(const std::vector<Shape>& crowd, const View& view, std::vector<Shape>& casters) {
    casters.clear();
    if (crowd.empty()) return;
    float widths = 0;
    for (const Shape& shape : crowd) widths += shape.half.x + shape.half.y;
    const float side = std::max(bodies_across * widths / static_cast<float>(crowd.size()),
                                2 * std::max(view.half.x, view.half.y) / most_squares_across);
    const int columns = 1 + static_cast<int>(2 * view.half.x / side),
              rows = 1 + static_cast<int>(2 * view.half.y / side);
    // Centred on the view, so that no square at its edge is mostly outside it.
    const Vec2 corner = view.centre - Vec2(columns, rows) * (side / 2);
    const auto square_of = [&](const Shape& shape) {
        const Vec2 at = (shape.centre - corner) * (1 / side);
        return std::clamp(static_cast<int>(at.y), 0, rows - 1) * columns +
               std::clamp(static_cast<int>(at.x), 0, columns - 1);
    };

    std::vector<float> covered(static_cast<std::size_t>(columns * rows));
    for (const Shape& shape : crowd) covered[square_of(shape)] += 4 * shape.half.x * shape.half.y;

    std::vector<std::uint8_t> near_floor(covered.size());
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x) {
            if (covered[y * columns + x] >= full_cover * side * side) continue;
            for (int row = std::max(y - 1, 0); row < std::min(y + 2, rows); ++row)
                for (int column = std::max(x - 1, 0); column < std::min(x + 2, columns); ++column)
                    near_floor[row * columns + column] = 1;
        }
    for (const Shape& shape : crowd)
        if (near_floor[square_of(shape)]) casters.push_back(shape);
}

} // namespace throng::client
