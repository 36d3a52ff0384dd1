#pragma once

#include "client/connection/playback.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/storage/replay_library.hpp"

namespace throng {

/// The input log of one run, as a server sends it. A player's is kept, and a spectator's is played. A message
/// out of turn throws a ProtocolError.
class RunLog {
public:
    explicit RunLog(bool is_watched) : is_watched_(is_watched) {}

    /// `content` is the server's at that moment.
    void receive(const LogStart& start, SharedContent content);
    void receive(const LogBytes& part);

    /// Nothing until there are steps.
    std::optional<Recording> recording(RunLabel label) const;

    /// Null until the first keyframe has come.
    Playback* playback() const { return playback_.get(); }
    /// Plays on. True if the server should be asked for a new keyframe.
    bool update(Seconds now);

private:
    bool is_watched_;
    std::optional<LogStart> start_;
    SharedContent content_;
    std::string bytes_;
    bool has_keyframe_ = false;
    std::unique_ptr<Playback> playback_;
    std::optional<Seconds> updated_at_;
    Seconds next_request_ = 0;
};

} // namespace throng
