#pragma once

#include "shared/base/fields.hpp"
#include "shared/base/text.hpp"
#include "shared/math/vec.hpp"
#include <cstring>
#include <string>

namespace throng {

/// Writes values as JSON, with each field under its name. A field that has its default is left out, so adding
/// one changes no text. The same value gives the same text on every platform.
class JsonWriter {
public:
    std::string text;
    TextSink sink; ///< if set, it takes the start of the text whenever that has grown long

    template <class Value>
    void write(const Value& value) {
        write(value, Value{});
    }

    /// For the inside of an object. False if it was left out.
    template <class Value>
    bool write_field(std::string_view name, const Value& value, const Value& usual) {
        // Most of an enemy's fields have their defaults, and this finds most of those at once.
        if constexpr (std::is_trivially_copyable_v<Value>)
            if (has_same_bytes(&value, &usual, sizeof value)) return false;
        const std::size_t start = text.size();
        write_name(name);
        if (write(value, usual)) return true;
        text.resize(start);
        return false;
    }

    void open_object(std::string_view name);
    void close_object() { text += '}'; }

private:
    static constexpr std::size_t longest_kept_text = 64 << 10;

    void write_name(std::string_view name);
    void spill();

    static bool has_same_bytes(const void* one, const void* other, std::size_t size) {
        return std::memcmp(one, other, size) == 0;
    }

    /// Each says whether the value differs from the usual one.
    template <HasFields Struct>
    bool write(const Struct& value, const Struct& usual) {
        bool differs = false;
        text += '{';
        for_each_field(const_cast<Struct&>(value), usual,
                       [&](std::string_view name, const auto& field, const auto& usual_field) {
                           differs |= write_field(name, field, usual_field);
                       });
        text += '}';
        return differs;
    }

    template <std::ranges::range List>
    bool write(const List& list, const List& usual) {
        static const typename List::value_type usual_element{};
        bool differs = list.size() != usual.size();
        text += '[';
        for (std::size_t i = 0; i < list.size(); ++i) {
            differs |= write(list[i], i < usual.size() ? usual[i] : usual_element);
            // Text may yet be taken back, but not that of a list whose length is unusual.
            if (sink && text.size() > longest_kept_text && list.size() != usual.size()) spill();
            text += ',';
        }
        if (!list.empty()) text.pop_back();
        text += ']';
        return differs;
    }

    template <class Value>
        requires std::is_scalar_v<Value>
    bool write(Value value, Value usual) {
        if constexpr (std::is_same_v<Value, bool>)
            text += value ? "true" : "false";
        else if constexpr (std::is_floating_point_v<Value> || std::is_same_v<Value, std::uint64_t>)
            write_number(value);
        else
            write_number(static_cast<std::int64_t>(value));
        return !has_same_bytes(&value, &usual, sizeof value);
    }

    bool write(Vec2 vector, Vec2 usual);
    bool write(const std::string& words, const std::string& usual);
    void write_number(float number);
    void write_number(double number);
    void write_number(std::int64_t number);
    void write_number(std::uint64_t number);
};

} // namespace throng
