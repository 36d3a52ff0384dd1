#include "shared/content/reader.hpp"

#include "shared/base/text.hpp"

#include <fmt/core.h>

#include <numeric>

#include <sstream>

namespace throng {
namespace {

constexpr std::size_t max_list_entries = 32;
constexpr std::size_t max_quoted_characters = 40;

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i)
            diagonal = std::exchange(
                row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)}));
    }
    return row.back();
}

std::string quotable(std::string_view word) {
    return clean_text(word, max_quoted_characters);
}

} // namespace

void report(Problems& problems, const toml::source_region& where, std::string_view sentence) {
    if (problems.size() < max_problems)
        problems.push_back(
            fmt::format("{}:{}: {}", where.path ? *where.path : "", where.begin.line, sentence));
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
    if (known.empty()) return {};
    const std::string typed = lower_case(quotable(word));
    const auto nearest = std::ranges::min_element(
        known, {}, [&](const std::string& other) { return edit_distance(typed, other); });
    return fmt::format(" Did you mean '{}'?", *nearest);
}

TableReader::TableReader(std::vector<const toml::table*> layers, Problems& problems)
    : layers_(std::move(layers)), problems_(&problems) {}

const toml::node* TableReader::find(std::string_view key) const {
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer)
        if (const toml::node* node = (*layer)->get(key)) return node;
    return nullptr;
}

const toml::node* TableReader::take(std::string_view key) {
    known_.emplace_back(key);
    return problems_->size() < max_problems ? find(key) : nullptr;
}

bool TableReader::has(std::string_view key) const {
    return find(key) != nullptr;
}

const toml::source_region& TableReader::source_of(std::string_view key) const {
    const toml::node* node = find(key);
    return node ? node->source() : source();
}

void TableReader::complain(std::string_view key, std::string_view sentence) {
    report(*problems_, source_of(key), sentence);
}

void TableReader::note_unused(std::initializer_list<std::string_view> keys, std::string_view here,
                              Problems& warnings) const {
    for (const std::string_view key : keys)
        if (has(key)) report(warnings, source_of(key), fmt::format("'{}' does nothing {}.", key, here));
}

void TableReader::require(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        if (!has(key)) complain(key, fmt::format("'{}' is missing.", key));
}

void TableReader::wrong_type(const toml::node& node, std::string_view key, std::string_view expected) {
    report(*problems_, node.source(), fmt::format("'{}' must be {}.", key, expected));
}

void TableReader::number_from(const toml::node& node, std::string_view key, float& value, float least,
                              float most) {
    if (!node.is_number()) return wrong_type(node, key, "a number");
    const double exact =
        node.is_integer() ? static_cast<double>(**node.as_integer()) : **node.as_floating_point();
    const auto read = static_cast<float>(std::clamp(exact, -1e30, 1e30));
    if (read >= least && read <= most)
        value = read;
    else
        wrong_type(node, key, fmt::format("from {} to {}, not {}", least, most, exact));
}

void TableReader::number(std::string_view key, float& value, float least, float most) {
    if (const toml::node* node = take(key)) number_from(*node, key, value, least, most);
}

void TableReader::whole(std::string_view key, int& value, int least, int most) {
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_integer()) return wrong_type(*node, key, "a whole number");
    const std::int64_t read = **node->as_integer();
    if (read >= least && read <= most)
        value = static_cast<int>(read);
    else
        wrong_type(*node, key, fmt::format("from {} to {}, not {}", least, most, read));
}

void TableReader::leveled(std::string_view key, Leveled& value, float least, float most) {
    const toml::node* node = take(key);
    if (!node) return;
    const toml::array* list = node->as_array();
    if (!list) {
        number_from(*node, key, value.values[0], least, most);
        value = value.values[0];
        return;
    }
    if (list->empty() || list->size() > value.values.size())
        return wrong_type(*node, key, "a number, or a list of one to five numbers");
    for (std::size_t level = 0; level < value.values.size(); ++level)
        if (level < list->size())
            number_from((*list)[level], key, value.values[level], least, most);
        else
            value.values[level] = value.values[level - 1];
}

