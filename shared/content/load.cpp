#include "shared/content/load.hpp"

#include "shared/base/embedded.hpp"
#include "shared/base/text.hpp"
#include "shared/content/loading.hpp"
#include "shared/content/mod_folder.hpp"
#include "shared/content/toml_text.hpp"
#include "shared/math/hash.hpp"

#include <fmt/format.h>

#include <deque>

namespace throng {

std::span<const EmbeddedFile> embedded_content();

namespace {

constexpr std::size_t max_definitions = 1000;
constexpr std::size_t max_abilities = 12000;
constexpr std::size_t max_in_a_mask = 32;
static_assert(max_in_a_mask <= most_tags);
constexpr int max_cast_chain = 8;
constexpr const char* built_in_folder = "built-in/";

const std::vector<std::string>& top_level_keys() {
    static const std::vector<std::string> keys{
        "format",   "rules",     "sandbox",   "ability",   "class",   "weapon",    "evolution", "item",
        "upgrade",  "character", "enemy",     "boss",      "elite",   "formation", "hazard",    "danger",
        "modifier", "map",       "permanent", "challenge", "fixture", "bastion",   "fork",      "augment",
        "tag",      "reaction",  "raid",      "first_ids", "terrain", "event"};
    return keys;
}

bool is_valid_id(std::string_view id) {
    return !id.empty() && id.size() <= 40 &&
           id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

void add_layer(Section& section, const std::string& id, const toml::table* table) {
    const auto place = static_cast<std::size_t>(std::ranges::find(section.ids, id) - section.ids.begin());
    if (place == section.ids.size()) {
        section.ids.push_back(id);
        section.layers.emplace_back();
    }
    section.layers[place].push_back(table);
}

/// A mod for the first release may have given its own thing an id that the game has taken up since.
void make_way(Loading& loading, const std::string& kind, const std::string& id, const toml::table& table) {
    Section& section = loading.sections[kind];
    const auto place = static_cast<std::size_t>(std::ranges::find(section.ids, id) - section.ids.begin());
    const toml::array* first = loading.first_ids ? (*loading.first_ids)[kind].as_array() : nullptr;
    if (!first || place == section.ids.size() || !table.contains("name") || table.size() == 1 ||
        !section.layers[place].front()->source().path->starts_with(built_in_folder) ||
        std::ranges::any_of(*first,
                            [&](const toml::node& known) { return known.value<std::string_view>() == id; }))
        return;
    section.layers[place].clear();
    loading.replaced.insert(kind + "." + id);
}

void gather_definitions(Loading& loading, const std::string& kind, const toml::table& definitions) {
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, node] : definitions) entries.emplace_back(lower_case(trimmed(key.str())), &node);
    // toml++ sorts keys by name, but menus should list things as their author did.
    std::ranges::stable_sort(entries, {},
                             [](const auto& entry) { return entry.second->source().begin.line; });

