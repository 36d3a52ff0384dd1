#pragma once

#include <stdexcept>
#include <string_view>
#include <toml++/toml.h>

namespace throng {

/// Of the parts of dotted keys, lists and inline tables together. Real files reach six.
inline constexpr int deepest_toml = 32;

struct TomlError : std::runtime_error {
    TomlError(std::size_t at_line, const std::string& cause) : std::runtime_error(cause), line(at_line) {}

    std::size_t line;
};

/// Every TOML text is read through here. It takes any kind of line end, and throws a TomlError.
toml::table parse_toml(std::string_view saved, std::string_view file_name = {});

} // namespace throng
