#pragma once

#include "shared/base/fields.hpp"
#include "shared/math/vec.hpp"
#include <cassert>

#include <cstdint>
#include <utility>
#include <vector>

namespace throng {

/// Names a body for as long as it lives, and no other body after it.
struct Handle {
    static constexpr std::uint32_t none = 0xffffffff;
    std::uint32_t slot = none;
    std::uint32_t generation = 0;
    THRONG_FIELDS(slot, generation)
    bool operator==(const Handle&) const = default;
};

/// Maps handles to rows of arrays that are free to be reordered.
struct SlotTable {
    /// Freed slots queue behind this many, so a snapshot still finds how a body died.
    static constexpr std::uint32_t resting_slots = 96;

    std::vector<std::uint32_t> rows;        ///< by slot; for a free slot, the next free one
    std::vector<std::uint32_t> generations; ///< odd while in use
    std::uint32_t oldest_free = Handle::none;
    std::uint32_t newest_free = Handle::none;
    std::uint32_t free_count = 0;
    THRONG_FIELDS(rows, generations, oldest_free, newest_free, free_count)

    std::size_t size() const { return rows.size(); }
    std::size_t in_use() const { return rows.size() - free_count; }
    bool in_use(std::uint32_t slot) const { return generations[slot] % 2 == 1; }
    bool holds(Handle handle) const {
        return handle.slot < size() && generations[handle.slot] == handle.generation;
    }
    Handle handle_of(std::uint32_t slot) const { return {slot, generations[slot]}; }

    Handle acquire(std::size_t row) {
        std::uint32_t slot = oldest_free;
        if (free_count > resting_slots) {
            oldest_free = rows[slot];
            --free_count;
        } else {
            slot = static_cast<std::uint32_t>(size());
            rows.push_back(0);
            generations.push_back(0);
        }
        rows[slot] = static_cast<std::uint32_t>(row);
        return {slot, ++generations[slot]};
    }

    void release(std::uint32_t slot) {
        assert(in_use(slot));
        ++generations[slot];
        (free_count++ == 0 ? oldest_free : rows[newest_free]) = slot;
        newest_free = slot;
    }
};

/// Moving things as parallel arrays. A removed row stays in place until `sweep`, so loops may remove and add.
template <class Detail>
struct Pool {
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
    std::vector<Detail> details;
    std::vector<std::uint32_t> slot_of; ///< by row; `Handle::none` once removed
    SlotTable slots;
    THRONG_FIELDS(positions, velocities, details, slot_of, slots)

    std::size_t rows() const { return slot_of.size(); }
    bool alive(std::size_t row) const { return slot_of[row] != Handle::none; }

    void add(Vec2 position, Vec2 velocity, const Detail& detail) {
        slot_of.push_back(slots.acquire(rows()).slot);
        positions.push_back(position);
        velocities.push_back(velocity);
        details.push_back(detail);
    }

    void remove(std::size_t row) {
        if (alive(row)) slots.release(slot_of[row]);
        slot_of[row] = Handle::none;
    }

    void clear() {
        for (std::size_t row = 0; row < rows(); ++row) remove(row);
    }

    void sweep() {
        for (std::size_t row = rows(); row-- > 0;) {
            if (alive(row)) continue;
            const auto fill_from_back = [row](auto& column) {
                column[row] = column.back();
                column.pop_back();
            };
            fill_from_back(positions);
            fill_from_back(velocities);
            fill_from_back(details);
            fill_from_back(slot_of);
            if (row < rows()) slots.rows[slot_of[row]] = static_cast<std::uint32_t>(row);
        }
    }
};

} // namespace throng
