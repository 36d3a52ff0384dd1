#include "shared/content/reader.hpp"

#include "shared/base/text.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/mod.hpp"

#include <fmt/format.h>

#include <numeric>

#include <set>
#include <sstream>

namespace throng {
namespace {

constexpr std::string_view id_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";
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

/// While one lives, a name that has been removed is left out, and does not take its definition with it.
class Forgiving {
public:
    explicit Forgiving(Removals* removals) : removals_(removals), had_missed_(removals && removals->missed) {}
    ~Forgiving() {
        if (removals_ && !had_missed_) removals_->missed.reset();
    }
    Forgiving(const Forgiving&) = delete;
    Forgiving& operator=(const Forgiving&) = delete;

private:
    Removals* removals_;
    bool had_missed_;
};

} // namespace

std::string place_of(const toml::source_region& source) {
    return fmt::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

void report(Problems& problems, const toml::source_region& where, std::string_view sentence) {
    if (problems.size() < max_problems) problems.push_back(fmt::format("{}: {}", place_of(where), sentence));
}

bool is_valid_id(std::string_view id) {
    return !id.empty() && id.size() <= max_id_bytes &&
           id.find_first_not_of(id_letters) == std::string_view::npos;
}

std::string id_from(std::string_view name) {
    std::string id = lower_case(trimmed(name).substr(0, max_id_bytes));
    std::ranges::replace_if(
        id, [](char letter) { return id_letters.find(letter) == std::string_view::npos; }, '_');
    return id.find_first_not_of('_') == std::string::npos || id == "throng" ? "mod" : id;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
    if (known.empty()) return {};
    const std::string typed = lower_case(quotable(word));
    const auto nearest = std::ranges::min_element(
        known, {}, [&](const std::string& other) { return edit_distance(typed, other); });
    constexpr std::size_t most_listed = 16;
    if (2 * edit_distance(typed, *nearest) <= std::max(typed.size(), nearest->size()))
        return fmt::format(" Did you mean '{}'?", *nearest);
    return known.size() <= most_listed ? fmt::format(" Choose from {}.", fmt::join(known, ", ")) : "";
}

TableReader::TableReader(std::vector<const toml::table*> layers, Problems& problems, Removals* removals,
                         KeyInfo* info)
    : layers_(std::move(layers)), problems_(&problems), removals_(removals), info_(info) {}

/// A key may be read with several ranges, as other keys decide, and gets the widest.
void TableReader::note(std::string_view key, KeyInfo::Kind kind, double least, double most,
                       std::span<const std::string> words) {
    if (!info_) return;
    KeyInfo& noted = info_->keys[std::string(key)];
    if (!noted.is_noted) noted = {kind, least, most, {words.begin(), words.end()}, {}, true};
    noted.least = std::min(noted.least, least);
    noted.most = std::max(noted.most, most);
}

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

bool TableReader::is_table(std::string_view key) const {
    return has(key) && find(key)->is_table();
}

std::vector<std::string> TableReader::keys() const {
    std::set<std::string> names;
    for (const toml::table* layer : layers_)
        for (const auto& [key, node] : *layer) names.emplace(key.str());
    return {names.begin(), names.end()};
}

const toml::source_region& TableReader::source_of(std::string_view key) const {
    const toml::node* node = find(key);
    return node ? node->source() : source();
}

void TableReader::complain(std::string_view key, std::string_view sentence) {
    if (!info_) report(*problems_, source_of(key), sentence);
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
    note(key, KeyInfo::Kind::Number, least, most);
    if (const toml::node* node = take(key)) number_from(*node, key, value, least, most);
}

void TableReader::whole(std::string_view key, int& value, int least, int most) {
    note(key, KeyInfo::Kind::Whole, least, most);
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
    note(key, KeyInfo::Kind::Numbers, least, most);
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
    note(key, KeyInfo::Kind::Flag);
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_boolean()) return wrong_type(*node, key, "true or false");
    value = **node->as_boolean();
}

void TableReader::text(std::string_view key, std::string& value, std::size_t max_bytes) {
    note(key, KeyInfo::Kind::Text, 0, static_cast<double>(max_bytes));
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_string()) return wrong_type(*node, key, "text in quotes");
    if (node->as_string()->get().size() > max_bytes)
        return wrong_type(*node, key, fmt::format("at most {} bytes long", max_bytes));
    value = clean_text(on_one_line(node->as_string()->get()), max_bytes);
}

void TableReader::numbers(std::string_view key, std::vector<float>& values, float least, float most,
                          std::size_t longest) {
    note(key, KeyInfo::Kind::Numbers, least, most);
    const toml::node* node = take(key);
    if (!node) return;
    const toml::array* list = node->as_array();
    if (list && (list->empty() || list->size() > longest))
        return wrong_type(*node, key, fmt::format("a number, or a list of at most {}", longest));
    values.assign(list ? list->size() : 1, least);
    for (std::size_t i = 0; i < values.size(); ++i)
        number_from(list ? (*list)[i] : *node, key, values[i], least, most);
}

