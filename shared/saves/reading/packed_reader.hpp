#pragma once

#include "shared/saves/reading/json_reader.hpp"
#include "shared/saves/reading/packed_columns.hpp"
#include <cmath>
#include <optional>

namespace throng {

// Reads what `PackedWriter` wrote into values that have their defaults, by the rules that JSON is read by.

/// Removes the field from the object.
std::optional<Column> take_member(Column& object, std::string_view name);
void refuse_leftovers(const Column& object);
void require_kind(const Column& column, ColumnKind kind);

/// An object that is no list's element, as JSON, which is what migrations work on.
Json json_of(const Column& object);

template <class Value>
Value value_in(const Column& column, std::uint64_t number) {
    if constexpr (std::is_floating_point_v<Value>) {
        constexpr bool is_float = std::is_same_v<Value, float>;
        const auto value = std::bit_cast<Value>(
            static_cast<std::conditional_t<is_float, std::uint32_t, std::uint64_t>>(number));
        if (column.kind == (is_float ? ColumnKind::Float : ColumnKind::Double) && std::isfinite(value))
            return value;
    } else if constexpr (std::is_same_v<Value, bool>) {
        if (column.kind == ColumnKind::Bool && number <= 1) return number == 1;
    } else if constexpr (std::is_enum_v<Value>) {
        if (column.kind == ColumnKind::Unsigned && number < count_of<Value>)
            return static_cast<Value>(number);
    } else if (column.kind == ColumnKind::Signed) {
        if (std::in_range<Value>(signed_of(number))) return static_cast<Value>(signed_of(number));
    } else if (column.kind == ColumnKind::Unsigned && std::in_range<Value>(number)) {
        return static_cast<Value>(number);
    }
    refuse_value(column.name);
}

void read_texts(const Column& column, const Cells& cells);

template <class Value>
void read_column(Column& column, const Cells& cells) {
    // Any value will do to show where its members lie.
    [[maybe_unused]] auto& first = *reinterpret_cast<Value*>(cells.stretches.front().first + cells.offset);
    [[maybe_unused]] const auto read_member = [&]<class Member>(std::string_view name, Member& member) {
        if (std::optional<Column> part = take_member(column, name))
            read_column<Member>(*part, cells.of_part(first, member));
    };
    if constexpr (HasFields<Value>) {
        require_kind(column, ColumnKind::Object);
        for_each_field(first, first,
                       [&](std::string_view name, auto& member, const auto&) { read_member(name, member); });
        refuse_leftovers(column);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        require_kind(column, ColumnKind::Object);
        read_member("x", first.x);
        read_member("y", first.y);
        refuse_leftovers(column);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        read_texts(column, cells);
    } else if constexpr (FixedList<Value>) {
        require_kind(column, ColumnKind::Array);
        if (column.parts.size() > first.size()) refuse_value(column.name);
        for (std::size_t i = 0; i < column.parts.size(); ++i)
            read_column<typename Value::value_type>(column.parts[i], cells.of_part(first, first[i]));
    } else if constexpr (std::ranges::range<Value>) {
        using Element = typename Value::value_type;
        require_kind(column, ColumnKind::List);
        const std::vector<std::uint64_t> lengths = column.lengths();
        std::vector<Cells::Stretch> lists;
        cells.for_each<Value>([&, length = lengths.begin()](Value& list) mutable {
            list = Value(static_cast<std::size_t>(*length++));
            if (!list.empty()) lists.push_back(stretch_of(list.data(), list.size()));
        });
        if (!lists.empty())
            read_column<Element>(column.parts.front(), {lists, column.total, sizeof(Element)});
    } else {
        const std::vector<std::uint64_t> numbers = column.numbers();
        cells.for_each<Value>([&, number = numbers.begin()](Value& value) mutable {
            value = value_in<Value>(column, *number++);
        });
    }
}

/// These two are for an object that is no list's element. They empty it as they go.
template <class Value>
void read_packed(Column& object, Value& value) {
    const Cells::Stretch only = stretch_of(&value, 1);
    read_column<Value>(object, {{&only, 1}, 1});
}

template <class Value>
void read_field(Column& object, std::string_view name, Value& value) {
    if (std::optional<Column> member = take_member(object, name)) read_packed(*member, value);
}

} // namespace throng
