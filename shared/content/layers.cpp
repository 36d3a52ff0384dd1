#include "shared/content/layers.hpp"

#include "shared/base/text.hpp"
#include "shared/content/art/art.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/manifest.hpp"
#include "shared/content/mods/packing.hpp"
#include "shared/content/toml_text.hpp"

#include <fmt/format.h>

namespace throng {
namespace {

constexpr std::size_t max_definitions = 1000;
constexpr std::size_t max_in_a_mask = 32;
static_assert(max_in_a_mask <= most_tags);

const std::vector<std::string>& top_level_keys() {
    static const std::vector<std::string> keys = [] {
        std::vector<std::string> all{"format", "rules", "sandbox", "bastion",    "first_ids", "mod",
                                     "remove", "look",  "sound",   "instrument", "theme"};
        std::ranges::copy(definition_kinds(), std::back_inserter(all));
        return all;
    }();
    return keys;
}

bool is_same_value(const toml::node& one, const toml::node& other) {
    return one.visit(
        [&]<class Node>(const Node& value) { return other.is<Node>() && value == *other.as<Node>(); });
}

class Gatherer {
public:
    explicit Gatherer(Loading& loading) : loading_(&loading) {}

    /// Removals come first, so that a mod can put something new under an id that it removes.
    void add_part(std::span<const toml::table* const> files) {
        const ContentPart& part = loading_->content.parts.at(part_);
        for (const toml::table* file : files) {
            loading_->files.push_back(file->source().path);
            loading_->removals.part_of_file[file->source().path.get()] = part_;
        }
        // What it needs is there to be changed, and so is what that needs.
        std::set<std::size_t>& bases = bases_.emplace_back(std::set<std::size_t>{0, part_});
        for (std::size_t other = 0; other < part_; ++other)
            if (std::ranges::count(part.mod.needs, loading_->content.parts[other].mod.id, &Need::id) > 0)
                bases.insert(bases_[other].begin(), bases_[other].end());
        for (const toml::table* file : files)
            if (const toml::table* names = (*file)["remove"].as_table()) remove(*names);
        for (const toml::table* file : files) gather(*file);
        ++part_;
    }

private:
    bool is_unrelated(const toml::source_region& earlier) const {
        return !bases_[part_].contains(loading_->removals.part_of(earlier));
    }

    void conflict(const toml::source_region& here, std::string_view sentence) const {
        report(loading_->content.warnings, here, fmt::format("Conflict: {}", sentence));
    }

    void remove(const toml::table& table) {
        TableReader reader({&table}, loading_->problems);
        for (const std::string& kind : definition_kinds()) {
            const Section& section = loading_->sections.at(kind);
            std::vector<std::string> ids = reader.texts(kind, max_id_bytes, max_definitions);
            if (table[kind].is_string() && !ids.empty() && lower_case(ids[0]) == "all") ids = section.ids;
            const toml::source_region& source = reader.source_of(kind);
            for (const std::string& typed : ids) {
                const std::string id = lower_case(typed), name = fmt::format("{}.{}", kind, id);
                if (const std::size_t place = section.place_of(id); place < section.ids.size()) {
                    for (const toml::table* layer : section.layers[place])
                        if (is_unrelated(layer->source()))
                            conflict(source, fmt::format("this removes [{}], which {} sets.", name,
                                                         place_of(layer->source())));
                    remove_definition(*loading_, name, {source, fmt::format("[{}]", name)});
                } else if (!loading_->removals.removed.contains(name)) {
                    reader.complain(kind, fmt::format("There is no {} '{}' to remove.{}", kind, id,
                                                      suggestion(id, section.ids)));
                }
            }
        }
        reader.finish();
    }

    void add_layer(const std::string& kind, const std::string& id, const toml::table& table) {
        Section& section = loading_->sections[kind];
        const std::size_t place = section.place_of(id);
        if (place == section.ids.size()) {
            section.ids.push_back(id);
            section.layers.emplace_back();
        }
        const bool is_fresh = section.layers[place].empty();
        section.layers[place].push_back(&table);
        if (part_ == 0) return;
        const std::string name = kind == id ? kind : fmt::format("{}.{}", kind, id);
        if (is_fresh) set_by_mods_.erase(name);
        for (const auto& [key, node] : table) {
            const toml::node* earlier = std::exchange(set_by_mods_[name][key.str()], &node);
            if (!earlier || is_same_value(*earlier, node)) continue;
            const std::string sentence =
                fmt::format("{} also sets '{}' of [{}]. This one loads later, and wins.",
                            place_of(earlier->source()), clean_text(key.str(), max_id_bytes), name);
            if (is_unrelated(earlier->source()))
                conflict(node.source(), sentence);
            else if (loading_->removals.part_of(earlier->source()) == part_ &&
                     !loading_->content.parts[part_].mod.version.empty())
                report(loading_->content.warnings, node.source(),
                       sentence); // a spare copy of a file, most likely
        }
    }

