#include "server/ops/setting.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/content/toml_text.hpp"
#include "shared/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace throng {
namespace {

constexpr std::size_t max_config_bytes = 64 << 10;
constexpr std::size_t max_key_characters = 60;

toml::table parse(const std::filesystem::path& file) try {
    return parse_toml(read_file(file, max_config_bytes));
} catch (const TomlError& error) {
    throw UsageError(fmt::format("{}:{}: {}.", file.string(), error.line, error.what()));
} catch (const std::runtime_error& error) {
    throw UsageError(error.what());
}

/// As a flag would give it. A wrong value is not quoted, since it may be a secret.
std::string text_of(const toml::node& node, Setting::Kind kind, const std::string& origin,
                    const std::filesystem::path& folder) {
    const auto require = [&](bool holds, std::string_view wanted) {
        if (!holds) throw UsageError(fmt::format("{} must be {}.", origin, wanted));
    };
    if (kind == Setting::Kind::Number) {
        require(node.is_integer(), "a whole number, without quotes");
        return std::to_string(node.as_integer()->get());
    }
    if (kind == Setting::Kind::Switch) {
        require(node.is_boolean(), "true or false, without quotes");
        return node.as_boolean()->get() ? "true" : "false";
    }
    const bool has_paths = kind == Setting::Kind::Path || kind == Setting::Kind::Paths;
    const auto text_in = [&](const toml::node& entry, std::string_view wanted) {
        require(entry.is_string(), wanted);
        const std::string text(trimmed(entry.as_string()->get()));
        return has_paths && !text.empty() ? (folder / text).string() : text;
    };
    if (kind != Setting::Kind::List && !(kind == Setting::Kind::Paths && node.is_array()))
        return text_in(node, "text in quotes");
    constexpr std::string_view list = R"(a list such as ["one", "two"])";
    require(node.is_array(), list);
    std::string joined;
    for (const toml::node& entry : *node.as_array())
        joined += text_in(entry, list) + (has_paths ? "\n" : ",");
    return joined;
}

} // namespace

std::vector<Given> read_config_file(const std::filesystem::path& file, const std::vector<Setting>& settings) {
    const toml::table table = parse(file);
    if (const toml::node* format = table.get("format");
        format && format->value_exact<std::int64_t>() != config_format)
        throw UsageError(
            fmt::format("{}:{}: format must be the number {}, the only one that this version reads.",
                        file.string(), format->source().begin.line, config_format));
    std::vector<Given> layer;
    for (const auto& [typed, node] : table) {
        std::string key = folded_text(typed.str(), max_key_characters);
        std::ranges::replace(key, '-', '_');
        if (key == "format" && node.value_exact<std::int64_t>() == config_format) continue;
        const std::string origin = fmt::format("{}:{}: {}", file.string(), typed.source().begin.line, key);
        const auto setting = std::ranges::find(settings, key, &Setting::key);
        if (setting == settings.end())
            throw UsageError(origin + (node.is_table()
                                           ? " is a section, and settings belong at the top level."
                                           : " is not a setting; throng-server --help lists them."));
        if (std::ranges::count(layer, key, &Given::key) > 0) throw UsageError(origin + " is set twice.");
        layer.push_back({key, text_of(node, setting->kind, origin, file.parent_path()), origin});
    }
    return layer;
}

} // namespace throng