    Section& section = loading.sections[kind];
    const std::size_t limit = kind == "danger" || kind == "modifier" || kind == "reaction" || kind == "tag"
                                  ? max_in_a_mask
                                  : max_definitions;
    for (const auto& [id, node] : entries) {
        if (!is_valid_id(id))
            report(loading.problems, node->source(),
                   "An id is 1 to 40 Latin letters, digits and underscores.");
        else if (!node->is_table())
            report(loading.problems, node->source(),
                   fmt::format("Write this as a table: [{}.{}].", kind, id));
        else if (section.ids.size() >= limit)
            return report(loading.problems, node->source(),
                          fmt::format("There can be at most {} of [{}].", limit, kind));
        else {
            make_way(loading, kind, id, *node->as_table());
            add_layer(section, id, node->as_table());
        }
    }
}

void gather(Loading& loading, const toml::table& file) {
    loading.files.push_back(file.source().path);
    for (const auto& [key, node] : file) {
        const std::string kind(key.str());
        if (std::ranges::find(top_level_keys(), kind) == top_level_keys().end())
            report(
                loading.problems, key.source(),
                fmt::format("Unknown key '{}'.{}", clean_text(kind, 40), suggestion(kind, top_level_keys())));
        else if (kind == "format") {
            if (node.value_exact<std::int64_t>() != content_format)
                report(loading.problems, node.source(),
                       fmt::format("This version of Throng reads 'format = {}'.", content_format));
        } else if (!node.is_table())
            report(loading.problems, node.source(), fmt::format("'{}' must be a table.", kind));
        else if (kind == "first_ids")
            loading.first_ids = node.as_table();
        else if (kind == "rules" || kind == "sandbox" || kind == "bastion")
            add_layer(loading.sections[kind], kind, node.as_table());
        else
            gather_definitions(loading, kind, *node.as_table());
    }
}

void read_settings(Loading& loading) {
    TableReader rules(loading.sections.at("rules").layers.at(0), loading.problems);
    for (const RuleInfo& info : rule_infos()) {
        float& value = info.in(loading.content.rules) = info.fallback.value_or(0);
        if (!info.fallback) rules.require({info.key});
        rules.number(info.key, value, info.least, info.most);
    }
    rules.finish();

    TableReader sandbox(loading.sections.at("sandbox").layers.at(0), loading.problems);
    sandbox.words("weapons", loading.content.sandbox_weapons, loading.ids("weapon"), "weapon");
    sandbox.words("enemies", loading.content.sandbox_enemies, loading.ids("enemy"), "enemy");
    if (loading.content.sandbox_enemies.empty()) sandbox.complain("enemies", "The sandbox needs an enemy.");
    sandbox.words("small_enemies", loading.content.sandbox_small_enemies, loading.ids("enemy"), "enemy");
    sandbox.finish();
}

/// Reports abilities that, through casts and the enemies they summon, lead back to themselves.
void report_cycles(Loading& loading) {
    const Content& content = loading.content;
    enum class Visit { New, Open, Done };
    std::vector<Visit> visits(content.abilities.size());
    std::vector<std::string> path;
    const auto visit = [&](const auto& self, DefIndex index, const EnemyDef* caster) -> void {
        const AbilityDef& ability = content.abilities[index];
        if (visits[index] == Visit::Done) return;
        if (visits[index] == Visit::Open)
            return report(loading.problems, loading.ability_sources[index],
                          fmt::format("This is a cycle: {} > {}.",
                                      fmt::join(std::ranges::find(path, ability.id), path.end(), " > "),
                                      ability.id));
        visits[index] = Visit::Open;
        path.push_back(ability.id);
        for (const DefIndex next : ability.follow_ups())
            if (next != no_def) self(self, next, caster);
        const EnemyDef* summoned = ability.summons == no_def ? caster : &content.enemies[ability.summons];
        if (ability.delivery == Delivery::Summon && summoned)
            for (const DefIndex next : summoned->abilities) self(self, next, summoned);
        path.pop_back();
        visits[index] = Visit::Done;
    };
    for (const EnemyDef& enemy : content.enemies)
        for (const DefIndex index : enemy.abilities) visit(visit, index, &enemy);
    for (std::size_t index = 0; index < visits.size(); ++index)
        visit(visit, static_cast<DefIndex>(index), nullptr);
}

/// Call once there are no cycles.
void report_long_chains(Loading& loading) {
    const std::vector<AbilityDef>& abilities = loading.content.abilities;
    std::vector<int> lengths(abilities.size(), 1);
    for (int round = 0; round < max_cast_chain; ++round)
        for (std::size_t index = 0; index < abilities.size(); ++index)
            for (const DefIndex next : abilities[index].follow_ups())
                if (next != no_def) lengths[index] = std::max(lengths[index], 1 + lengths[next]);
    if (const auto first = std::ranges::find_if(lengths, [](int length) { return length > max_cast_chain; });
        first != lengths.end())
        report(loading.problems, loading.ability_sources[first - lengths.begin()],
               fmt::format("At most {} abilities can cast each other in a row.", max_cast_chain));
}

void report_unfit_converts(Loading& loading) {
    const std::vector<AbilityDef>& abilities = loading.content.abilities;
    for (std::size_t index = 0; index < abilities.size(); ++index)
        if (const DefIndex convert = abilities[index].effects.converts;
            convert != no_def &&
            (abilities[convert].delivery != Delivery::Summon || !abilities[convert].duration.any()))
            report(loading.problems, loading.ability_sources[index],
                   "'converts' must name a summon that has a 'duration'.");
}

/// An ability that is cast by another looks like its first caster, unless it names a look.
void pass_look_down(Content& content, const AbilityDef& ability) {
    for (const DefIndex next : ability.follow_ups())
        if (next != no_def && !ability.look.empty() && content.abilities[next].look.empty()) {
            content.abilities[next].look = ability.look;
            pass_look_down(content, content.abilities[next]);
        }
}

void check_playable(Loading& loading) {
    const Content& content = loading.content;
    if (std::ranges::none_of(content.upgrades, [](const UpgradeDef& upgrade) { return upgrade.levels == 0; }))
        report(loading.problems, loading.sections.at("upgrade").layers.back().back()->source(),
               "One upgrade must have no 'levels', so that the cards never run out.");
    if (std::ranges::none_of(content.enemies, [](const EnemyDef& enemy) {
            return !enemy.boss && enemy.first_wave == 1 && enemy.weight > 0;
        }))
        report(loading.problems, loading.sections.at("enemy").layers.front().back()->source(),
               "No enemy appears in wave 1.");
    for (std::size_t mode = 0; mode < count_of<Mode>; ++mode)
        if (maps_for(content, static_cast<Mode>(mode)).empty())
            report(loading.problems, loading.sections.at("map").layers.front().back()->source(),
                   fmt::format("No map is for {}.", mode_names[mode]));
    if (std::ranges::count(content.fixtures, Role::Chest, &FixtureDef::role) == 0)
        report(loading.problems, loading.sections.at("fixture").layers.front().back()->source(),
               "No fixture has the role 'chest'.");
    if (content.abilities.size() > max_abilities)
        report(loading.problems, loading.ability_sources[max_abilities],
               fmt::format("There can be at most {} abilities.", max_abilities));
}

std::vector<ContentFile> built_in_files() {
    std::vector<ContentFile> files;
    for (const EmbeddedFile& file : embedded_content())
        files.push_back({built_in_folder + std::string(file.name), std::string(file.bytes)});
    return files;
}

void throw_if_any(Problems& problems) {
    if (!problems.empty()) throw ContentError(std::move(problems));
}

SharedContent stand_in_content;

} // namespace

