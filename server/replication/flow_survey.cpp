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
    for (const Picture::Block& block : picture.layers[index_of(Layer::Enemies)]) {
        const FloatLanes across = block.x * (1 / Flow::spacing) - (static_cast<float>(flow.left) - 0.5f);
        const FloatLanes down = block.y * (1 / Flow::spacing) - (static_cast<float>(flow.top) - 0.5f);
        const IntLanes counts = (block.marks != 0) & ((block.qualities & Picture::tumbling) == 0) &
                                (across >= 0) & (down >= 0) & (across < static_cast<float>(flow.columns)) &
                                (down < static_cast<float>(flow.rows));
        const IntLanes nodes =
            __builtin_convertvector(counts ? down : FloatLanes{}, IntLanes) * flow.columns +
            __builtin_convertvector(counts ? across : FloatLanes{}, IntLanes);
        for (std::uint32_t lane = 0; lane < slots_per_block; ++lane) {
            const auto weight = static_cast<float>(-counts[lane]);
            sums[nodes[lane]].velocity += Vec2(block.vx[lane], block.vy[lane]) * weight;
            sums[nodes[lane]].bodies += weight;
        }
    }

    for (const Sum& sum : std::span(sums).first(static_cast<std::size_t>(flow.columns) * flow.rows)) {
        const Vec2 steps =
            clamped(sum.velocity / (std::max(sum.bodies, 1.f) * Flow::speed_step), Vec2(Flow::fastest));
        flow.velocities.push_back(Vec2(rounded(steps.x), rounded(steps.y)) * Flow::speed_step);
    }
    return flow;
}

} // namespace throng
