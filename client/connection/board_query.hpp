#pragma once

#include "client/connection/server_query.hpp"

namespace throng {

/// Fetches a server's boards, after sending it a run if there is one.
class BoardQuery final : public ServerQuery {
public:
    /// `submission` is as `submission_of` makes it, or empty.
    BoardQuery(SessionOptions options, std::string submission, Seconds now);

    bool has_sent_all() const { return sent_ == submission_.size(); }

    /// Its boards are in the order of `open_contests`, by the server's clock.
    std::optional<BoardList> list;

private:
    bool receive(ServerMessage message) override;
    std::optional<ClientMessage> next_message(Seconds now) override;

    std::string submission_;
    std::size_t sent_ = 0;
    std::optional<Seconds> next_part_; ///< once the server has asked
};

} // namespace throng
