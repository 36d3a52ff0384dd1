#include "shared/sim/state/crowd/crowd.hpp"

#include "shared/base/prefetch.hpp"

#include <algorithm>
#include <array>

namespace throng {
namespace {

constexpr std::array float_columns{&Crowd::x,     &Crowd::y,        &Crowd::vx,
                                   &Crowd::vy,    &Crowd::radius,   &Crowd::girth,
                                   &Crowd::speed, &Crowd::standoff, &Crowd::grip};

constexpr float large_radius = 17;
constexpr float narrowest_cell = 8;
constexpr int cells_per_body = 2;
constexpr Row thin_strip = 40;
constexpr float rounding_px = 0.25f;

/// Grows with room to spare, so that a horde whose size wavers soon stops allocating.
template <class Element>
void fit(std::vector<Element>& buffer, std::size_t size) {
    if (buffer.capacity() < size) buffer.reserve(size + size / 2);
    buffer.resize(size);
}

template <class Element>
void reorder(std::vector<Element>& column, std::vector<Element>& spare, std::span<const Row> order) {
    fit(spare, order.size() + crowd_lanes);
    Element* __restrict to = spare.data();
    const Element* __restrict from = column.data();
#pragma GCC unroll 8
    for (const Row row : order) *to++ = from[row];
    std::fill_n(to, crowd_lanes, Element{});
    column.swap(spare);
}

} // namespace

Crowd::Crowd() : slot_of(crowd_lanes) {
    for (const auto column : float_columns) (this->*column).resize(crowd_lanes);
}

Handle Crowd::add(const CrowdBody& body) {
    const Row row = rows();
    for (const auto column : float_columns) (this->*column).push_back(0);
    slot_of.push_back(0);
    x[row] = body.position.x;
    y[row] = body.position.y;
    radius[row] = body.radius;
    girth[row] = body.flying ? -crowd_reach : std::min(body.radius, max_girth);
    speed[row] = body.speed;
    standoff[row] = body.standoff;
    grip[row] = steering_grip;
    chaff += is_chaff(row) ? 1 : 0;
    const Handle handle = slots.acquire(row);
    slot_of[row] = handle.slot;
    return handle;
}

void Crowd::remove(Row row) {
    chaff -= is_chaff(row) ? 1 : 0;
    slots.release(slot_of[row]);
    slot_of[row] = Handle::none;
}

const CrowdKernels& best_kernels() {
#ifdef THRONG_HAS_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) return avx2_kernels;
#endif
    return portable_kernels;
}

CrowdArrays CrowdGrid::arrays_of(Crowd& crowd) {
    return {crowd.rows(),
            crowd.x.data(),
            crowd.y.data(),
            crowd.vx.data(),
            crowd.vy.data(),
            crowd.radius.data(),
            crowd.girth.data(),
            crowd.speed.data(),
            crowd.standoff.data(),
            crowd.grip.data(),
            crowd.slot_of.data(),
            push_x_.data(),
            push_y_.data(),
            pressure_.data(),
            nullptr,
            nullptr};
}

/// The grid covers the horde and an empty border, with few enough cells that a small horde stays cheap.
void CrowdGrid::lay_out(const CrowdBounds& bounds, int bodies) {
    constexpr float border = 2 * crowd_reach;
    const float width = bounds.right - bounds.left + 2 * border;
    layout_.left = bounds.left - border;
    layout_.top = bounds.top - border;
    layout_.strip_height = bounds.widest_chaff > 0 || bounds.smallest_radius <= small_girth
                               ? 2 * std::max(small_girth, bounds.widest_chaff)
                               : crowd_reach;
    layout_.strips = static_cast<int>((bounds.bottom - bounds.top + 2 * border) / layout_.strip_height) + 1;
    const int affordable_columns = std::max(1, (cells_per_body * bodies + 1024) / layout_.strips);
    layout_.cells_per_pixel = std::min(1 / narrowest_cell, static_cast<float>(affordable_columns) / width);
    layout_.columns = static_cast<int>(width * layout_.cells_per_pixel) + 1;
    largest_radius_ = bounds.largest_radius;
}

void CrowdGrid::sort(Crowd& crowd) {
    const Row rows = crowd.rows();
    fit(cells_, rows + crowd_lanes);
    kernels->find_cells(arrays_of(crowd), layout_, cells_.data());

    // Counts go two places up, so that filling the cells leaves each one's start at its own index.
    fit(starts_, static_cast<std::size_t>(layout_.columns) * layout_.strips + 2);
    std::ranges::fill(starts_, 0);
    for (Row row = 0; row < rows; ++row) starts_[cells_[row] + 2] += crowd.alive(row) ? 1 : 0;
    std::uint32_t total = 0;
#pragma GCC unroll 8
    for (std::uint32_t& start : starts_) start = total += start;
    fit(order_, total);
    for (Row row = 0; row < rows; ++row)
        if (crowd.alive(row)) order_[starts_[cells_[row] + 1]++] = row;
    layout_.starts = starts_.data();

    for (const auto column : float_columns) reorder(crowd.*column, spare_column_, order_);
    reorder(crowd.slot_of, spare_slots_, order_);
    for (Row row = 0; row < total; ++row) crowd.slots.rows[crowd.slot_of[row]] = row;
}

/// Bodies too large for the kernel's reach clear their own space.
void CrowdGrid::shoulder_aside(const Crowd& crowd) {
    if (largest_radius_ <= large_radius) return;
    const std::span<const float> radii = std::span(crowd.radius).first(crowd.rows());
    for (Row large = 0; large < radii.size(); ++large) {
        if (radii[large] <= large_radius || crowd.flies(large)) continue;
        constexpr std::size_t most_shouldered = 256;
        const std::span<const Row> near =
            touching(crowd, crowd.position(large), crowd.radius[large], nearby_);
        for (const Row row : near.first(std::min(near.size(), most_shouldered))) {
            if (row == large || crowd.girth[row] < 0 || crowd.radius[row] > crowd.radius[large]) continue;
            const Vec2 away = crowd.position(row) - crowd.position(large);
            const Vec2 push = direction_of(away) * (crowd.radius[large] + crowd.radius[row] - length(away));
            push_x_[row] += push.x;
            push_y_[row] += push.y;
        }
    }
}

void CrowdGrid::warm(const Crowd& crowd) const {
    for (const auto column : {&Crowd::x, &Crowd::y, &Crowd::vx, &Crowd::vy, &Crowd::radius})
        prefetch((crowd.*column).data(), crowd.rows());
    for (const auto* column : {&starts_, &crowd.slot_of, &crowd.slots.rows, &crowd.slots.generations})
        prefetch(column->data(), column->size());
}

void CrowdGrid::move(Crowd& crowd) {
    moved_since_sort_ += kernels->move(arrays_of(crowd)) + rounding_px;
    rows_moved_ = crowd.rows();
}

void CrowdGrid::steer(Crowd& crowd, std::span<const Lure> lures, Tick time, const Guide& guide) {
    lay_out(crowd.rows() > 0 ? kernels->measure(arrays_of(crowd)) : CrowdBounds{}, crowd.count());
    sort(crowd);
    moved_since_sort_ = 0;
    rows_moved_ = crowd.rows();
    for (Crowd::Column* column : {&push_x_, &push_y_, &pressure_}) fit(*column, crowd.x.size());
    CrowdArrays arrays = arrays_of(crowd);
    if (guide) {
        for (Crowd::Column* column : {&way_x_, &way_y_}) fit(*column, crowd.x.size());
        guide(way_x_.data(), way_y_.data());
        arrays.way_x = way_x_.data();
        arrays.way_y = way_y_.data();
    }
    kernels->separate(arrays, layout_);
    shoulder_aside(crowd);
    kernels->steer(arrays, lures.data(), static_cast<int>(lures.size()), time);
}

std::span<const Row> CrowdGrid::touching(const Crowd& crowd, Vec2 centre, float radius,
                                         std::vector<Row>& buffer) const {
    if (buffer.size() < rows_moved_) fit(buffer, rows_moved_);
    Row* end = buffer.data();
    const auto search = [&](Row first, Row last) {
        if (first < last)
            end = kernels->touching(crowd.x.data(), crowd.y.data(), crowd.radius.data(), first, last,
                                    centre.x, centre.y, radius, end);
    };
    if (!order_.empty()) {
        const auto index = [](float position, int count) {
            return static_cast<int>(std::clamp(position, 0.f, static_cast<float>(count - 1)));
        };
        const float reach = radius + largest_radius_ + moved_since_sort_;
        const Vec2 local = centre - Vec2(layout_.left, layout_.top);
        const float strips_per_pixel = 1 / layout_.strip_height;
        const int first_column = index((local.x - reach) * layout_.cells_per_pixel, layout_.columns);
        const int last_column = index((local.x + reach) * layout_.cells_per_pixel, layout_.columns);
        const int last_strip = index((local.y + reach) * strips_per_pixel, layout_.strips);
        const int first_strip = index((local.y - reach) * strips_per_pixel, layout_.strips);
        const auto start = [&](int strip, int column) { return starts_[strip * layout_.columns + column]; };
        const Row first = start(first_strip, first_column), last = start(last_strip, last_column + 1);
        // In a thin crowd, one sweep from the first cell to the last is quicker than picking out each
        // strip's.
        if (last - first <= thin_strip * static_cast<Row>(last_strip - first_strip + 1))
            search(first, last);
        else
            for (int strip = first_strip; strip <= last_strip; ++strip)
                search(start(strip, first_column), start(strip, last_column + 1));
    }
    search(static_cast<Row>(order_.size()), rows_moved_);
    return {buffer.data(), end};
}

} // namespace throng
