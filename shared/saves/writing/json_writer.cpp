#include "shared/saves/writing/json_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <fmt/format.h>

namespace throng {

namespace {

/// In the fewest digits that read back as the same number.
template <class Number>
void append_number(std::string& text, Number number) {
    std::array<char, 32> digits;
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    // A reader takes "-0" for a whole number, which has no sign.
    if (number == 0 && std::signbit(number)) text += ".0";
}

} // namespace

void JsonWriter::write_name(std::string_view name) {
    if (text.back() != '{') text += ',';
    text += '"';
    text += name;
    text += "\":";
}

void JsonWriter::open_object(std::string_view name) {
    write_name(name);
    text += '{';
}

void JsonWriter::spill() {
    sink(text);
    text.clear();
}

bool JsonWriter::write(Vec2 vector, Vec2 usual) {
    text += R"({"x":)";
    const bool differs = write(vector.x, usual.x);
    text += R"(,"y":)";
    const bool differs_too = write(vector.y, usual.y);
    text += '}';
    return differs || differs_too;
}

bool JsonWriter::write(const std::string& words, const std::string& usual) {
    text += '"';
    for (const char letter : words)
        if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ')
            text += fmt::format("\\u{:04x}", int{letter});
        else
            text += letter;
    text += '"';
    return words != usual;
}

void JsonWriter::write_number(float number) {
    append_number(text, number);
}

void JsonWriter::write_number(double number) {
    append_number(text, number);
}

void JsonWriter::write_number(std::int64_t number) {
    append_number(text, number);
}

void JsonWriter::write_number(std::uint64_t number) {
    append_number(text, number);
}

} // namespace throng