ContentError::ContentError(std::vector<std::string> found)
    : UsageError(fmt::format("{}", fmt::join(found, "\n"))), problems(std::move(found)) {}

SharedContent load_content(std::vector<ContentFile> files) {
    Loading loading;
    std::size_t bytes = 0;
    for (const ContentFile& file : files) bytes += file.name.size() + file.text.size();
    if (bytes > max_content_bytes || files.size() > max_content_files)
        throw ContentError({fmt::format("Content is limited to {} files and {} bytes in all.",
                                        max_content_files, max_content_bytes)});

    for (const std::string& kind : top_level_keys()) loading.sections[kind];
    std::deque<toml::table> parsed;
    bool all_parsed = true;
    for (const ContentFile& file : files) {
        loading.content.fingerprint = hash_bytes(file.text, loading.content.fingerprint);
        const std::string name = clean_text(file.name, 200);
        try {
            gather(loading, parsed.emplace_back(parse_toml(file.text, name)));
        } catch (const TomlError& error) {
            loading.problems.push_back(fmt::format("{}:{}: {}.", name, error.line, error.what()));
            all_parsed = false;
        }
    }
    // Going on would report every reference into the unreadable file as broken.
    if (!all_parsed) throw_if_any(loading.problems);
    for (const char* kind :
         {"rules", "sandbox", "bastion", "fixture", "character", "upgrade", "enemy", "danger", "map"})
        if (loading.ids(kind).empty()) throw ContentError({fmt::format("The content has no [{}].", kind)});

    read_settings(loading);
    read_definitions(loading);
    check_playable(loading);
    report_unfit_converts(loading);
    if (loading.content.abilities.size() <= max_abilities) report_cycles(loading);
    if (loading.problems.empty()) report_long_chains(loading);
    throw_if_any(loading.problems);
    for (const AbilityDef& ability : loading.content.abilities) pass_look_down(loading.content, ability);
    loading.content.files = std::move(files);
    return std::make_shared<const Content>(std::move(loading.content));
}

SharedContent built_in_content() {
    static const SharedContent content = load_content(built_in_files());
    return stand_in_content ? stand_in_content : content;
}

void replace_built_in_content(const std::filesystem::path& folder) {
    stand_in_content = load_content(read_mod_folder(folder));
}

bool is_built_in(const Content& content) {
    constexpr std::array<std::uint64_t, 1> released{0x2b7d65b6e7b758da};
    return content.fingerprint == built_in_content()->fingerprint ||
           std::ranges::count(released, content.fingerprint) > 0;
}

SharedContent load_modded_content(const std::filesystem::path& folder) {
    if (folder.empty()) return built_in_content();
    std::vector<ContentFile> files = built_in_files();
    std::ranges::move(read_mod_folder(folder), std::back_inserter(files));
    return load_content(std::move(files));
}

} // namespace throng
