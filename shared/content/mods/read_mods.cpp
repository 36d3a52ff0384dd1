#include "shared/content/mods/read_mods.hpp"

#include "shared/base/embedded.hpp"
#include "shared/base/text.hpp"
#include "shared/base/zip.hpp"
#include "shared/content/art/art.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/manifest.hpp"
#include "shared/content/mods/packing.hpp"
#include "shared/content/toml_text.hpp"
#include "shared/math/hash.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

namespace throng {

std::span<const EmbeddedFile> example_mod_files();

namespace fs = std::filesystem;

namespace {

/// The loader says what is wrong with one that cannot be read.
toml::table parse_leniently(const ContentFile& file) try {
    return parse_toml(file.text, clean_text(file.name, max_file_name_characters));
} catch (const TomlError&) {
    return {};
}

/// The pictures and recordings that a file names. Nothing else of a mod's is read, however large.
std::vector<std::string> named_assets(const toml::table& file) {
    std::vector<std::string> names;
    const auto note = [&](const toml::node* group, std::string_view key) {
        if (!group || !group->is_table()) return;
        for (const auto& [id, entry] : *group->as_table())
            if (const auto name = toml::node_view(entry)[key].value_exact<std::string>())
                names.push_back(*name);
    };
    note(file.get("sound"), "file");
    if (const toml::table* families = file["look"].as_table())
        for (const auto& [family, looks] : *families) note(&looks, "picture");
    return names;
}

ContentFile made_up_manifest(const std::string& folder) {
    constexpr std::size_t most_characters = max_mod_name_bytes / 4;
    std::string name = folder.substr(folder.rfind('/') + 1);
    if (has_extension(name, ".zip")) name.resize(name.size() - 4);
    std::string id = id_from(name);
    if (id != lower_case(name)) id = fmt::format("{:.31}_{:08x}", id, hash_bytes(name) >> 32);
    name = clean_text(name, name.size() <= max_mod_name_bytes ? name.size() : most_characters);
    std::ostringstream text;
    text << toml::table{{"mod", toml::table{{"id", id}, {"name", name}}}};
    return {folder + "/", text.str()};
}

class TreeReader {
public:
    explicit TreeReader(const FileTree& tree) : tree_(&tree) {}

    std::vector<Mod> read() {
        std::map<fs::path, Draft> drafts; // by the manifest's folder
        std::vector<std::pair<fs::path, ContentFile>> others;
        for (const fs::path& path : tree_->files) {
            if (!has_extension(path, ".toml")) continue;
            ContentFile file = take(path);
            if (lower_case(path.filename().string()) == manifest_file &&
                parse_leniently(file).contains("mod"))
                drafts[path.parent_path()].push_back(std::move(file));
            else
                others.emplace_back(path, std::move(file));
        }
        const auto owner_of = [&](fs::path path) -> Draft* {
            for (path = path.parent_path(); !path.empty() && !drafts.contains(path);)
                path = path.parent_path();
            return drafts.contains(path) ? &drafts.at(path) : nullptr;
        };
        Draft loose{made_up_manifest(tree_->name)};
        for (auto& [path, file] : others)
            (owner_of(path) ? *owner_of(path) : loose).push_back(std::move(file));

        std::vector<Mod> mods;
        if (loose.size() > 1) mods.push_back(finish(std::move(loose)));
        const bool has_loose_files = !mods.empty();
        for (const fs::path& path : tree_->files)
            if (has_extension(path, ".zip") && !path.has_parent_path() && !owner_of(path) &&
                !has_extension(tree_->name, ".zip"))
                add_zip(mods, path, has_loose_files);
        for (auto& [folder, draft] : drafts) {
            const auto is_own = [&, own = &draft](const fs::path& path) { return owner_of(path) == own; };
            mods.push_back(finish(std::move(draft), is_own));
        }
        if (mods.empty()) throw UsageError(tr_later("There is no .toml file in {place}.", tree_->name));
        std::ranges::stable_sort(mods, {}, [](const Mod& mod) { return mod.files.front().name; });
        return mods;
    }

private:
    using Draft = std::vector<ContentFile>;

    ContentFile take(const fs::path& path) {
        ContentFile file{tree_->name + "/" + path.generic_string()};
        const bool is_toml = has_extension(path, ".toml");
        std::size_t& left = is_toml ? toml_bytes_left_ : asset_bytes_left_;
        file.text = tree_->read(path, left);
        if (file.text.size() > left || ++files_ > max_content_files)
            throw ContentError(
                {fmt::format("{}: {}", clean_text(file.name, max_file_name_characters), content_limits())});
        left -= file.text.size();
        if (!is_toml) file.text = to_base64(file.text);
        return file;
    }

