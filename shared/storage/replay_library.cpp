#include "shared/storage/replay_library.hpp"

#include "shared/base/errors.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/reading/indexer.hpp"

#include <fmt/format.h>

#include <fstream>

namespace throng {

namespace fs = std::filesystem;

namespace {

/// A browser holds all of its storage in memory.
constexpr std::uintmax_t most_unpinned_bytes = in_browser ? 40 << 20 : 2000 << 20;
/// More than any header takes.
constexpr std::size_t header_bytes = 2 << 20;
/// A log that has brought the game down so often is left as it is.
constexpr std::uintmax_t most_attempts = 4;
constexpr Seconds slice_seconds = 0.02;
constexpr std::string_view own_prefix = "throng-";

fs::path pin_of(fs::path file) {
    return file += ".pinned";
}

/// It is there while the replay lacks keyframes, and has a byte for each attempt that did not end.
fs::path attempts_of(fs::path file) {
    return file += ".unfinished";
}

std::vector<fs::path> replays_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code unreadable;
    for (auto entry = fs::directory_iterator(folder, unreadable); entry != end(entry);
         entry.increment(unreadable))
        if (lower_case(entry->path().extension().string()) == ".replay") files.push_back(entry->path());
    return files;
}

ReplayLibrary::Entry entry_for(const fs::path& file) {
    ReplayLibrary::Entry entry{file};
    try {
        entry.is_pinned = fs::exists(pin_of(file));
        entry.bytes = fs::file_size(file);
        std::string start(static_cast<std::size_t>(std::min<std::uintmax_t>(entry.bytes, header_bytes)),
                          '\0');
        std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
        std::string_view rest = start;
        entry.label = take_log_header(rest).label;
    } catch (const std::runtime_error& error) {
        entry.problem = sentence_of(error);
    }
    return entry;
}

void remove_with_marks(const fs::path& file) {
    for (const fs::path& part : {file, attempts_of(file), pin_of(file)}) fs::remove(part);
}

} // namespace

// A browser's storage has no folders.
ReplayLibrary::ReplayLibrary(const fs::path& data_dir, Threading threading)
    : folder_(in_browser ? data_dir : data_dir / "replays") {
    if (threading == Threading::Threads)
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

ReplayLibrary::~ReplayLibrary() {
    {
        const std::lock_guard lock(mutex_);
        thread_.request_stop();
    }
    added_.notify_one();
    thread_ = {};
    write();
    std::error_code ignored;
    if (indexer_) fs::resize_file(attempts_of(indexed_), 0, ignored);
}

fs::path ReplayLibrary::add(Recording recording, bool goes_on) {
    const RunLabel& label = recording.header.label;
    fs::path file =
        folder_ / fmt::format("{}{:016x}{}.replay", own_prefix, label.run,
                              label.first_stage > 0 ? fmt::format("-{:04x}", recording.start & 0xffff) : "");
    const std::lock_guard lock(mutex_);
    waiting_[file] = {std::move(recording), goes_on};
    added_.notify_one();
    return file;
}

void ReplayLibrary::write_waiting() {
    std::unique_lock lock(mutex_);
    const std::map<fs::path, Waiting> waiting = std::exchange(waiting_, {});
    lock.unlock();
    for (const auto& [file, added] : waiting) try {
            if (file == indexed_) indexer_.reset();
            going_on_ = added.goes_on ? file : fs::path();
            may_have_work_ = true;
            write_file_atomically(attempts_of(file), "");
            write_file_atomically(file, encode_header(added.recording.header) + added.recording.lines);
            if (!added.goes_on) remove_oldest();
        } catch (const std::runtime_error& error) {
            const std::lock_guard again(mutex_);
            trouble_ = tr_later("The replay was not saved. {cause}", sentence_of(error));
        }
}

void ReplayLibrary::write() {
    const std::lock_guard lock(files_mutex_);
    write_waiting();
}

/// Files that the player has put there, and those that cannot be read, are never removed.
void ReplayLibrary::remove_oldest() {
    std::size_t count = 0;
    std::uintmax_t bytes = 0;
    for (const Entry& entry : read_entries()) {
        if (entry.is_pinned || !entry.problem.empty() ||
            !entry.file.filename().string().starts_with(
                fmt::format("{}{:016x}", own_prefix, entry.label.run)))
            continue;
        bytes += entry.bytes;
        ++count;
        if (count <= most_unpinned && (count == 1 || bytes <= most_unpinned_bytes)) continue;
        if (entry.file == indexed_) indexer_.reset();
        remove_with_marks(entry.file);
    }
}

bool ReplayLibrary::begin_indexing() {
    for (const fs::path& file : replays_in(folder_)) {
        if (file == going_on_ || !is_unfinished(file)) continue;
        indexed_ = file;
        append_to_file(attempts_of(file), ".");
        indexer_ = std::make_unique<Indexer>(read_file(file, max_input_log_bytes));
        return true;
    }
    return false;
}

bool ReplayLibrary::work_for(Seconds seconds) {
    const std::lock_guard lock(files_mutex_);
    write_waiting();
    try {
        if (!indexer_) return may_have_work_ = may_have_work_ && begin_indexing();
        for (const Seconds deadline = steady_now() + seconds; indexer_->advance();)
            if (steady_now() > deadline) return true;
        if (const std::optional<std::string> indexed = std::exchange(indexer_, nullptr)->finish())
            write_file_atomically(indexed_, *indexed);
        fs::remove(attempts_of(indexed_));
    } catch (const std::exception&) {
        // The replay plays as it is, and its attempts run out.
        indexer_.reset();
        may_have_work_ = false;
    }
    return true;
}

void ReplayLibrary::work(Seconds seconds) {
    if (!thread_.joinable()) work_for(seconds);
}

void ReplayLibrary::run(const std::stop_token& stop) {
    lower_thread_priority();
    while (!stop.stop_requested()) {
        const bool has_more = work_for(slice_seconds);
        std::unique_lock lock(mutex_);
        // The short wait lets the game have the folder.
        added_.wait_for(lock, has_more ? std::chrono::milliseconds(1) : std::chrono::seconds(1),
                        [&] { return !waiting_.empty() || stop.stop_requested(); });
    }
}

std::vector<ReplayLibrary::Entry> ReplayLibrary::read_entries() const {
    std::vector<Entry> entries;
    for (const fs::path& file : replays_in(folder_)) entries.push_back(entry_for(file));
    std::ranges::sort(entries, std::greater{},
                      [](const Entry& entry) { return std::tie(entry.label.played_at, entry.file); });
    return entries;
}

std::vector<ReplayLibrary::Entry> ReplayLibrary::list() {
    const std::lock_guard lock(files_mutex_);
    write_waiting();
    return read_entries();
}

void ReplayLibrary::set_pinned(const fs::path& file, bool pinned) {
    pinned ? write_file_atomically(pin_of(file), "") : void(fs::remove(pin_of(file)));
}

void ReplayLibrary::remove(const fs::path& file) {
    const std::lock_guard lock(files_mutex_);
    if (file == indexed_) indexer_.reset();
    remove_with_marks(file);
}

bool ReplayLibrary::is_unfinished(const fs::path& file) {
    std::error_code absent;
    return fs::file_size(attempts_of(file), absent) < most_attempts;
}

Sentence ReplayLibrary::take_trouble() {
    const std::lock_guard lock(mutex_);
    return std::exchange(trouble_, {});
}

} // namespace throng
