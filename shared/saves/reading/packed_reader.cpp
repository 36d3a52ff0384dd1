#include "shared/saves/reading/packed_reader.hpp"

namespace throng {
namespace {

Json json_number(const Column& column, std::uint64_t number) {
    switch (column.kind) {
    case ColumnKind::Bool: return value_in<bool>(column, number);
    case ColumnKind::Float: return value_in<float>(column, number);
    case ColumnKind::Double: return value_in<double>(column, number);
    case ColumnKind::Signed: return signed_of(number);
    default: return number;
    }
}

/// One for each of the column's values.
std::vector<Json> json_rows(const Column& column) {
    std::vector<Json> rows;
    if (column.kind == ColumnKind::Object || column.kind == ColumnKind::Array) {
        const bool is_object = column.kind == ColumnKind::Object;
        rows.assign(column.count, is_object ? Json::object() : Json::array());
        for (const Column& part : column.parts)
            for (auto row = rows.begin(); Json & value : json_rows(part))
                (is_object ? (*row++)[std::string(part.name)] : (row++)->emplace_back()) = std::move(value);
    } else if (column.kind == ColumnKind::List) {
        std::vector<Json> elements =
            column.parts.empty() ? std::vector<Json>() : json_rows(column.parts.front());
        for (auto element = elements.begin(); std::uint64_t left : column.lengths())
            for (rows.push_back(Json::array()); left > 0; --left)
                rows.back().push_back(std::move(*element++));
    } else if (column.kind == ColumnKind::Text) {
        std::vector<std::string> texts(column.count);
        const Cells::Stretch all = stretch_of(texts.data(), texts.size());
        read_texts(column, {{&all, 1}, texts.size(), sizeof(std::string)});
        rows.assign(texts.begin(), texts.end());
    } else {
        for (const std::uint64_t number : column.numbers()) rows.push_back(json_number(column, number));
    }
    return rows;
}

} // namespace

std::optional<Column> take_member(Column& object, std::string_view name) {
    const auto found = std::ranges::find(object.parts, name, &Column::name);
    if (found == object.parts.end()) return {};
    Column member = std::move(*found);
    object.parts.erase(found);
    return member;
}

void refuse_leftovers(const Column& object) {
    if (!object.parts.empty()) refuse_unknown(object.parts.front().name);
}

void require_kind(const Column& column, ColumnKind kind) {
    if (column.kind != kind) refuse_value(column.name);
}

void read_texts(const Column& column, const Cells& cells) {
    require_kind(column, ColumnKind::Text);
    const std::vector<std::uint64_t> lengths = column.lengths();
    cells.for_each<std::string>([rest = column.text, length = lengths.begin()](std::string& text) mutable {
        text = rest.substr(0, static_cast<std::size_t>(*length++));
        rest.remove_prefix(text.size());
    });
}

Json json_of(const Column& object) {
    return std::move(json_rows(object).front());
}

} // namespace throng
