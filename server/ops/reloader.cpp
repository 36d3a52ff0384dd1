#include "server/ops/reloader.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/log.hpp"

namespace throng {
namespace {

constexpr std::size_t most_problems_told = 8;

} // namespace

void Reloader::reload(const Server::Reply& reply) try {
    const ServerOptions wanted = read_();
    server_->reload(wanted.server, [this, wanted, reply](const std::vector<std::string>& problems) {
        problems.empty() ? finish(wanted, reply) : refuse(problems, reply);
    });
} catch (const UsageError& error) {
    refuse({error.what()}, reply);
}

void Reloader::refuse(const std::vector<std::string>& problems, const Server::Reply& reply) {
    has_failed_ = true;
    std::vector<std::string> lines{"Nothing was reloaded, so the settings and the mods stay as they were."};
    std::ranges::copy(std::span(problems).first(std::min(problems.size(), most_problems_told)),
                      std::back_inserter(lines));
    for (const std::string& line : lines) log_error("{}", line);
    reply(fmt::format("{}", fmt::join(lines, "\n")));
}

void Reloader::finish(ServerOptions wanted, const Server::Reply& reply) {
    has_failed_ = false;
    if (!wanted.rcon_password.empty() && set_rcon_password)
        set_rcon_password(running_.rcon_password = wanted.rcon_password);
    // A port of 0 is still what was asked for, whichever the server took.
    const auto ports = std::pair(running_.server.port, running_.server.web_port);
    running_.server = server_->config();
    std::tie(running_.server.port, running_.server.web_port) = ports;

    const std::vector<Setting> have = settings_of(running_), want = settings_of(wanted);
    std::vector<std::string_view> waiting;
    for (std::size_t i = 0; i < have.size(); ++i)
        if (have[i].show() != want[i].show()) waiting.push_back(have[i].key);
    const ModLibrary& library = server_->mods();
    std::string answer = fmt::format("Reloaded the settings and {} mods.", library.mods.size());
    if (!library.warnings.empty())
        answer += fmt::format(" Warnings, which mods lists: {}.", library.warnings.size());
    if (!waiting.empty()) answer += fmt::format(" These need a restart: {}.", fmt::join(waiting, ", "));
    log_info("{}", answer);
    reply(answer);
}

} // namespace throng