std::vector<std::string> TableReader::texts(std::string_view key, std::size_t max_bytes,
                                            std::size_t longest) {
    note(key, KeyInfo::Kind::Any);
    std::vector<std::string> values;
    const toml::node* node = take(key);
    const toml::array* list = node ? node->as_array() : nullptr;
    for (std::size_t i = 0; node && i < (list ? list->size() : 1); ++i) {
        const auto text = (list ? (*list)[i] : *node).value_exact<std::string_view>();
        if (!text || text->size() > max_bytes || i == longest) {
            wrong_type(*node, key, fmt::format("a name in quotes, or a list of at most {}", longest));
            return {};
        }
        values.push_back(clean_text(*text, max_bytes));
    }
    return values;
}

void TableReader::rows(std::string_view key, std::vector<std::string>& rows) {
    note(key, KeyInfo::Kind::Text, 0, max_toml_bytes);
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_string()) return wrong_type(*node, key, "text in quotes");
    std::istringstream lines(node->as_string()->get());
    for (std::string line; std::getline(lines, line);) {
        std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; });
        if (!line.empty()) rows.push_back(std::move(line));
    }
}

/// What was written before the removal gives way to it. Anything later is mistaken.
bool TableReader::was_removed(const toml::source_region& use, std::string_view noun, const std::string& id) {
    if (!removals_) return false;
    const auto found = removals_->removed.find(fmt::format("{}.{}", noun, id));
    if (found == removals_->removed.end()) return false;
    const Removals::Removal& removal = found->second;
    if (removals_->part_of(use) < removals_->part_of(removal.source))
        removals_->missed = removal;
    else
        report(*problems_, use,
               fmt::format("There is no {} '{}', since {} removes {}.", noun, id, place_of(removal.source),
                           removal.cause));
    return true;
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
    if (!was_removed(node.source(), noun, typed))
        report(*problems_, node.source(),
               fmt::format("There is no {} '{}'.{}", noun, quotable(typed), suggestion(typed, words)));
    return no_def;
}

void TableReader::word(std::string_view key, DefIndex& value, std::span<const std::string> words,
                       std::string_view noun) {
    note(key, KeyInfo::Kind::Name, 0, 0, words);
    if (const toml::node* node = take(key))
        if (const DefIndex found = word_from(*node, key, words, noun); found != no_def) value = found;
}

void TableReader::spare_word(std::string_view key, DefIndex& value, std::span<const std::string> words,
                             std::string_view noun) {
    const Forgiving spared(removals_);
    word(key, value, words, noun);
}

void TableReader::counted_words(std::string_view key, std::vector<DefIndex>& values,
                                std::span<const std::string> known, std::string_view noun) {
    constexpr int most_times = 100;
    note(key, KeyInfo::Kind::Counts, 0, most_times, known);
    if (!is_table(key)) return words(key, values, known, noun);
    known_.emplace_back(key);
    TableReader counts({find(key)->as_table()}, *problems_);
    const Forgiving spared(removals_);
    for (const std::string& id : counts.keys())
        if (was_removed(counts.source_of(id), noun, id)) counts.take(id);
    for (std::size_t index = 0; index < known.size(); ++index) {
        int times = 0;
        counts.whole(known[index], times, 0, most_times);
        values.insert(values.end(), times, static_cast<DefIndex>(index));
    }
    counts.finish();
}

void TableReader::words(std::string_view key, std::vector<DefIndex>& values,
                        std::span<const std::string> words, std::string_view noun) {
    note(key, KeyInfo::Kind::Names, 0, 0, words);
    const toml::node* node = take(key);
    if (!node) return;
    if (!node->is_array() || node->as_array()->size() > max_list_entries)
        return wrong_type(*node, key, fmt::format("a list of at most {} names", max_list_entries));
    const Forgiving spared(removals_);
    for (const toml::node& entry : *node->as_array())
        if (const DefIndex found = word_from(entry, key, words, noun); found != no_def)
            values.push_back(found);
}

std::vector<TableReader> TableReader::tables(std::string_view key) {
    static const toml::table empty;
    const bool is_unexplored = info_ && !info_->keys.contains(key);
    note(key, KeyInfo::Kind::Tables);
    std::vector<TableReader> readers;
    const auto add = [&](const toml::table* table) {
        readers.push_back(
            TableReader({table}, *problems_, removals_, info_ ? &info_->keys.find(key)->second : nullptr));
    };
    const toml::node* node = take(key);
    if (!node && is_unexplored) add(&empty);
    if (!node) return readers;
    const toml::array* list = node->as_array();
    if (node->is_table())
        add(node->as_table());
    else if (list && (list->empty() || list->is_array_of_tables()) && list->size() <= max_list_entries)
        for (const toml::node& entry : *list) add(entry.as_table());
    else
        wrong_type(*node, key, fmt::format("a table, or a list of at most {} tables", max_list_entries));
    return readers;
}

TableReader TableReader::over(const TableReader& base) const {
    std::vector<const toml::table*> layers = base.layers_;
    layers.insert(layers.end(), layers_.begin(), layers_.end());
    return {std::move(layers), *problems_, removals_, info_};
}

void TableReader::finish() {
    for (const toml::table* layer : layers_)
        for (const auto& [key, node] : *layer)
            if (problems_->size() < max_problems && std::ranges::find(known_, key.str()) == known_.end())
                report(*problems_, key.source(),
                       fmt::format("Unknown key '{}'.{}", quotable(key.str()),
                                   key == "picture" || key == "draw" || key == "hue" || key == "sound"
                                       ? " That belongs in a table such as [look.weapon.ID]."
                                       : suggestion(key.str(), known_)));
}

} // namespace throng
