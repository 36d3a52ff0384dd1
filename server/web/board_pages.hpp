#pragma once

#include "server/web/http_message.hpp"
#include "shared/saves/boards.hpp"

namespace throng {

HttpReply boards_page(const std::string& server_name, const std::vector<Board>& boards);
HttpReply boards_json(const std::string& server_name, const std::vector<Board>& boards);

} // namespace throng
