#pragma once

#include "shared/net/address.hpp"

#include <filesystem>

namespace throng {

struct ServerConfig {
    std::string bind = "0.0.0.0";
    std::uint16_t port = default_port; ///< 0 takes any free one
    std::filesystem::path data_dir;
    std::string name = "Throng server";
    std::string password;
    int max_rooms = 16;
    std::filesystem::path content; ///< a folder of mods
    bool cheats = false;
};

} // namespace throng
