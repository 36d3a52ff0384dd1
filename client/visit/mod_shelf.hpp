#pragma once

#include "client/settings/settings.hpp"
#include "client/visit/options.hpp"
#include "shared/base/clock.hpp"
#include "shared/content/content.hpp"

namespace throng::client {

/// The mods on this computer, and the content that solo play and hosting make of those that are on.
class ModShelf {
public:
    /// A folder or a zip.
    struct Entry {
        std::filesystem::path place;
        std::string name; ///< its file's
        bool is_on = false;
        bool is_from_flag = false; ///< and so on, and loaded last
        std::vector<Manifest> mods;
        std::vector<std::string> problems; ///< in reading it, which keep it from being turned on
        std::vector<std::shared_ptr<const Catalogue>> catalogues;
        bool only_translates = true;
        std::uint64_t stamp = 0;

        std::string title() const;
    };

    /// The arguments must outlive it. Throws a UsageError for a mistake in what the options name.
    ModShelf(const Options& options, Settings& settings);

    /// Looks for files that have changed, now and then. True if that has changed `content`.
    bool watch(Seconds now);

    /// The last that could be loaded.
    const SharedContent& content() const { return content_; }
    /// Why those that are on cannot be loaded now.
    const std::vector<std::string>& problems() const { return problems_; }
    /// First those that are on, in the order of loading.
    const std::vector<Entry>& entries() const { return entries_; }
    /// Of those that are on, or of those that could be.
    std::vector<std::filesystem::path> places(bool are_on) const;
    /// The same without those that only translate, which would make a run a modded one.
    std::vector<std::filesystem::path> places_for_runs(bool are_on) const;
    const std::filesystem::path& folder() const { return folder_; }

    /// What it needs comes on with it, and what needs it goes off.
    void turn(const std::string& name, bool on);
    void move(const std::string& name, int step);

    // These throw a sentence.
    /// Copies a zip or a folder here and turns it on, in place of any other version. Returns its name.
    std::string install(const std::filesystem::path& source);
    /// Only a zip, since a folder may be somebody's work.
    void remove(const std::string& name);
    void add_examples();

private:
    std::vector<std::filesystem::path> installed() const;
    bool scan();
    void load();

    const Options* options_;
    Settings* settings_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    SharedContent content_;
    std::vector<std::string> problems_;
    Seconds next_look_ = 0;
};

/// Whether a file that was dropped on the window is meant as one.
bool looks_like_mod(const std::filesystem::path& file);

} // namespace throng::client
