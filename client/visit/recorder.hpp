#pragma once

#include "client/connection/session.hpp"
#include "shared/storage/replay_library.hpp"

namespace throng::client {

/// Puts a session's runs into the library: when they end, and now and then in case the game does not get so
/// far.
class Recorder {
public:
    /// Both must outlive it.
    Recorder(Session& session, ReplayLibrary& library) : session_(&session), library_(&library) {}
    ~Recorder() { save(false); }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Call once a frame.
    void update(const std::array<std::string, max_players>& names, Seconds now);
    void save(bool goes_on);

    /// Of the current or last run; empty if there is none.
    const std::filesystem::path& file() const { return file_; }

private:
    void update_label();

    Session* session_;
    ReplayLibrary* library_;
    RunLabel label_;
    bool is_open_ = false;
    Seconds next_save_ = 0;
    std::filesystem::path file_;
};

} // namespace throng::client
