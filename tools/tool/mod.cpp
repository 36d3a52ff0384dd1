#include "shared/base/embedded.hpp"
#include "shared/base/text.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "shared/platform/files.hpp"
#include "shared/report/report.hpp"
#include "tools/tool/commands.hpp"
#include "tools/tool/schema.hpp"

#include <fmt/format.h>

#include <set>

namespace throng {

std::span<const EmbeddedFile> mod_template_files();

namespace fs = std::filesystem;

namespace {

using ModFiles = std::map<std::string, std::string>;

constexpr std::string_view schema_file = "throng.schema.json";

std::string with_replaced(std::string text, std::string_view old, std::string_view fresh) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size()))
        text.replace(at, old.size(), fresh);
    return text;
}

/// Its ids begin with the mod's, so that two mods made from it do not collide.
ModFiles template_for(const std::string& folder) {
    constexpr std::size_t longest_id = 30;
    std::string id;
    for (const char letter : lower_case(folder).substr(0, longest_id))
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            id += letter;
        else if (!id.empty() && id.back() != '_')
            id += '_';
    if (id.ends_with('_')) id.pop_back();
    if (id.empty() || id == "throng") id = "my_mod";
    const std::string name =
        clean_text(folder, folder.size() <= max_mod_name_bytes ? folder.size() : max_mod_name_bytes / 4);
    ModFiles files;
    for (const EmbeddedFile& file : mod_template_files())
        files[std::string(file.name)] = with_replaced(with_replaced(std::string(file.bytes), "my_mod", id),
                                                      R"("My mod")", Report(name.empty() ? id : name).dump());
    return files;
}

ModFiles example_called(std::string_view typed) {
    ModFiles files;
    std::set<std::string> ids;
    for (const auto& [name, bytes] : example_mods())
        if (const std::size_t slash = name.find('/');
            *ids.insert(name.substr(0, slash)).first == lower_case(trimmed(typed)))
            files[name.substr(slash + 1)] = bytes;
    if (files.empty())
        throw UsageError(fmt::format("There is no example '{}'; there are {}.",
                                     clean_text(typed, max_id_bytes), fmt::join(ids, " and ")));
    return files;
}

Report start_mod(const ModOptions& options) {
    const fs::path& folder = options.folder;
    if (fs::exists(folder) && !(fs::is_directory(folder) &&
                                std::ranges::all_of(fs::directory_iterator(folder), [](const auto& entry) {
                                    return is_hidden(entry.path().filename());
                                })))
        throw UsageError(fmt::format("{} has something in it already; name a new folder.", folder.string()));
    ModFiles files =
        options.example.empty()
            ? template_for((absolute_path(folder) / "").lexically_normal().parent_path().filename().string())
            : example_called(options.example);
    files[std::string(schema_file)] = content_schema().dump() + "\n";
    Report names = Report::array();
    for (const auto& [name, bytes] : files) {
        create_file_atomically(folder / name,
                               name.ends_with(".toml") ? fmt::format("#:schema ./{}\n{}", schema_file, bytes)
                                                       : bytes,
                               FileAccess::Shared);
        names.push_back(name);
    }
    const Manifest mod = load_modded_content(folder)->mods().at(0);
    fmt::print(stderr, "Play it with: throng --content \"{}\"\n", folder.string());
    return {{"id", mod.id}, {"folder", folder.string()}, {"files", names}};
}

Report pack_mod(const ModOptions& options) {
    if (!has_extension(options.file, ".zip"))
        throw UsageError(
            fmt::format("The name of a zip ends in .zip, which {} does not.", options.file.string()));
    if (!fs::is_directory(options.folder))
        throw UsageError(fmt::format("{} is not a folder.", options.folder.string()));
    const std::string zip = pack_mods(open_tree(options.folder));
    // First under the folder's name, which is where a mistake has to be mended.
    const std::vector<Mod> needed = read_mods(options.content),
                           all = read_mods(std::span(&options.folder, 1), needed);
    print_warnings(load_mods(all, ids_of(all))->warnings);
    write_file_atomically(options.file, zip);
    const Manifest& mod = all.at(needed.size()).manifest;
    return {{"id", mod.id}, {"version", mod.version}, {"file", options.file.string()}, {"bytes", zip.size()}};
}

} // namespace

int run_mod(const ModOptions& options, bool json) {
    if (options.action == ModOptions::Action::Schema)
        fmt::print("{}\n", content_schema().dump(json ? -1 : 1));
    else
        print_report(options.action == ModOptions::Action::New ? start_mod(options) : pack_mod(options),
                     json);
    return 0;
}

int run_content(const std::vector<std::filesystem::path>& places, bool json) {
    const SharedContent content = load_modded_content(places);
    Report mods = Report::array();
    for (const Manifest& mod : content->mods())
        mods.push_back({{"id", mod.id}, {"name", mod.name}, {"version", mod.version}});
    print_warnings(content->warnings);
    const auto evolutions = std::ranges::count_if(
        content->weapons, [](const WeaponDef& weapon) { return weapon.recipe.has_value(); });
    const auto bosses = std::ranges::count(content->enemies, true, &EnemyDef::boss);
    print_report({{"characters", content->characters.size()},
                  {"weapons", std::ssize(content->weapons) - evolutions},
                  {"evolutions", evolutions},
                  {"forks", content->forks.size()},
                  {"augments", content->augments.size()},
                  {"reactions", content->reactions.size()},
                  {"tags", content->tags.size()},
                  {"raids", content->raids.size()},
                  {"classes", content->classes.size()},
                  {"items", content->items.size()},
                  {"upgrades", content->upgrades.size()},
                  {"enemies", std::ssize(content->enemies) - bosses},
                  {"elites", content->elites.size()},
                  {"bosses", bosses},
                  {"formations", content->formations.size()},
                  {"hazards", content->hazards.size()},
                  {"modifiers", content->modifiers.size()},
                  {"events", content->events.size()},
                  {"terrain", content->terrain.size()},
                  {"maps", content->maps.size()},
                  {"fixtures", content->fixtures.size()},
                  {"permanent_upgrades", content->permanents.size()},
                  {"challenges", content->challenges.size()},
                  {"mods", mods},
                  {"warnings", content->warnings}},
                 json);
    return 0;
}

} // namespace throng
