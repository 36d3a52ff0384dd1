#pragma once

#include "server/common/config.hpp"
#include "server/hub/config.hpp"
#include "server/ops/allocator.hpp"
#include "server/ops/setting.hpp"

namespace throng {

/// All that a dedicated server can be told.
struct ServerOptions {
    ServerConfig server{.threads = 0, .backup_minutes = 24 * 60, .sets_slow_rooms_apart = true};
    std::optional<std::uint16_t> http_port; ///< off without one; 0 takes any free one
    std::string http_bind = "127.0.0.1";
    std::optional<std::uint16_t> rcon_port;
    std::string rcon_bind = "127.0.0.1";
    std::string rcon_password;
    bool agones = false;
    int agones_empty_seconds = 60;
    bool log_json = false;
    std::filesystem::path log_file;

    Origins origins;
};

/// And a hub.
struct HubOptions {
    hub::Config hub;
    AllocatorOptions allocator;
    std::optional<std::uint16_t> http_port;
    std::string http_bind = "127.0.0.1";
    bool log_json = false;

    Origins origins;
};

/// They refer to `options`.
std::vector<Setting> settings_of(ServerOptions& options);
std::vector<Setting> settings_of(HubOptions& options);

/// A flag beats the environment, which beats the file. With no `file`, THRONG_CONFIG may name one. Throws a
/// UsageError that names the setting.
ServerOptions gather_options(std::filesystem::path file, const std::vector<Given>& flags);
HubOptions gather_hub_options(std::filesystem::path file, const std::vector<Given>& flags);

/// Each value and where it came from, for check-config.
void print_settings(const std::vector<Setting>& settings, const Origins& origins);

} // namespace throng