    Mod finish(Draft draft, const std::function<bool(const fs::path&)>& is_own = {}) {
        std::set<std::string> wanted;
        for (const ContentFile& file : draft)
            for (const std::string& name : named_assets(parse_leniently(file)))
                wanted.insert(asset_key(file.name, name));
        Mod mod{.files = std::move(draft)};
        // The first release's mods have no manifest, and may lie among anything.
        const bool has_manifest = !mod.files.front().name.ends_with('/');
        for (const fs::path& path : tree_->files)
            if (const FileKind kind = kind_of_file(path.string());
                kind == FileKind::Catalogue
                    ? has_manifest && is_own(path)
                    : kind != FileKind::Toml &&
                          wanted.erase(asset_key(tree_->name + "/", path.generic_string())) > 0)
                mod.files.push_back(take(path));

        Problems problems;
        const toml::table first = parse_leniently(mod.files.front());
        TableReader top({&first}, problems);
        for (TableReader& table : top.tables("mod")) mod.manifest = read_manifest(table, !has_manifest);
        if (!problems.empty()) throw ContentError(std::move(problems));
        return mod;
    }

    /// Among loose files, which is how the first release's mods are, a zip may be only a spare copy of them.
    void add_zip(std::vector<Mod>& mods, const fs::path& path, bool needs_manifest) const {
        try {
            const FileTree zip =
                open_zip(tree_->name + "/" + path.string(), tree_->read(path, max_zip_bytes));
            for (Mod& mod : TreeReader(zip).read())
                if (!needs_manifest || !mod.manifest.version.empty()) mods.push_back(std::move(mod));
        } catch (const UsageError&) {
            if (!needs_manifest) throw;
        }
        if (mods.size() > max_mods)
            throw UsageError(fmt::format("{} holds more than {} mods.", tree_->name, max_mods));
    }

    const FileTree* tree_;
    std::size_t files_ = 0, toml_bytes_left_ = max_toml_bytes, asset_bytes_left_ = max_content_bytes / 4 * 3;
};

} // namespace

std::vector<Mod> read_mods(const FileTree& tree) {
    return TreeReader(tree).read();
}

std::vector<Mod> read_mods(std::span<const fs::path> places, std::vector<Mod> mods) {
    for (const fs::path& place : places)
        for (Mod& mod : read_mods(open_tree(place))) {
            for (const Mod& other : mods)
                if (other.manifest.id == mod.manifest.id)
                    throw UsageError(fmt::format("{} and {} are both the mod '{}'; keep one of them.",
                                                 other.files.front().name, mod.files.front().name,
                                                 mod.manifest.id));
            if (mods.size() == max_mods)
                throw UsageError(fmt::format("There can be at most {} mods.", max_mods));
            mods.push_back(std::move(mod));
        }
    return mods;
}

bool only_translates(const Mod& mod) {
    toml::table first = parse_leniently(mod.files.front());
    first.erase("format");
    return first.size() == 1 && mod.files.size() > 1 &&
           std::all_of(mod.files.begin() + 1, mod.files.end(), [](const ContentFile& file) {
               return kind_of_file(file.name) == FileKind::Catalogue;
           });
}

std::vector<ContentFile> read_whole_content(const fs::path& folder) {
    std::vector<ContentFile> files = read_mods(open_tree(folder)).front().files;
    files.erase(files.begin());
    return files;
}

std::vector<const Mod*> in_loading_order(std::span<const Mod> all, std::span<const std::string> ids) {
    std::vector<const Mod*> ordered;
    std::set<const Mod*> met; // so that mods which need each other are left for the loader to refuse
    const auto add = [&](const auto& self, const Mod& mod) -> void {
        if (!met.insert(&mod).second) return;
        for (const Mod& other : all)
            if (std::ranges::count(mod.manifest.needs, other.manifest.id, &Need::id) > 0) self(self, other);
        ordered.push_back(&mod);
    };
    for (const Mod& mod : all)
        if (std::ranges::count(ids, mod.manifest.id) > 0) add(add, mod);
    return ordered;
}

std::string pack_mods(const FileTree& tree) {
    constexpr std::size_t max_note_bytes = 256 << 10;
    std::set<std::string> used;
    for (const Mod& mod : read_mods(tree))
        for (const ContentFile& file : mod.files) used.insert(file.name);
    std::map<std::string, std::string> files;
    for (const fs::path& path : tree.files) {
        const std::string name = path.generic_string();
        if (has_extension(path, ".zip") && std::ranges::any_of(used, [&](const std::string& file) {
                return file.starts_with(tree.name + "/" + name);
            }))
            throw UsageError(fmt::format(
                "{} holds the zip {}, which is a mod too; move it out, or unpack it.", tree.name, name));
        if (used.contains(tree.name + "/" + name)) {
            files[name] = tree.read(path, max_content_bytes);
        } else if (has_extension(path, ".txt") || has_extension(path, ".md") ||
                   lower_case(path.filename().string()).starts_with("licen")) {
            if (std::string note = tree.read(path, max_note_bytes); note.size() <= max_note_bytes)
                files[name] = std::move(note);
        }
    }
    return write_zip(files);
}

std::map<std::string, std::string> example_mods() {
    std::map<std::string, std::string> files;
    for (const EmbeddedFile& file : example_mod_files()) files.emplace(file.name, file.bytes);
    return files;
}

} // namespace throng
