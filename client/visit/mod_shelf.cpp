#include "client/visit/mod_shelf.hpp"

#include "shared/base/text.hpp"
#include "shared/base/zip.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "shared/platform/files.hpp"

#include <fmt/format.h>

namespace throng::client {

namespace fs = std::filesystem;

namespace {

constexpr Seconds seconds_between_looks = 0.5;
/// So that a huge folder takes no more than this share of the time.
constexpr double share_for_looking = 0.01;
constexpr std::size_t most_installed = 256;

void read_entry(ModShelf::Entry& entry) try {
    if (entry.name != entry.place.filename().string() && !entry.is_from_flag)
        throw UsageError("Give it a plainer file name.");
    if (has_extension(entry.place, ".toml"))
        throw UsageError("A mod is a folder, so put this file in one of its own.");
    for (const Mod& mod : read_mods(std::span(&entry.place, 1))) {
        entry.mods.push_back(mod.manifest);
        entry.only_translates &= only_translates(mod);
        std::ranges::move(catalogues_in(mod.files), std::back_inserter(entry.catalogues));
    }
} catch (const UsageError& error) {
    entry.problems = problems_of(error);
}

bool has_mod(const ModShelf::Entry& entry, const std::string& id) {
    return std::ranges::count(entry.mods, id, &Manifest::id) > 0;
}

bool has_same_mod(const ModShelf::Entry& one, const ModShelf::Entry& other) {
    return std::ranges::any_of(one.mods, [&](const Manifest& mod) { return has_mod(other, mod.id); });
}

bool needs(const ModShelf::Entry& one, const ModShelf::Entry& other) {
    return std::ranges::any_of(one.mods, [&](const Manifest& mod) {
        return std::ranges::any_of(mod.needs, [&](const Need& need) { return has_mod(other, need.id); });
    });
}

} // namespace

bool looks_like_mod(const fs::path& file) {
    std::error_code unreadable;
    return has_extension(file, ".zip") || fs::is_directory(file, unreadable);
}

std::string ModShelf::Entry::title() const {
    return mods.size() == 1 ? mods.front().tr_label() : name;
}

/// A page stores no folders, so there the zips lie among its other files.
ModShelf::ModShelf(const Options& options, Settings& settings)
    : options_(&options), settings_(&settings),
      folder_(in_browser ? options.data_dir : options.data_dir / "mods"), content_(built_in_content()) {
    scan();
    load();
    if (!problems_.empty() && !options.content.empty()) content_ = load_modded_content(options.content);
}

std::vector<fs::path> ModShelf::installed() const {
    std::vector<fs::path> found;
    if (options_->data_dir.empty()) return found;
    std::error_code unreadable;
    for (auto entry = fs::directory_iterator(folder_, unreadable);
         entry != end(entry) && found.size() < most_installed; entry.increment(unreadable))
        if (const fs::path& place = entry->path();
            !is_hidden(place.filename()) &&
            (looks_like_mod(place) || (!in_browser && has_extension(place, ".toml"))))
            found.push_back(place);
    std::ranges::sort(found);
    return found;
}

/// True if what is on has changed.
bool ModShelf::scan() {
    std::vector<Entry> found;
    const auto add = [&](const fs::path& place, bool is_from_flag) {
        Entry entry{
            .place = place,
            .name = clean_text((is_from_flag ? place : place.filename()).string(), max_file_name_characters),
            .is_from_flag = is_from_flag,
            .stamp = stamp_of(place)};
        const auto known = std::ranges::find(entries_, entry.name, &Entry::name);
        known != entries_.end() && known->stamp == entry.stamp ? void(entry = *known) : read_entry(entry);
        entry.is_on = is_from_flag || std::ranges::count(settings_->mods, entry.name) > 0;
        // One that is being worked on takes the place of an installed copy.
        if (is_from_flag)
            std::erase_if(
                found, [&](const Entry& other) { return !other.is_from_flag && has_same_mod(entry, other); });
        found.push_back(std::move(entry));
    };
    for (const fs::path& place : installed()) add(place, false);
    for (const fs::path& place : options_->content) add(place, true);
    std::ranges::stable_sort(found, {}, [&](const Entry& entry) {
        return std::pair(!entry.is_on,
                         std::ranges::find(settings_->mods, entry.name) - settings_->mods.begin());
    });

    const auto state_of = [](const std::vector<Entry>& entries) {
        std::vector<std::pair<std::string, std::uint64_t>> state;
        for (const Entry& entry : entries)
            if (entry.is_on) state.emplace_back(entry.name, entry.stamp);
        return state;
    };
    entries_.swap(found);
    return state_of(entries_) != state_of(found);
}

void ModShelf::load() try {
    SharedContent loaded = load_modded_content(places(true));
    if (!std::ranges::equal(loaded->parts, content_->parts, {}, &ContentPart::hash, &ContentPart::hash))
        content_ = std::move(loaded);
    problems_.clear();
} catch (const UsageError& error) {
    problems_ = problems_of(error);
}

bool ModShelf::watch(Seconds now) {
    if (now < next_look_) return false;
    const SharedContent before = content_;
    const Seconds began = steady_now();
    const bool has_changed = scan();
    next_look_ =
        now + std::max(seconds_between_looks, has_changed ? 0 : (steady_now() - began) / share_for_looking);
    if (has_changed) load();
    return content_ != before;
}

std::vector<fs::path> ModShelf::places(bool are_on) const {
    std::vector<fs::path> found;
    std::size_t count = 0;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        const bool is_spare = entry->problems.empty() && (count += entry->mods.size()) <= max_mods &&
                              std::none_of(entries_.begin(), entry,
                                           [&](const Entry& other) { return has_same_mod(*entry, other); });
        if (are_on ? entry->is_on : !entry->is_on && is_spare) found.push_back(entry->place);
    }
    return found;
}

