#include "shared/content/load.hpp"

#include "shared/base/embedded.hpp"
#include "shared/base/text.hpp"
#include "shared/content/checks.hpp"
#include "shared/content/layers.hpp"
#include "shared/content/mods/manifest.hpp"
#include "shared/content/mods/packing.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "shared/language/catalogue.hpp"
#include "shared/math/hash.hpp"

#include <fmt/format.h>

namespace throng {

std::span<const EmbeddedFile> embedded_content();

namespace {

/// Each takes a reading of all definitions. The built-in content needs five at most.
constexpr int most_rounds_of_removal = 12;

std::vector<ContentFile> built_in_files() {
    std::vector<ContentFile> files;
    for (const EmbeddedFile& file : embedded_content())
        files.push_back({built_in_folder + std::string(file.name), std::string(file.bytes)});
    return files;
}

void require_within_limits(std::span<const ContentFile> files) {
    std::size_t toml_bytes = 0;
    for (const ContentFile& file : files)
        toml_bytes += kind_of_file(file.name) == FileKind::Toml ? file.text.size() : 0;
    if (toml_bytes > max_toml_bytes || joined_size(files) > max_content_bytes ||
        files.size() > max_content_files)
        throw ContentError({content_limits()});
}

void require_essentials(const Loading& loading) {
    for (const char* kind :
         {"rules", "sandbox", "bastion", "fixture", "character", "upgrade", "enemy", "danger", "map"})
        if (loading.ids(kind).empty()) {
            Problems problems = loading.problems;
            problems.push_back(
                fmt::format("The content has no [{}]{}.", kind, loading.has_removed(kind) ? " left" : ""));
            throw ContentError(std::move(problems));
        }
}

/// Whatever needs something that has been removed goes too, and so on.
Loading read_what_is_left(Loading gathered) {
    for (int round = 1;; ++round) {
        require_essentials(gathered);
        Loading loading = gathered;
        read_settings(loading);
        read_definitions(loading);
        if (loading.orphans.empty()) return loading;
        if (round == most_rounds_of_removal)
            throw ContentError({place_of(loading.orphans.front().second.source) +
                                ": Too long a chain of definitions needs what this removes."});
        for (const auto& [name, removal] : loading.orphans) {
            const Section& section = gathered.sections.at(name.substr(0, name.find('.')));
            const std::size_t place = section.place_of(name.substr(name.find('.') + 1));
            if (const toml::source_region& source = section.layers[place].back()->source();
                gathered.removals.part_of(source) > 0)
                report(gathered.content.warnings, source,
                       fmt::format("Conflict: {} removes {}, so [{}] is left out.", place_of(removal.source),
                                   removal.cause, name));
            remove_definition(gathered, name, removal);
        }
    }
}

SharedContent stand_in_content;

/// An ability that is cast by another looks like its first caster, unless it names a look.
void pass_look_down(Content& content, const AbilityDef& ability) {
    for (const DefIndex next : ability.follow_ups())
        if (next != no_def && !ability.look.empty() && content.abilities[next].look.empty()) {
            content.abilities[next].look = ability.look;
            pass_look_down(content, content.abilities[next]);
        }
}

/// For content that has passed its checks.
void pass_looks_down(Content& content) {
    for (const AbilityDef& ability : content.abilities) pass_look_down(content, ability);
}

} // namespace

ContentError::ContentError(std::vector<std::string> found)
    : UsageError(fmt::format("{}", fmt::join(found, "\n"))), problems(std::move(found)) {}

std::vector<std::string> problems_of(const UsageError& error) {
    const auto* several = dynamic_cast<const ContentError*>(&error);
    return several ? several->problems : std::vector<std::string>{error.what()};
}

std::string content_limits() {
    return fmt::format("Content is limited to {} files, {} MiB of TOML, and {} MiB in all.",
                       max_content_files, max_toml_bytes >> 20, max_content_bytes >> 20);
}

Catalogues catalogues_in(std::span<const ContentFile> files) {
    Catalogues catalogues;
    for (const ContentFile& file : files)
        if (kind_of_file(file.name) == FileKind::Catalogue)
            catalogues.push_back(std::make_shared<Catalogue>(clean_text(file.name, max_file_name_characters),
                                                             from_base64(file.text).value_or("")));
    return catalogues;
}

SharedContent load_content(std::vector<ContentFile> files) {
    require_within_limits(files);
    Loading gathered{.sources = files};
    const std::deque<toml::table> parsed = gather_layers(gathered);
    Loading loading = read_what_is_left(std::move(gathered));
    check_whole(loading);
    Content& content = loading.content;
    content.art = read_art(loading);
    if (!loading.problems.empty()) throw ContentError(std::move(loading.problems));

    pass_looks_down(content);
    content.catalogues = catalogues_in(files);
    for (const auto& catalogue : content.catalogues)
        std::ranges::copy(catalogue->problems(), std::back_inserter(content.warnings));
    content.files = std::move(files);
    for (const ContentFile& file : content.files)
        content.fingerprint = hash_bytes(file.text, content.fingerprint);
    for (ContentPart& part : content.parts) {
        part.hash = hash_files(content.files_of(part));
        part.bytes = joined_size(content.files_of(part));
    }
    return std::make_shared<const Content>(std::move(content));
}

SharedContent built_in_content() {
    static const SharedContent content = load_content(built_in_files());
    return stand_in_content ? stand_in_content : content;
}

void replace_built_in_content(const std::filesystem::path& folder) {
    stand_in_content = load_content(read_whole_content(folder));
}

bool is_built_in(const Content& content) {
    constexpr std::array<std::uint64_t, 1> released{0x2b7d65b6e7b758da};
    return content.fingerprint == built_in_content()->fingerprint ||
           std::ranges::count(released, content.fingerprint) > 0;
}

SharedContent load_mods(std::span<const Mod> all, std::span<const std::string> ids) {
    const std::vector<const Mod*> mods = in_loading_order(all, ids);
    if (mods.empty()) return built_in_content();
    std::vector<ContentFile> files = built_in_files();
    for (const Mod* mod : mods) files.insert(files.end(), mod->files.begin(), mod->files.end());
    return load_content(std::move(files));
}

std::vector<std::string> ids_of(std::span<const Mod> mods) {
    std::vector<std::string> ids;
    for (const Mod& mod : mods) ids.push_back(mod.manifest.id);
    return ids;
}

SharedContent load_modded_content(std::span<const std::filesystem::path> places) {
    const std::vector<Mod> mods = read_mods(places);
    return load_mods(mods, ids_of(mods));
}

KeyInfo content_keys() {
    KeyInfo top;
    const std::vector<ContentFile> files = built_in_files();
    Loading loading{.sources = files, .info = &top};
    const std::deque<toml::table> parsed = gather_layers(loading);
    read_settings(loading);
    read_definitions(loading);
    read_art(loading, true);

    const toml::table empty;
    TableReader file({&empty}, loading.problems, nullptr, &top);
    int format = 0;
    file.whole("format", format, content_format, content_format);
    for (TableReader& manifest : file.tables("mod")) read_manifest(manifest);
    for (TableReader& removals : file.tables("remove"))
        for (const std::string& kind : definition_kinds()) removals.texts(kind, max_id_bytes);
    return top;
}

} // namespace throng
