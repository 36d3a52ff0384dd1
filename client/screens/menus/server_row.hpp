#pragma once

#include "client/screens/screen.hpp"

namespace throng::client {

inline constexpr ListShape server_rows{.height = height::large};

/// A server in a list.
struct ServerRow {
    std::string name;
    std::string detail;
    std::optional<int> ping_ms; ///< the rest counts only if it has answered
    int people = 0;
    int max_rooms = 0;
    bool has_password = false;
    std::uint32_t protocol = 0;
};

/// True when it is chosen.
bool show_server(Context& context, const std::string& id, Rect rect, const ServerRow& server);

} // namespace throng::client
