#include "shared/content/art/reading.hpp"

#include "shared/base/embedded.hpp"
#include "shared/base/text.hpp"
#include "shared/content/layers.hpp"
#include "shared/content/load.hpp"
#include "shared/content/toml_text.hpp"

#include <fmt/format.h>

namespace throng {

std::span<const EmbeddedFile> look_files();
std::span<const EmbeddedFile> sound_files();

namespace {

constexpr std::size_t max_picture_bytes = 256 << 10, max_recording_bytes = 4 << 20;

toml::table parse_embedded(const EmbeddedFile& file) {
    return parse_toml(file.bytes, built_in_folder + std::string(file.name));
}

const toml::table& built_in_sounds(std::string_view name) {
    static const std::map<std::string_view, toml::table> files = [] {
        std::map<std::string_view, toml::table> all;
        for (const EmbeddedFile& file : sound_files()) all.emplace(file.name, parse_embedded(file));
        return all;
    }();
    return files.at(name);
}

/// The built-in definitions go under those that mods have made.
void lay_beneath(Section& section, const toml::table& definitions) {
    Section joined;
    for (const auto& [id, node] : entries_of(definitions)) {
        joined.ids.push_back(id);
        joined.layers.push_back({node->as_table()});
    }
    for (std::size_t i = 0; i < section.ids.size(); ++i) {
        const std::size_t place = joined.place_of(section.ids[i]);
        if (place == joined.ids.size()) {
            joined.ids.push_back(section.ids[i]);
            joined.layers.emplace_back();
        }
        std::ranges::copy(section.layers[i], std::back_inserter(joined.layers[place]));
    }
    section = std::move(joined);
}

/// By its own account; 0 if it gives none.
double seconds_of_wav(std::string_view bytes) {
    const auto number_at = [&](std::size_t start) {
        std::uint32_t number = 0;
        for (std::size_t i = std::min(start + 4, bytes.size()); i > start; --i)
            number = number << 8 | static_cast<std::uint8_t>(bytes[i - 1]);
        return number;
    };
    std::uint32_t bytes_a_second = 0;
    for (bytes.remove_prefix(12); bytes.size() > 8;) {
        const std::size_t size = std::min<std::size_t>(number_at(4), bytes.size() - 8);
        if (bytes.starts_with("fmt ")) bytes_a_second = number_at(16);
        if (bytes.starts_with("data") && bytes_a_second > 0)
            return static_cast<double>(size) / bytes_a_second;
        bytes.remove_prefix(std::min(8 + size + size % 2, bytes.size()));
    }
    return 0;
}

/// Empty if its first bytes are as they should be. The game checks the rest as it decodes them.
std::string fault_of_asset(std::string_view bytes, FileKind kind) {
    if (kind == FileKind::Recording) {
        if (bytes.size() < 12 || !bytes.starts_with("RIFF") || bytes.substr(8, 4) != "WAVE")
            return "is not a WAV file";
        const double seconds = seconds_of_wav(bytes);
        if (seconds == 0) return "is damaged or empty";
        if (seconds > longest_sound_seconds)
            return fmt::format("lasts over {} seconds", longest_sound_seconds);
        return bytes.size() > max_recording_bytes ? fmt::format("is over {} MiB", max_recording_bytes >> 20)
                                                  : "";
    }
    constexpr std::string_view png_start{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16};
    if (bytes.size() < png_start.size() + 8 || !bytes.starts_with(png_start)) return "is not a PNG file";
    if (bytes.find("IEND") == std::string_view::npos) return "is cut short";
    for (const std::size_t start : {png_start.size(), png_start.size() + 4}) {
        std::uint32_t pixels = 0;
        for (const char byte : bytes.substr(start, 4)) pixels = pixels << 8 | static_cast<std::uint8_t>(byte);
        if (pixels > widest_picture) return fmt::format("is over {} pixels wide or high", widest_picture);
    }
    return bytes.size() > max_picture_bytes ? fmt::format("is over {} KiB", max_picture_bytes >> 10) : "";
}

void warn_of_unused(Loading& loading, std::string_view kind, const std::set<std::string>& used,
                    std::string_view why) {
    const Section& section = loading.sections.find(kind)->second;
    for (std::size_t i = 0; i < section.ids.size(); ++i)
        if (is_mods(loading, section, i) && !used.contains(section.ids[i]))
            report(loading.content.warnings, section.layers[i].front()->source(),
                   fmt::format("This is never heard, since {}.", why));
}

void warn_of_unheard(Loading& loading, const Art& art) {
    std::set<std::string> sounds, instruments, maps;
    for (const ByName<LookDef>& family : art.looks)
        for (const auto& [name, look] : family) sounds.insert(look.sound);
    for (const auto& [name, theme] : art.themes)
        for (const ThemeLayer& layer : theme.layers) instruments.insert(layer.instrument);
    for (const MapDef& map : loading.content.maps) maps.insert(map.look);
    warn_of_unused(loading, "sound", sounds, "no look names it as its 'sound'");
    warn_of_unused(loading, "instrument", instruments, "no theme's layer names it");
    warn_of_unused(loading, "theme", maps, "no map's look has its name");
}

} // namespace

const toml::table& built_in_looks() {
    static const toml::table tables = [] {
        toml::table all;
        for (const EmbeddedFile& file : look_files())
            for (auto&& [name, table] : parse_embedded(file)) all.insert(name, std::move(table));
        return all;
    }();
    return tables;
}

std::string asset_key(std::string_view naming_file, std::string_view name) {
    std::string path =
        folded_text(naming_file.substr(0, naming_file.rfind('/') + 1), max_file_name_characters) +
        folded_text(name, max_file_name_characters);
    std::ranges::replace(path, '\\', '/');
    return std::filesystem::path(path).lexically_normal().generic_string();
}

bool is_mods(const Loading& loading, const Section& section, std::size_t place) {
    return loading.removals.part_of(section.layers[place].front()->source()) > 0;
}

Asset read_asset(Loading& loading, TableReader& reader, std::string_view key, std::string_view rival,
                 FileKind kind) {
    std::string name;
    reader.text(key, name, max_file_name_characters);
    const toml::source_region& source = reader.source_of(key);
    const std::size_t part = loading.removals.part_of(source);
    if (!reader.has(key) || (reader.has(rival) && loading.removals.part_of(reader.source_of(rival)) > part))
        return {};
    if (reader.has(rival) && loading.removals.part_of(reader.source_of(rival)) == part)
        reader.note_unused({rival}, fmt::format("beside '{}'", key), loading.content.warnings);

    if (loading.assets.empty())
        for (const ContentFile& file : loading.sources)
            if (kind_of_file(file.name) != FileKind::Toml)
                loading.assets[asset_key("", file.name)].first = &file;
    const auto found = loading.assets.find(asset_key(*source.path, name));
    std::string fault =
        kind_of_file(name) != kind
            ? (kind == FileKind::Picture ? "must be a .png file" : "must be a .wav file")
        : found == loading.assets.end()
            ? "is not in this mod; a path starts from this file's folder, and has / between folders"
            : "";
    if (fault.empty()) {
        auto& [file, bytes] = found->second;
        if (!bytes) bytes = std::make_shared<std::string>(from_base64(file->text).value_or(""));
        fault = fault_of_asset(*bytes, kind);
        if (fault.empty()) return {clean_text(file->name, max_file_name_characters), bytes};
    }
    reader.complain(key, fmt::format("'{}' {}.", name, fault));
    return {};
}

std::shared_ptr<const Art> read_art(Loading& loading, bool always) {
    const auto has_art = [](const auto& section) {
        const std::string& kind = section.first;
        return !section.second.ids.empty() &&
               (kind.starts_with("look.") || kind == "sound" || kind == "instrument" || kind == "theme");
    };
    if (!always && std::ranges::none_of(loading.sections, has_art)) return nullptr;
    lay_beneath(loading.sections["sound"], built_in_sounds("effects.toml"));
    for (const char* kind : {"instrument", "theme"})
        lay_beneath(loading.sections[kind], *built_in_sounds("music.toml")[kind].as_table());
    for (const auto& [family, table] : built_in_looks())
        if (family != "part")
            lay_beneath(loading.sections[fmt::format("look.{}", family.str())], *table.as_table());

    const auto art = std::make_shared<Art>();
    read_sounds(loading, *art);
    read_looks(loading, *art);
    warn_of_unheard(loading, *art);
    return art;
}

const std::shared_ptr<const Art>& built_in_art() {
    static const std::shared_ptr<const Art> art = [] {
        Loading loading;
        std::shared_ptr<const Art> read = read_art(loading, true);
        if (!loading.problems.empty()) throw ContentError(std::move(loading.problems));
        return read;
    }();
    return art;
}

} // namespace throng