std::vector<fs::path> ModShelf::places_for_runs(bool are_on) const {
    std::vector<fs::path> found = places(are_on);
    for (const Entry& entry : entries_)
        if (entry.only_translates && !entry.mods.empty() &&
            std::ranges::none_of(entries_, [&](const Entry& other) { return needs(other, entry); }))
            std::erase(found, entry.place);
    return found;
}

void ModShelf::turn(const std::string& name, bool on) {
    std::vector<std::string>& chosen = settings_->mods;
    std::erase_if(chosen, [&](const std::string& other) { return !fs::exists(folder_ / other); });
    const auto set = [&](const auto& self, Entry& entry, bool wanted) -> void {
        if (entry.is_from_flag || std::exchange(entry.is_on, wanted) == wanted) return;
        for (Entry& other : entries_) {
            if (&other == &entry) continue;
            if (wanted && has_same_mod(entry, other)) self(self, other, false);
            if (wanted ? needs(entry, other) : needs(other, entry)) self(self, other, wanted);
        }
        std::erase(chosen, entry.name);
        if (wanted && chosen.size() < max_mods) chosen.push_back(entry.name);
    };
    if (const auto entry = std::ranges::find(entries_, name, &Entry::name); entry != entries_.end())
        set(set, *entry, on);
    scan();
    load();
}

void ModShelf::move(const std::string& name, int step) {
    std::vector<std::string>& chosen = settings_->mods;
    std::erase_if(chosen, [&](const std::string& other) {
        return std::ranges::count(entries_, other, &Entry::name) == 0;
    });
    const std::ptrdiff_t from = std::ranges::find(chosen, name) - chosen.begin(), to = from + step;
    if (std::max(from, to) >= std::ssize(chosen) || to < 0) return;
    std::swap(chosen[from], chosen[to]);
    scan();
    load();
}

std::string ModShelf::install(const fs::path& source) {
    Entry fresh;
    for (const Mod& mod : read_mods(std::span(&source, 1))) fresh.mods.push_back(mod.manifest);
    fresh.name = fresh.mods.front().id + ".zip";
    scan();
    std::vector<std::string> replaced;
    for (const Entry& entry : entries_) {
        const bool is_same = !entry.is_from_flag && has_same_mod(fresh, entry);
        if (is_same && !has_extension(entry.place, ".zip"))
            throw Failure(tr_later("{mod} is here already, as the folder {folder}.", entry.title(),
                                   entry.place.string()));
        if (is_same &&
            !std::ranges::all_of(entry.mods, [&](const Manifest& mod) { return has_mod(fresh, mod.id); }))
            throw Failure(tr_later("{file} holds this mod and others; remove that first.", entry.name));
        if (is_same) replaced.push_back(entry.name);
    }
    // One with no manifest is known by its file's name.
    if (fresh.mods.front().version.empty())
        fresh.name = fs::path(fresh.mods.front().name + ".zip").filename().string();
    if (fs::exists(folder_ / fresh.name) && std::ranges::count(replaced, fresh.name) == 0)
        throw Failure(tr_later("Another mod is installed as {file}; remove that first.", fresh.name));
    write_file_atomically(folder_ / fresh.name, fs::is_directory(source) ? pack_mods(open_tree(source))
                                                                         : read_file(source, max_zip_bytes));
    for (const std::string& name : replaced) {
        std::ranges::replace(settings_->mods, name, fresh.name);
        if (name != fresh.name) fs::remove(folder_ / name);
    }
    scan();
    turn(fresh.name, true);
    return fresh.name;
}

void ModShelf::remove(const std::string& name) {
    turn(name, false);
    if (has_extension(name, ".zip")) fs::remove(folder_ / name);
    scan();
}

void ModShelf::add_examples() {
    std::map<fs::path, std::map<std::string, std::string>> by_folder;
    for (const auto& [name, bytes] : example_mods()) by_folder[*fs::path(name).begin()][name] = bytes;
    for (const auto& [example, files] : by_folder) {
        if (std::ranges::any_of(entries_,
                                [&](const Entry& entry) { return has_mod(entry, example.string()); }))
            continue;
        if (in_browser)
            create_file_atomically(folder_ / (example.string() + ".zip"), write_zip(files),
                                   FileAccess::Shared);
        else
            for (const auto& [name, bytes] : files)
                create_file_atomically(folder_ / name, bytes, FileAccess::Shared);
    }
    scan();
}

} // namespace throng::client
