#pragma once

#include "shared/content/ability.hpp"
#include "shared/content/key_info.hpp"

#include <toml++/toml.h>

#include <map>
#include <optional>
#include <span>

namespace throng {

using Problems = std::vector<std::string>;
inline constexpr std::size_t max_problems = 200;

void report(Problems& problems, const toml::source_region& where, std::string_view sentence);

/// " Did you mean 'x'?" with the nearest of the known words; empty when there are none.
std::string suggestion(std::string_view word, std::span<const std::string> known);

bool is_valid_id(std::string_view id);
/// The nearest thing to that name which is one.
std::string id_from(std::string_view name);

/// What mods have removed, and what follows from that.
struct Removals {
    struct Removal {
        toml::source_region source; ///< of the line in `[remove]` that it goes back to
        std::string cause;          ///< what that line names
    };

    std::map<std::string, Removal, std::less<>> removed; ///< by such names as "weapon.bolt"
    /// For each file's path, its place in `Content::parts`.
    std::map<const std::string*, std::size_t> part_of_file;
    /// Set when the definition that is being read turns out to need one of them.
    std::optional<Removal> missed;

    std::size_t part_of(const toml::source_region& source) const {
        const auto found = part_of_file.find(source.path.get());
        return found == part_of_file.end() ? 0 : found->second;
    }
};

/// "file:line".
std::string place_of(const toml::source_region& source);

/// Reads typed, range-checked values from a stack of tables in which later ones override earlier ones.
/// A missing key leaves its target alone. Keys that were never asked for are reported by `finish`.
class TableReader {
public:
    /// With `info`, it also notes there each key that it is asked for, and reports nothing.
    TableReader(std::vector<const toml::table*> layers, Problems& problems, Removals* removals = nullptr,
                KeyInfo* info = nullptr);

    void number(std::string_view key, float& value, float least, float most);
    void whole(std::string_view key, int& value, int least, int most);
    void leveled(std::string_view key, Leveled& value, float least, float most);
    void flag(std::string_view key, bool& value);
    void text(std::string_view key, std::string& value, std::size_t max_bytes);

    /// One number, or a list of at most `longest`.
    void numbers(std::string_view key, std::vector<float>& values, float least, float most,
                 std::size_t longest);
    /// One text, or a list of them.
    std::vector<std::string> texts(std::string_view key, std::size_t max_bytes, std::size_t longest = 32);

    /// The lines of a text that are not blank, without their spaces.
    void rows(std::string_view key, std::vector<std::string>& rows);

    /// One of `words`, in any letter case, as its position among them. `noun` says what they are.
    void word(std::string_view key, DefIndex& value, std::span<const std::string> words,
              std::string_view noun);
    /// The same for a key that its definition can do without, if what it names is removed.
    void spare_word(std::string_view key, DefIndex& value, std::span<const std::string> words,
                    std::string_view noun);
    void words(std::string_view key, std::vector<DefIndex>& values, std::span<const std::string> words,
               std::string_view noun);

    /// The same, or a table that says how many times each is named.
    void counted_words(std::string_view key, std::vector<DefIndex>& values,
                       std::span<const std::string> known, std::string_view noun);

    template <class Enum>
    void choice(std::string_view key, Enum& value, const std::vector<std::string>& names) {
        auto position = static_cast<DefIndex>(value);
        note(key, KeyInfo::Kind::Keyword, 0, 0, names);
        word(key, position, names, key);
        value = static_cast<Enum>(position);
    }

    /// A reader for each table under the key, which holds one table or a list of them.
    std::vector<TableReader> tables(std::string_view key);

    /// This table's keys, and those of another where it has none.
    TableReader over(const TableReader& base) const;

    bool has(std::string_view key) const;
    bool is_table(std::string_view key) const;
    std::vector<std::string> keys() const;
    /// A sentence at the line of each of these keys that is present, since they do nothing `here`.
    void note_unused(std::initializer_list<std::string_view> keys, std::string_view here,
                     Problems& warnings) const;
    /// The key's line, or the table's when it is absent.
    const toml::source_region& source_of(std::string_view key) const;
    void require(std::initializer_list<std::string_view> keys);

    void complain(std::string_view key, std::string_view sentence);
    const toml::source_region& source() const { return layers_.back()->source(); }
    void finish();

private:
    void note(std::string_view key, KeyInfo::Kind kind, double least = 0, double most = 0,
              std::span<const std::string> words = {});
    bool was_removed(const toml::source_region& use, std::string_view noun, const std::string& id);
    const toml::node* find(std::string_view key) const;
    const toml::node* take(std::string_view key);
    void number_from(const toml::node& node, std::string_view key, float& value, float least, float most);
    DefIndex word_from(const toml::node& node, std::string_view key, std::span<const std::string> words,
                       std::string_view noun);
    void wrong_type(const toml::node& node, std::string_view key, std::string_view expected);

    std::vector<const toml::table*> layers_;
    Problems* problems_;
    Removals* removals_;
    KeyInfo* info_;
    std::vector<std::string> known_;
};

} // namespace throng
