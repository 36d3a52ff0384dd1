#pragma once

#include "server/common/config.hpp"

#include <functional>
#include <map>

namespace throng {

inline constexpr int config_format = 1;

/// All that a dedicated server can be told.
struct ServerOptions {
    ServerConfig server{.threads = 0, .sets_slow_rooms_apart = true};
    std::optional<std::uint16_t> http_port; ///< off without one; 0 takes any free one
    std::string http_bind = "127.0.0.1";
    std::optional<std::uint16_t> rcon_port;
    std::string rcon_bind = "127.0.0.1";
    std::string rcon_password;
    bool agones = false;
    int agones_empty_seconds = 60;
    bool log_json = false;

    /// By key, for those that are not at their default: the flag, variable or line that set it.
    std::map<std::string, std::string, std::less<>> origins;
};

/// One option, described once for the flag, the environment variable and the file.
struct Setting {
    enum class Kind : std::uint8_t { Text, Path, Number, Switch, List };
    std::string_view key;
    Kind kind;
    std::string_view help;
    /// Throws the rest of a sentence that begins with the setting's name. A list has commas.
    std::function<void(std::string_view)> set;
    std::function<std::string()> show; ///< never a secret

    std::string flag() const;
    std::string variable() const;
};

/// They refer to `options`.
std::vector<Setting> settings_of(ServerOptions& options);

/// A value as it was given, and where.
struct Given {
    std::string key;
    std::string text;
    std::string origin; ///< such as "--port", or "server.toml:3: port"
};

/// Throws a UsageError with the line and the cause. Paths become relative to the file's folder.
std::vector<Given> read_config_file(const std::filesystem::path& file, const std::vector<Setting>& settings);

/// A flag beats the environment, which beats the file. With no `file`, THRONG_CONFIG may name one. Throws a
/// UsageError that names the setting.
ServerOptions gather_options(std::filesystem::path file, const std::vector<Given>& flags);

} // namespace throng
