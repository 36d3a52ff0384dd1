#include "server/ops/options.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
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

void apply(Origins& origins, const std::vector<Setting>& settings, const std::vector<Given>& layer) {
    for (const Given& given : layer) {
        if (std::ranges::count(layer, given.key + "_file", &Given::key) > 0)
            throw UsageError(fmt::format("{} is also given as a file; keep one of the two.", given.origin));
        const auto setting = std::ranges::find(settings, given.key, &Setting::key);
        if (setting == settings.end())
            throw UsageError(given.origin + " is a server's setting, and not a hub's.");
        try {
            setting->set(trimmed(given.text));
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{} {}", given.origin, error.what()));
        }
        origins[given.key] = given.origin;
    }
}

Origins gather(const std::vector<Setting>& settings, std::filesystem::path file,
               const std::vector<Given>& flags) {
    Origins origins;
    if (file.empty()) file = variable_value("THRONG_CONFIG");
    if (!file.empty()) apply(origins, settings, read_config_file(file, settings));
    apply(origins, settings, read_environment(settings));
    apply(origins, settings, flags);
    return origins;
}

void refuse_without(std::string_view needed, const Origins& origins,
                    std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        if (const auto origin = origins.find(key); origin != origins.end())
            throw UsageError(fmt::format("{} has no effect without {}.", origin->second, needed));
}

} // namespace

ServerOptions gather_options(std::filesystem::path file, const std::vector<Given>& flags) {
    ServerOptions options;
    options.origins = gather(settings_of(options), std::move(file), flags);
    ServerConfig& server = options.server;
    if (!server.trusted_keys.empty() && server.trust == TrustSetting::All)
        throw UsageError(options.origins["trusted_keys"] + " has no effect unless trust is listed.");
    if (options.rcon_port && options.rcon_password.empty())
        throw UsageError(options.origins["rcon_port"] + " needs rcon_password or rcon_password_file.");
    if (!server.web_port)
        refuse_without("web_port", options.origins, {"web_dir", "web_bind", "trusted_proxies"});
    if (server.is_public && !server.hub) refuse_without("hub", options.origins, {"public"});
    server.shares_key = options.agones;
    if (server.data_dir.empty()) server.data_dir = default_data_directory() / "server";
    if (server.threads == 0)
        server.threads =
            std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads_by_default);
    return options;
}

HubOptions gather_hub_options(std::filesystem::path file, const std::vector<Given>& flags) {
    HubOptions options;
    options.origins = gather(settings_of(options), std::move(file), flags);
    if (!options.hub.web_port)
        refuse_without("web_port", options.origins, {"web_dir", "web_bind", "web_url", "trusted_proxies"});
    if (options.allocator.url.empty())
        refuse_without(
            "allocator", options.origins,
            {"allocator_fleet", "allocator_namespace", "allocator_cert", "allocator_key", "allocator_ca"});
    else
        options.hub.allocate = [allocator = AgonesAllocator(options.allocator)] {
            return allocator.allocate();
        };
    return options;
}

void print_settings(const std::vector<Setting>& settings, const Origins& origins) {
    for (const Setting& setting : settings) {
        const std::string value = setting.show();
        if (const auto origin = origins.find(setting.key); origin != origins.end())
            fmt::print("{:21} {:30} from {}\n", setting.key, value,
                       origin->second.substr(0, origin->second.rfind(": ")));
        else if (!value.empty())
            fmt::print("{:21} {}\n", setting.key, value);
    }
    fmt::print("The configuration is valid.\n");
}

} // namespace throng