void TableReader::flag(std::string_view key, bool& value) {
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_boolean()) return wrong_type(*node, key, "true or false");
    value = **node->as_boolean();
}

void TableReader::text(std::string_view key, std::string& value, std::size_t max_bytes) {
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_string()) return wrong_type(*node, key, "text in quotes");
    if (node->as_string()->get().size() > max_bytes)
        return wrong_type(*node, key, fmt::format("at most {} bytes long", max_bytes));
    value = clean_text(node->as_string()->get(), max_bytes);
}

void TableReader::rows(std::string_view key, std::vector<std::string>& rows) {
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_string()) return wrong_type(*node, key, "text in quotes");
    std::istringstream lines(node->as_string()->get());
    for (std::string line; std::getline(lines, line);) {
        std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; });
        if (!line.empty()) rows.push_back(std::move(line));
    }
}

DefIndex TableReader::word_from(const toml::node& node, std::string_view key,
                                std::span<const std::string> words, std::string_view noun) {
    if (!node.is_string()) {
        wrong_type(node, key, "text in quotes");
        return no_def;
    }
    const std::string typed = lower_case(trimmed(node.as_string()->get()));
    if (const auto found = std::ranges::find(words, typed); found != words.end())
        return static_cast<DefIndex>(found - words.begin());
    report(*problems_, node.source(),
           fmt::format("There is no {} '{}'.{}", noun, quotable(typed), suggestion(typed, words)));
    return no_def;
}

void TableReader::word(std::string_view key, DefIndex& value, std::span<const std::string> words,
                       std::string_view noun) {
    if (const toml::node* node = take(key))
        if (const DefIndex found = word_from(*node, key, words, noun); found != no_def) value = found;
}

void TableReader::counted_words(std::string_view key, std::vector<DefIndex>& values,
                                std::span<const std::string> known, std::string_view noun) {
    constexpr int most_times = 100;
    const toml::node* node = find(key);
    if (!node || !node->is_table()) return words(key, values, known, noun);
    TableReader counts({take(key)->as_table()}, *problems_);
    for (std::size_t index = 0; index < known.size(); ++index) {
        int times = 0;
        counts.whole(known[index], times, 0, most_times);
        values.insert(values.end(), times, static_cast<DefIndex>(index));
    }
    counts.finish();
}

void TableReader::words(std::string_view key, std::vector<DefIndex>& values,
                        std::span<const std::string> words, std::string_view noun) {
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_array() || node->as_array()->size() > max_list_entries)
        return wrong_type(*node, key, fmt::format("a list of at most {} names", max_list_entries));
    for (const toml::node& entry : *node->as_array())
        if (const DefIndex found = word_from(entry, key, words, noun); found != no_def)
            values.push_back(found);
}

std::vector<TableReader> TableReader::tables(std::string_view key) {
    std::vector<TableReader> readers;
    const toml::node* node = take(key);
    if (!node) return readers;
    const toml::array* list = node->as_array();
    if (node->is_table())
        readers.push_back(TableReader({node->as_table()}, *problems_));
    else if (list && (list->empty() || list->is_array_of_tables()) && list->size() <= max_list_entries)
        for (const toml::node& entry : *list) readers.push_back(TableReader({entry.as_table()}, *problems_));
    else
        wrong_type(*node, key, fmt::format("a table, or a list of at most {} tables", max_list_entries));
    return readers;
}

TableReader TableReader::over(const TableReader& base) const {
    std::vector<const toml::table*> layers = base.layers_;
    layers.insert(layers.end(), layers_.begin(), layers_.end());
    return {std::move(layers), *problems_};
}

void TableReader::finish() {
    for (const toml::table* layer : layers_)
        for (const auto& [key, node] : *layer)
            if (problems_->size() < max_problems && std::ranges::find(known_, key.str()) == known_.end())
                report(
                    *problems_, key.source(),
                    fmt::format("Unknown key '{}'.{}", quotable(key.str()), suggestion(key.str(), known_)));
}

} // namespace throng
