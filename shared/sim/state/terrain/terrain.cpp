#include "shared/sim/state/terrain/terrain.hpp"

#include <numeric>
#include <utility>

namespace throng {
namespace {

constexpr float spot_pitch = 32, bucket_pitch = 256, path_pitch = 64;
/// From the middle of a square to its corner, in sides.
constexpr float half_diagonal = 0.7072f;
/// The thinnest wall is twice this across, so none fits between the middles of two open cells.
constexpr float least_open_clearance = 20;
constexpr float least_wide_clearance = 64;
static_assert(Terrain::sure_clearance > least_open_clearance + half_diagonal * path_pitch);

} // namespace

Terrain::Terrain(Vec2 half_size, std::vector<Obstacle> obstacles, std::span<const Obstacle> patches,
                 std::span<const Floor> floors)
    : obstacles_(std::move(obstacles)), fine_(half_size, spot_pitch), buckets_(half_size, bucket_pitch),
      paths_(half_size + path_pitch, path_pitch),
      spots_(fine_.size(), {static_cast<std::uint8_t>(widest_body), 0}) {
    constexpr float slack = half_diagonal * spot_pitch;
    for (const Obstacle& obstacle : obstacles_)
        fine_.cover(obstacle.centre, obstacle.extent() + widest_body, [&](int cell, Vec2 centre) {
            const float clearance = std::clamp(obstacle.gap_to(centre) - slack, 0.f, widest_body);
            spots_[cell].clearance = std::min(spots_[cell].clearance, static_cast<std::uint8_t>(clearance));
        });
    floors_.insert(floors_.end(), floors.begin(), floors.end());
    for (const Obstacle& patch : patches) {
        const auto floor = std::ranges::find(floors_, patch.terrain, &Floor::def) - floors_.begin();
        fine_.cover(patch.centre, patch.extent(), [&](int cell, Vec2 centre) {
            if (patch.gap_to(centre) <= 0) spots_[cell].floor = static_cast<std::uint8_t>(floor);
        });
    }
    sort_into_buckets();
    find_passages(half_size);
}

void Terrain::sort_into_buckets() {
    const auto for_each_pair = [&](auto visit) {
        for (std::uint32_t index = 0; index < obstacles_.size(); ++index) {
            const Obstacle& obstacle = obstacles_[index];
            buckets_.cover(obstacle.centre, obstacle.extent() + widest_body, [&](int bucket, Vec2 centre) {
                if (obstacle.gap_to(centre) < widest_body + half_diagonal * bucket_pitch)
                    visit(bucket, index);
            });
        }
    };
    // Counts go two places up, so that filling the buckets leaves each one's start at its own index.
    bucket_starts_.resize(buckets_.size() + 2);
    for_each_pair([&](int bucket, std::uint32_t) { ++bucket_starts_[bucket + 2]; });
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    bucketed_.resize(bucket_starts_.back());
    for_each_pair([&](int bucket, std::uint32_t index) { bucketed_[bucket_starts_[bucket + 1]++] = index; });
}

/// The outermost cells stay closed, so that every open one has four neighbours.
void Terrain::find_passages(Vec2 half_size) {
    passages_.assign(paths_.size(), Closed);
    std::vector<bool> met(paths_.size());
    std::vector<int> frontier{paths_.cell_of({})};
    while (!frontier.empty()) {
        const int cell = frontier.back();
        frontier.pop_back();
        const Vec2 centre = paths_.centre_of(cell);
        if (met[cell] || !inside(centre, half_size)) continue;
        met[cell] = true;
        const float clearance =
            spot_at(centre).clearance >= least_wide_clearance ? widest_body : clearance_at(centre);
        if (clearance < least_open_clearance) continue;
        passages_[cell] = clearance < least_wide_clearance ? Narrow : Wide;
        for (const int step : {-1, 1, -paths_.columns, paths_.columns}) frontier.push_back(cell + step);
    }
}

float Terrain::clearance_at(Vec2 point) const {
    float least = widest_body;
    for_obstacles_near(point,
                       [&](const Obstacle& obstacle) { least = std::min(least, obstacle.gap_to(point)); });
    return least;
}

Vec2 Terrain::pushed_out(Vec2 point, float radius) const {
    constexpr int rounds = 3;
    constexpr float touching = 0.01f;
    bool was_in = spot_at(point).clearance < radius;
    for (int round = 0; round < rounds && std::exchange(was_in, false); ++round)
        for_obstacles_near(point, [&](const Obstacle& obstacle) {
            if (!inside(point - obstacle.centre, obstacle.extent() + radius)) return;
            const Vec2 offset = obstacle.offset_of(point);
            const float depth = obstacle.radius + radius - length(offset);
            if (depth <= touching) return;
            point += direction_of(offset, direction_of(perpendicular(obstacle.arm))) * depth;
            was_in = true;
        });
    return point;
}

float Terrain::free_run(Vec2 from, Vec2 direction, float radius, float most) const {
    constexpr float least_step = 14;
    for (float run = 0; run < most;) {
        const Vec2 point = from + direction * run;
        float room = static_cast<float>(spot_at(point).clearance) - radius;
        if (room < least_step) room = clearance_at(point) - radius;
        if (room < 0 && run > 0) return std::max(0.f, run + room);
        run += std::max(room, least_step);
    }
    return most;
}

int Terrain::open_cell_by(Vec2 point) const {
    if (const int cell = paths_.cell_of(point); passages_[cell] != Closed) return cell;
    const int cell = paths_.cell_of(pushed_out(point, sure_clearance));
    return passages_[cell] != Closed ? cell : -1;
}

int Terrain::nearest_open_cell(Vec2 point) const {
    int nearest = open_cell_by(point);
    const float whole = path_pitch * static_cast<float>(std::max(paths_.columns, paths_.rows));
    for (float reach = 2 * path_pitch; nearest < 0 && reach < 3 * whole; reach *= 3) {
        float least = 1e18f;
        paths_.cover(point, Vec2(reach), [&](int cell, Vec2 centre) {
            if (passages_[cell] == Closed || length_squared(centre - point) >= least) return;
            least = length_squared(centre - point);
            nearest = cell;
        });
    }
    return nearest < 0 ? paths_.cell_of({}) : nearest;
}

} // namespace throng
