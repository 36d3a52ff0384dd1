#include "server/replication/flow_survey.hpp"

namespace throng {

Flow survey_flow(const Picture& picture, Vec2 centre, Vec2 half_size) {
    const Vec2 first = (centre - half_size) / Flow::spacing, last = (centre + half_size) / Flow::spacing;
    Flow flow{.left = rounded(first.x), .top = rounded(first.y)};
    flow.columns = std::clamp(rounded(last.x) - flow.left + 1, 2, Flow::most_columns);
    flow.rows = std::clamp(rounded(last.y) - flow.top + 1, 2, Flow::most_rows);

    struct Sum {
        Vec2 velocity{};
        float bodies = 0;
    };
    std::array<Sum, std::size_t{Flow::most_columns} * Flow::most_rows> sums{};
    const Vec2 corner = Vec2(flow.left, flow.top) - 0.5f, size(flow.columns, flow.rows);
    for (const BodyBlock& block : picture.layers[index_of(Layer::Enemies)])
        for (std::uint32_t lane = 0; lane < slots_per_block; ++lane) {
            const Vec2 place = Vec2(block.x[lane], block.y[lane]) * (1 / Flow::spacing) - corner;
            // A branch here would often be mispredicted.
            const int counts = int{block.marks[lane] != 0} &
                               int{(block.qualities[lane] & BodyBlock::tumbling) == 0} & int{place.x >= 0} &
                               int{place.y >= 0} & int{place.x < size.x} & int{place.y < size.y};
            const Vec2 counted = place * static_cast<float>(counts);
            Sum& sum = sums[static_cast<int>(counted.y) * flow.columns + static_cast<int>(counted.x)];
            sum.velocity += Vec2(block.vx[lane], block.vy[lane]) * static_cast<float>(counts);
            sum.bodies += static_cast<float>(counts);
        }

    for (const Sum& sum : std::span(sums).first(static_cast<std::size_t>(flow.columns) * flow.rows)) {
        const Vec2 steps =
            clamped(sum.velocity / (std::max(sum.bodies, 1.f) * Flow::speed_step), Vec2(Flow::fastest));
        flow.velocities.push_back(rounded(steps) * Flow::speed_step);
    }
    return flow;
}

} // namespace throng
