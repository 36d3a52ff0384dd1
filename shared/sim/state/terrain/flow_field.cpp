#include "shared/sim/state/terrain/flow_field.hpp"

#include <utility>

// Fast marching. Ways come out at any angle, where a search of the grid would give only eight.
namespace throng {
namespace {

/// Ways swing wide of walls, so that a stream rounds a corner many abreast.
constexpr float narrow_step = 1.7f;
constexpr std::size_t fronts_between_checks = 8;

} // namespace

void FlowField::offer(const Terrain& terrain, int cell) {
    Way& way = ways_[cell];
    if (way.goal != 0 || terrain.passage(cell) == Terrain::Closed) return;
    const int columns = terrain.paths().columns;
    const float across = std::min(steps_from(cell - 1), steps_from(cell + 1));
    const float down = std::min(steps_from(cell - columns), steps_from(cell + columns));
    const float step = terrain.passage(cell) == Terrain::Narrow ? narrow_step : 1, apart = across - down;
    const float steps = std::abs(apart) >= step
                            ? std::min(across, down) + step
                            : (across + down + std::sqrt(2 * step * step - apart * apart)) / 2;
    if (steps >= way.steps) return;
    if (way.steps == unreached) touched_.push_back(cell);
    way.steps = steps;
    fronts_[std::max(static_cast<std::size_t>(2 * steps), front_ + 1) % fronts_.size()].push_back(cell);
}

/// Its heading leads only to cells that were settled before it, so every way ends at a goal.
void FlowField::settle(const Terrain& terrain, std::span<const int> goals, int cell) {
    const int columns = terrain.paths().columns;
    const int across = steps_from(cell - 1) <= steps_from(cell + 1) ? -1 : 1;
    const int down = steps_from(cell - columns) <= steps_from(cell + columns) ? -1 : 1;
    const float beside = steps_from(cell + across), under = steps_from(cell + down * columns);
    Way& way = ways_[cell];
    const Vec2 fall =
        Vec2(std::max(way.steps - beside, 0.f), std::max(way.steps - under, 0.f)) * Vec2(across, down);
    const Vec2 heading = direction_of(fall) * 127.f;
    way.x = static_cast<std::int8_t>(heading.x);
    way.y = static_cast<std::int8_t>(heading.y);
    way.goal = ways_[beside <= under ? cell + across : cell + down * columns].goal;

    // It is straight if the whole rectangle between it and the goal is open.
    const int goal = goals[way.goal - 1], rows_off = goal / columns - cell / columns;
    const int columns_off = goal - cell - rows_off * columns;
    const auto leads_straight = [&](int off, int stride) {
        const Way& next = ways_[off < 0 ? cell - stride : cell + stride];
        return off == 0 || (next.is_straight && next.goal == way.goal);
    };
    way.is_straight = leads_straight(columns_off, 1) && leads_straight(rows_off, columns);
}

void FlowField::spread(const Terrain& terrain, std::span<const int> goals, float least_reach,
                       std::span<const Vec2> wanted, Vec2 half_size) {
    const Lattice& paths = terrain.paths();
    for (const int cell : touched_) ways_[cell] = {};
    touched_.clear();
    ways_.resize(paths.size());
    for (std::vector<int>& front : fronts_) front.clear();
    front_ = 0;
    const auto offer_neighbours = [&](int cell) {
        for (const int step : {-1, 1, -paths.columns, paths.columns}) offer(terrain, cell + step);
    };
    for (std::size_t index = 0; index < goals.size(); ++index) {
        const int cell = goals[index];
        if (cell < 0 || std::cmp_greater_equal(cell, ways_.size()) ||
            terrain.passage(cell) == Terrain::Closed)
            continue;
        ways_[cell] = {.goal = static_cast<std::uint8_t>(1 + index), .is_straight = true, .steps = 0};
        touched_.push_back(cell);
        offer_neighbours(cell);
    }

    const auto covers = [&](Vec2 point) {
        bool all = true;
        paths.cover(point, half_size, [&](int cell, Vec2) {
            all &= ways_[cell].goal != 0 || terrain.passage(cell) == Terrain::Closed;
        });
        return all;
    };
    const auto least_fronts = static_cast<std::size_t>(2 * least_reach / paths.pitch);
    for (std::size_t idle = 0; idle < fronts_.size(); ++front_) {
        if (front_ >= least_fronts && front_ % fronts_between_checks == 0 &&
            std::ranges::all_of(wanted, covers))
            return;
        std::vector<int>& front = fronts_[front_ % fronts_.size()];
        idle = front.empty() ? idle + 1 : 0;
        for (const int cell : front) {
            if (ways_[cell].goal != 0) continue;
            settle(terrain, goals, cell);
            offer_neighbours(cell);
        }
        front.clear();
    }
}

} // namespace throng
