#include "server/core/backups.hpp"

#include "server/store/backup.hpp"
#include "shared/base/log.hpp"

#include <fmt/chrono.h>

#include <sstream>

namespace throng {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view scheduled_prefix = "scheduled-", asked_prefix = "throng-";
/// So that a server which is often restarted has backups too, and one that crashes at once does not write
/// any.
constexpr std::int64_t most_minutes_to_first = 60, minutes_to_retry = 10;

std::string name_at(std::string_view prefix, std::int64_t unix_time) {
    return fmt::format("{}{:%Y%m%d-%H%M%S}.db", prefix, fmt::gmtime(static_cast<std::time_t>(unix_time)));
}

/// The files that `name_at` has named, by their time. A name outlasts copying, which a file's own date may
/// not.
std::map<std::int64_t, fs::path> backups_in(const fs::path& folder, std::string_view prefix) {
    using namespace std::chrono;
    std::map<std::int64_t, fs::path> found;
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(folder, absent)) {
        const std::string name = file.filename().string();
        std::istringstream digits(name.substr(std::min(prefix.size(), name.size())));
        unsigned date = 0, time = 0;
        if (char dash = 0; !(digits >> date >> dash >> time) || date > 30000000) continue;
        const sys_days day =
            year(static_cast<int>(date / 10000)) / month(date / 100 % 100) / std::chrono::day(date % 100);
        const std::int64_t unix_time = (day.time_since_epoch() + hours(time / 10000 % 100) +
                                        minutes(time / 100 % 100) + seconds(time % 100))
                                           .count();
        if (unix_time > 0 && name == name_at(prefix, unix_time)) found[unix_time] = file;
    }
    return found;
}

/// One from the future, as after a clock has been set back, does not count.
std::int64_t latest_of(const std::map<std::int64_t, fs::path>& backups, std::int64_t unix_time) {
    const auto later = backups.upper_bound(unix_time);
    return later == backups.begin() ? 0 : std::prev(later)->first;
}

} // namespace

Backups::Backups(const ServerConfig& config, Store& store, const Identity& key, std::int64_t unix_time)
    : config_(&config), store_(&store), key_(&key),
      last_scheduled_(latest_of(backups_in(folder(), scheduled_prefix), unix_time)) {
    last_written_ = std::max(last_scheduled_, latest_of(backups_in(folder(), asked_prefix), unix_time));
    not_before_ =
        unix_time +
        60 * (last_scheduled_ > 0 ? 1 : std::min<std::int64_t>(config.backup_minutes, most_minutes_to_first));
}

fs::path Backups::folder() const {
    return config_->backup_dir.empty() ? config_->data_dir / "backups" : config_->backup_dir;
}

void Backups::write(const std::string& name, std::int64_t unix_time, Done done) {
    start(folder() / (name.empty() ? name_at(asked_prefix, unix_time) : name), unix_time, false,
          std::move(done));
}

void Backups::update(std::int64_t unix_time) {
    const std::int64_t interval = 60 * std::int64_t{config_->backup_minutes};
    if (interval == 0 || is_writing_ || unix_time < std::max(not_before_, last_scheduled_ + interval)) return;
    is_writing_ = true;
    not_before_ = unix_time + std::min(interval, 60 * minutes_to_retry);
    start(folder() / name_at(scheduled_prefix, unix_time), unix_time, true,
          [this, unix_time](const std::string& sentence) {
              is_writing_ = false;
              write_log(last_scheduled_ == unix_time ? LogLevel::Info : LogLevel::Error, sentence);
          });
}

void Backups::start(const fs::path& file, std::int64_t unix_time, bool is_scheduled, Done done) {
    store_->do_chore([this, file, unix_time, is_scheduled, key = key_, kept = config_->backups_kept,
                      done = std::move(done)](Database& database) -> Store::Sequel {
        try {
            fs::create_directories(file.parent_path());
            write_backup(database, *key, file);
            // Only now, so that failing backups never use up the good ones.
            auto earlier = backups_in(file.parent_path(), scheduled_prefix);
            earlier.erase(unix_time);
            for (; is_scheduled && std::ssize(earlier) >= kept; earlier.erase(earlier.begin()))
                fs::remove(earlier.begin()->second);
        } catch (const std::runtime_error& error) {
            return [this, done, cause = std::string(error.what())] {
                store_->note_error();
                done(cause);
            };
        }
        return [this, file, unix_time, is_scheduled, done] {
            last_written_ = unix_time;
            if (is_scheduled) last_scheduled_ = unix_time;
            done(fmt::format("Wrote {}.", file.string()));
        };
    });
}

} // namespace throng
