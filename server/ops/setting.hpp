#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace throng {

inline constexpr int config_format = 1;

/// One option, described once for the flag, the environment variable and the file.
struct Setting {
    enum class Kind : std::uint8_t { Text, Path, Number, Switch, List, Paths };
    std::string_view key;
    Kind kind;
    std::string_view help;
    /// Throws the rest of a sentence that begins with the setting's name. A list has commas, and
    /// several paths have a line each.
    std::function<void(std::string_view)> set;
    std::function<std::string()> show; ///< never a secret

    std::string flag() const;
    std::string variable() const;
};

/// A value as it was given, and where.
struct Given {
    std::string key;
    std::string text;
    std::string origin; ///< such as "--port", or "server.toml:3: port"
};

/// Throws a UsageError with the line and the cause. Paths become relative to the file's folder.
std::vector<Given> read_config_file(const std::filesystem::path& file, const std::vector<Setting>& settings);

/// By key, for the settings that are not at their default: the flag, variable or line that set it.
using Origins = std::map<std::string, std::string, std::less<>>;

} // namespace throng
