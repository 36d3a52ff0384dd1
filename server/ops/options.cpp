#include "server/ops/options.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <thread>

namespace throng {
namespace {

/// The socket is served by one thread, so more than this gain little.
constexpr int most_threads_by_default = 4;

/// An empty variable counts as not set, as templates often leave them.
std::string variable_value(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return std::string(trimmed(value ? value : ""));
}

std::vector<Given> read_environment(const std::vector<Setting>& settings) {
    std::vector<Given> layer;
    for (const Setting& setting : settings)
        if (std::string text = variable_value(setting.variable()); !text.empty())
            layer.push_back({std::string(setting.key), std::move(text), setting.variable()});
    return layer;
}

void apply(ServerOptions& options, const std::vector<Setting>& settings, const std::vector<Given>& layer) {
    for (const Given& given : layer) {
        if (std::ranges::count(layer, given.key + "_file", &Given::key) > 0)
            throw UsageError(fmt::format("{} is also given as a file; keep one of the two.", given.origin));
        try {
            std::ranges::find(settings, given.key, &Setting::key)->set(trimmed(given.text));
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{} {}", given.origin, error.what()));
        }
        options.origins[given.key] = given.origin;
    }
}

} // namespace

std::string Setting::flag() const {
    std::string name = "--" + std::string(key);
    std::ranges::replace(name, '_', '-');
    return name;
}

std::string Setting::variable() const {
    std::string name = "THRONG_";
    for (const char letter : key) name += static_cast<char>(std::toupper(letter));
    return name;
}

ServerOptions gather_options(std::filesystem::path file, const std::vector<Given>& flags) {
    ServerOptions options;
    const std::vector<Setting> settings = settings_of(options);
    if (file.empty()) file = variable_value("THRONG_CONFIG");
    if (!file.empty()) apply(options, settings, read_config_file(file, settings));
    apply(options, settings, read_environment(settings));
    apply(options, settings, flags);

    ServerConfig& server = options.server;
    if (!server.trusted_keys.empty() && server.trust == TrustSetting::All)
        throw UsageError(options.origins["trusted_keys"] + " has no effect unless trust is listed.");
    if (options.rcon_port && options.rcon_password.empty())
        throw UsageError(options.origins["rcon_port"] + " needs rcon_password or rcon_password_file.");
    for (const char* key : {"web_dir", "web_bind", "trusted_proxies"})
        if (options.origins.contains(key) && !server.web_port)
            throw UsageError(options.origins[key] + " has no effect without web_port.");
    if (server.data_dir.empty()) server.data_dir = default_data_directory() / "server";
    if (server.threads == 0)
        server.threads =
            std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads_by_default);
    return options;
}

} // namespace throng
