#include "client/connection/board_query.hpp"

#include "shared/base/text.hpp"

namespace throng {
namespace {

constexpr std::size_t bytes_in_an_upload_part = 8000;
/// Within the rate at which a server takes messages.
constexpr Seconds seconds_between_parts = 1.0 / 25;

} // namespace

BoardQuery::BoardQuery(SessionOptions options, std::string submission, Seconds now)
    : ServerQuery(std::move(options),
                  {.wants_boards = true, .log_bytes = static_cast<std::uint32_t>(submission.size())}, now),
      submission_(std::move(submission)) {}

std::optional<ClientMessage> BoardQuery::next_message(Seconds now) {
    if (!next_part_ || now < *next_part_ || has_sent_all()) return {};
    next_part_ = now + seconds_between_parts;
    LogBytes part{submission_.substr(sent_, bytes_in_an_upload_part)};
    sent_ += part.bytes.size();
    return part;
}

bool BoardQuery::receive(ServerMessage message) {
    if (std::holds_alternative<AskLog>(message)) {
        next_part_ = 0;
        return false;
    }
    auto* answer = std::get_if<BoardList>(&message);
    if (!answer || answer->boards.size() != open_contests().size() ||
        answer->verdict.has_value() == submission_.empty())
        throw ProtocolError("something other than its boards");
    answer->server_name = clean_text(answer->server_name, max_server_name_characters);
    for (Board& board : answer->boards) {
        if (board.scores.size() > max_scores_on_a_board || !board.contest)
            throw ProtocolError("a board that is none");
        for (Score& score : board.scores) {
            if (score.names.size() > max_players || score.seconds < 0 || score.seconds > 1 << 24)
                throw ProtocolError("a score that is none");
            for (std::string& name : score.names) name = clean_text(name, max_name_characters);
        }
    }
    list = std::move(*answer);
    return true;
}

} // namespace throng
