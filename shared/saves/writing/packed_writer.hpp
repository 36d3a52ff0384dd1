#pragma once

#include "shared/saves/packed.hpp"
#include "shared/saves/writing/packed_numbers.hpp"

namespace throng {

/// Writes a packed record, which is an object. A column in which every value has its default is left out.
class PackedWriter {
public:
    explicit PackedWriter(Packing packing = Packing::Quick);

    template <class Value>
    void write_field(std::string_view name, const Value& value, const Value& usual) {
        const Cells::Stretch only = stretch_of(&value, 1);
        write_field(name, Cells{{&only, 1}, 1}, usual);
    }

    void open_object(std::string_view name);
    void close_object() { bytes_ += '\0'; }

    std::string finish() &&;

private:
    template <class Value>
    bool write_field(std::string_view name, const Cells& cells, const Value& usual) {
        const std::size_t start = bytes_.size();
        write_name(name);
        if (write(cells, usual)) return true;
        bytes_.resize(start);
        return false;
    }

    /// Each says whether any value differs from the usual one.
    template <HasFields Struct>
    bool write(const Cells& cells, const Struct& usual) {
        bool differs = false;
        write_kind(ColumnKind::Object);
        for_each_field(const_cast<Struct&>(usual), usual,
                       [&](std::string_view name, const auto& field, const auto&) {
                           differs |= write_field(name, cells.of_part(usual, field), field);
                       });
        close_object();
        return differs;
    }

    template <class Element, std::size_t Size>
    bool write(const Cells& cells, const std::array<Element, Size>& usual) {
        bool differs = false;
        write_kind(ColumnKind::Array);
        append_varint(bytes_, Size);
        for (const Element& element : usual) differs |= write(cells.of_part(usual, element), element);
        return differs;
    }

    template <class Element>
    bool write(const Cells& cells, const std::vector<Element>& usual) {
        static const Element usual_element{};
        std::vector<Cells::Stretch> lists;
        cells.for_each<std::vector<Element>>(
            [&](const std::vector<Element>& list) { lists.push_back(stretch_of(list.data(), list.size())); });
        const std::size_t total = write_lengths(ColumnKind::List, lists);
        if (total > 0) write(Cells{lists, total, sizeof(Element)}, usual_element);
        return total > 0 || !usual.empty();
    }

    template <class Value>
        requires std::is_scalar_v<Value>
    bool write(const Cells& cells, Value usual) {
        const std::uint64_t usual_number = number_of(usual);
        std::uint64_t differences = 0;
        std::uint64_t* next = room_for(cells.count);
        cells.for_each<Value>(
            [&](Value value) { differences |= (*next++ = number_of(value)) ^ usual_number; });
        write_kind(std::is_same_v<Value, bool>     ? ColumnKind::Bool
                   : std::is_same_v<Value, float>  ? ColumnKind::Float
                   : std::is_same_v<Value, double> ? ColumnKind::Double
                   : std::is_signed_v<Value>       ? ColumnKind::Signed
                                                   : ColumnKind::Unsigned);
        // One number stands for any count of the same.
        write_numbers(differences == 0 ? 1 : cells.count, usual_number);
        return differences != 0;
    }

    template <class Value>
    static std::uint64_t number_of(Value value) {
        if constexpr (std::is_same_v<Value, float>)
            return std::bit_cast<std::uint32_t>(value);
        else if constexpr (std::is_same_v<Value, double>)
            return std::bit_cast<std::uint64_t>(value);
        else if constexpr (std::is_signed_v<Value>)
            return unsigned_of(value);
        else
            return static_cast<std::uint64_t>(value);
    }

    bool write(const Cells& cells, const Vec2& usual);
    bool write(const Cells& cells, const std::string& usual);
    void write_name(std::string_view name);
    void write_kind(ColumnKind kind) { bytes_ += static_cast<char>(kind); }
    /// Returns their sum.
    std::size_t write_lengths(ColumnKind kind, std::span<const Cells::Stretch> lists);
    std::uint64_t* room_for(std::size_t count);
    void write_numbers(std::size_t count, std::uint64_t usual);

    Packing packing_;
    std::string bytes_;
    // Working memory for one column.
    std::vector<std::uint64_t> numbers_;
    std::string coded_;
};

template <HasFields Record>
std::string pack_record(const Record& record) {
    static const Record usual;
    PackedWriter writer;
    for_each_field(const_cast<Record&>(record), usual,
                   [&](std::string_view name, const auto& field, const auto& usual_field) {
                       writer.write_field(name, field, usual_field);
                   });
    return std::move(writer).finish();
}

} // namespace throng
