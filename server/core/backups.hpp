#pragma once

#include "server/store/store.hpp"

namespace throng {

/// Writes a server's backups into their folder, when asked and by the clock, and removes the oldest of the
/// latter.
class Backups {
public:
    using Done = std::function<void(const std::string& sentence)>;

    /// The arguments must outlive it.
    Backups(const ServerConfig& config, Store& store, const Identity& key, std::int64_t unix_time);

    /// With no name, the file is named after the time.
    void write(const std::string& name, std::int64_t unix_time, Done done);
    /// Call about once a second.
    void update(std::int64_t unix_time);

    /// Unix seconds; 0 if there is none.
    std::int64_t last_written() const { return last_written_; }

private:
    std::filesystem::path folder() const;
    void start(const std::filesystem::path& file, std::int64_t unix_time, bool is_scheduled, Done done);

    const ServerConfig* config_;
    Store* store_;
    const Identity* key_;
    std::int64_t last_written_ = 0, last_scheduled_ = 0;
    std::int64_t not_before_ = 0;
    bool is_writing_ = false;
};

} // namespace throng
