#include "shared/content/mods/manifest.hpp"

#include "shared/base/text.hpp"
#include "shared/base/version.hpp"

#include <fmt/core.h>

#include <charconv>

namespace throng {
namespace {

constexpr std::size_t max_version_bytes = 20, most_needs = 16;

/// The numbers of "1.2.0" or "v1.2-beta", without zeros at the end. Nothing if it does not begin with one.
std::optional<std::vector<unsigned>> version_numbers(std::string_view text) {
    if (text.starts_with('v') || text.starts_with('V')) text.remove_prefix(1);
    std::vector<unsigned> numbers;
    for (const char *next = text.data(), *end = next + text.size(); next != end; ++next) {
        const auto [after, error] = std::from_chars(next, end, numbers.emplace_back());
        if (error != std::errc{}) return {};
        next = after;
        if (next == end || *next != '.') break;
    }
    if (numbers.empty()) return {};
    while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
    return numbers;
}

void read_version(TableReader& reader, std::string_view key, std::string& version) {
    std::string typed = "0";
    reader.text(key, typed, max_version_bytes);
    if (!version_numbers(typed))
        reader.complain(key, R"(A version is numbers with dots between them, such as "1.2".)");
    else if (reader.has(key))
        version = typed;
}

void read_needs(TableReader& reader, std::vector<Need>& needs) {
    if (reader.is_table("needs")) {
        TableReader versions = reader.tables("needs").at(0);
        for (const std::string& id : versions.keys())
            read_version(versions, id, needs.emplace_back(Need{lower_case(trimmed(id))}).least_version);
    } else {
        for (const std::string& id : reader.texts("needs", max_id_bytes)) needs.push_back({lower_case(id)});
    }
    if (needs.size() > most_needs || !std::ranges::all_of(needs, is_valid_id, &Need::id)) {
        reader.complain("needs", fmt::format("'needs' takes the ids of at most {} mods.", most_needs));
        needs.clear();
    }
}

} // namespace

Manifest read_manifest(TableReader& reader, bool is_made_up) {
    Manifest mod;
    reader.require({"id", "name"});
    if (!is_made_up) reader.require({"version"});
    reader.text("id", mod.id, max_id_bytes);
    mod.id = lower_case(mod.id);
    if (reader.has("id") && (!is_valid_id(mod.id) || mod.id == game_id))
        reader.complain("id",
                        "A mod's id is 1 to 40 Latin letters, digits and underscores, and not 'throng'.");
    reader.text("name", mod.name, max_mod_name_bytes);
    if (mod.name.empty()) mod.name = mod.id;
    read_version(reader, "version", mod.version);
    reader.text("about", mod.about, max_about_bytes);
    read_needs(reader, mod.needs);
    reader.finish();
    return mod;
}

std::string unmet_need(const Manifest& mod, std::span<const Manifest> earlier) {
    const Manifest game{std::string(game_id), "Throng", std::string(game_version())};
    for (const Need& need : mod.needs) {
        const auto found = std::ranges::find(earlier, need.id, &Manifest::id);
        if (found == earlier.end() && need.id != game_id)
            return fmt::format("{} needs the mod '{}', which is not loaded before it.", mod.name, need.id);
        const Manifest& other = found == earlier.end() ? game : *found;
        if (version_numbers(other.version) < version_numbers(need.least_version))
            return fmt::format("{} needs {} {} or later, and not {}.", mod.name, other.name,
                               need.least_version, other.label());
    }
    return {};
}

} // namespace throng