    /// A mod for the first release may have given its own thing an id that the game has taken up since.
    bool predates(const std::string& kind, const std::string& id, const toml::table& first) const {
        const toml::array* known = loading_->first_ids ? (*loading_->first_ids)[kind].as_array() : nullptr;
        return known && loading_->content.parts[part_].mod.version.empty() &&
               first.source().path->starts_with(built_in_folder) &&
               std::ranges::none_of(
                   *known, [&](const toml::node& old) { return old.value<std::string_view>() == id; });
    }

    /// Clears the id for a table that means something new by it. False if the table has nothing left to
    /// change.
    bool make_way(const std::string& kind, const std::string& id, const toml::table& table) {
        const std::string name = fmt::format("{}.{}", kind, id);
        const bool is_whole = table.contains("name") && table.size() > 1;
        auto& removed = loading_->removals.removed;
        if (const auto gone = removed.find(name); gone != removed.end()) {
            if (!is_whole && kind != "ability" && is_unrelated(gone->second.source)) {
                conflict(table.source(), fmt::format("{} removes [{}], so this is left out.",
                                                     place_of(gone->second.source), name));
                return false;
            }
            removed.erase(gone);
            loading_->replaced.insert(name);
        }
        Section& section = loading_->sections[kind];
        const std::size_t place = section.place_of(id);
        if (place == section.ids.size() || !is_whole) return true;
        const toml::table& first = *section.layers[place].front();
        if (is_unrelated(first.source()))
            conflict(table.source(), fmt::format("{} also adds [{}]. This one loads later, and wins.",
                                                 place_of(first.source()), name));
        else if (!predates(kind, id, first))
            return true;
        section.layers[place].clear();
        loading_->replaced.insert(name);
        return true;
    }

    void gather_definitions(const std::string& kind, const toml::table& definitions) {
        const std::size_t limit =
            kind == "danger" || kind == "modifier" || kind == "reaction" || kind == "tag" ? max_in_a_mask
                                                                                          : max_definitions;
        const Section& section = loading_->sections[kind];
        for (const auto& [id, node] : entries_of(definitions)) {
            if (!is_valid_id(id))
                report(loading_->problems, node->source(),
                       "An id is 1 to 40 Latin letters, digits and underscores.");
            else if (!node->is_table())
                report(loading_->problems, node->source(),
                       fmt::format("Write this as a table: [{}.{}].", kind, id));
            else if (section.ids.size() >= limit && section.place_of(id) == section.ids.size())
                return report(loading_->problems, node->source(),
                              fmt::format("There can be at most {} of [{}].", limit, kind));
            else if (make_way(kind, id, *node->as_table()))
                add_layer(kind, id, *node->as_table());
        }
    }

    void gather_looks(const toml::table& families) {
        std::vector<std::string> known(family_names.begin(), family_names.end());
        known.insert(known.end(), {"fill", "part"});
        for (const auto& [typed, node] : entries_of(families)) {
            const std::string family(family_of_section(typed));
            if (std::ranges::count(known, family) == 0)
                report(loading_->problems, node->source(),
                       fmt::format("There are no looks of the kind '{}'.{}", clean_text(typed, max_id_bytes),
                                   suggestion(typed, known)));
            else if (!node->is_table())
                report(loading_->problems, node->source(),
                       fmt::format("Write this as a table: [look.{}.NAME].", typed));
            else if (family == "part")
                add_layer("look.part", "look.part", *node->as_table());
            else
                gather_definitions("look." + family, *node->as_table());
        }
    }

    void gather(const toml::table& file) {
        for (const auto& [key, node] : file) {
            const std::string kind(key.str());
            if (std::ranges::count(top_level_keys(), kind) == 0)
                report(loading_->problems, key.source(),
                       fmt::format("Unknown key '{}'.{}", clean_text(kind, max_id_bytes),
                                   suggestion(kind, top_level_keys())));
            else if (kind == "format") {
                if (node.value_exact<std::int64_t>() != content_format)
                    report(loading_->problems, node.source(),
                           fmt::format("This version of Throng reads 'format = {}'.", content_format));
            } else if (!node.is_table())
                report(loading_->problems, node.source(), fmt::format("'{}' must be a table.", kind));
            else if (kind == "first_ids")
                loading_->first_ids = node.as_table();
            else if (kind == "rules" || kind == "sandbox" || kind == "bastion")
                add_layer(kind, kind, *node.as_table());
            else if (kind == "look")
                gather_looks(*node.as_table());
            else if (kind != "mod" && kind != "remove")
                gather_definitions(kind, *node.as_table());
        }
    }

