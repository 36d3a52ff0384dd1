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
std::string text_of(const toml::node& node, Setting::Kind kind, const std::string& origin) {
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
    if (kind != Setting::Kind::List) {
        require(node.is_string(), "text in quotes");
        return std::string(trimmed(node.as_string()->get()));
    }
    require(node.is_array(), R"(a list such as ["one", "two"])");
    std::string joined;
    for (const toml::node& entry : *node.as_array()) {
        require(entry.is_string(), R"(a list such as ["one", "two"])");
        joined += entry.as_string()->get() + ",";
    }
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
        std::string text = text_of(node, setting->kind, origin);
        if (setting->kind == Setting::Kind::Path && !text.empty())
            text = (file.parent_path() / text).string();
        layer.push_back({key, std::move(text), origin});
    }
    return layer;
}

} // namespace throng