    Loading* loading_;
    std::size_t part_ = 0;
    std::vector<std::set<std::size_t>> bases_; ///< for each part so far, those that it may change unremarked
    std::map<std::string, std::map<std::string_view, const toml::node*>> set_by_mods_;
};

/// Nothing unless the file begins a mod.
std::optional<Manifest> manifest_in(Loading& loading, const ContentFile& file, const toml::table& parsed) {
    const toml::table* table = parsed["mod"].as_table();
    if (!table) return {};
    TableReader reader({table}, loading.problems);
    if (!file.name.ends_with('/') &&
        !lower_case("/" + file.name).ends_with(fmt::format("/{}", manifest_file))) {
        reader.complain("", fmt::format("[mod] belongs in a file named {}.", manifest_file));
        return {};
    }
    Manifest mod = read_manifest(reader, file.name.ends_with('/'));
    const std::vector<Manifest> earlier = loading.content.mods();
    if (std::ranges::count(earlier, mod.id, &Manifest::id) > 0 || earlier.size() == max_mods)
        reader.complain("id",
                        fmt::format("There can be at most {} mods, each with an id of its own.", max_mods));
    else if (const std::string lack = unmet_need(mod, earlier); !lack.empty())
        reader.complain("needs", lack);
    return mod;
}

} // namespace

std::span<const std::string> definition_kinds() {
    static const std::vector<std::string> kinds{"ability",   "class",     "weapon",  "evolution", "item",
                                                "upgrade",   "character", "enemy",   "boss",      "elite",
                                                "formation", "hazard",    "danger",  "modifier",  "map",
                                                "permanent", "challenge", "fixture", "fork",      "augment",
                                                "tag",       "reaction",  "raid",    "terrain",   "event"};
    return kinds;
}

std::vector<std::pair<std::string, const toml::node*>> entries_of(const toml::table& definitions) {
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, node] : definitions) entries.emplace_back(lower_case(trimmed(key.str())), &node);
    // toml++ sorts keys by name, but menus should list things as their author did.
    std::ranges::stable_sort(entries, {},
                             [](const auto& entry) { return entry.second->source().begin.line; });
    return entries;
}

void remove_definition(Loading& loading, const std::string& name, const Removals::Removal& removal) {
    const std::size_t dot = name.find('.');
    Section& section = loading.sections.at(name.substr(0, dot));
    const auto place = static_cast<std::ptrdiff_t>(section.place_of(name.substr(dot + 1)));
    section.ids.erase(section.ids.begin() + place);
    section.layers.erase(section.layers.begin() + place);
    loading.removals.removed[name] = removal;
}

std::deque<toml::table> gather_layers(Loading& loading) {
    for (const std::string& kind : top_level_keys()) loading.sections[kind];
    std::deque<toml::table> parsed;
    std::vector<ContentPart>& parts = loading.content.parts;
    std::vector<std::vector<const toml::table*>> tables;
    bool was_built_in = false, all_parsed = true;
    for (const ContentFile& file : loading.sources) {
        const std::string name = clean_text(file.name, max_file_name_characters);
        const toml::table* table = nullptr;
        try {
            if (kind_of_file(file.name) == FileKind::Toml)
                table = &parsed.emplace_back(parse_toml(file.text, name));
        } catch (const TomlError& error) {
            loading.problems.push_back(fmt::format("{}:{}: {}.", name, error.line, error.what()));
            all_parsed = false;
        }
        const std::optional<Manifest> mod = table ? manifest_in(loading, file, *table) : std::nullopt;
        if (parts.size() > max_mods + 2) throw ContentError(std::move(loading.problems));
        // Content that was stored before there were manifests has a mod's files straight after the built-in
        // ones.
        const bool is_built_in = parts.size() <= 1 && !mod && file.name.starts_with(built_in_folder);
        if (parts.empty() || mod || (was_built_in && !is_built_in)) {
            parts.push_back(
                {mod.value_or(Manifest{}), static_cast<std::size_t>(&file - loading.sources.data())});
            tables.emplace_back();
        }
        was_built_in = is_built_in;
        ++parts.back().file_count;
        if (table) tables.back().push_back(table);
    }
    Gatherer gatherer(loading);
    for (const std::vector<const toml::table*>& files : tables) gatherer.add_part(files);
    // Going on would report every reference into the unreadable file as broken.
    if (!all_parsed) throw ContentError(std::move(loading.problems));
    return parsed;
}

} // namespace throng
