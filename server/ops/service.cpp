#include "server/ops/service.hpp"

#include "server/ops/agones.hpp"
#include "server/ops/event_loop.hpp"
#include "server/ops/health.hpp"
#include "server/ops/json_log.hpp"
#include "server/ops/log_file.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/rcon.hpp"
#include "server/ops/reloader.hpp"
#include "server/web/site.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/log.hpp"
#include "shared/crash/reports.hpp"
#include "shared/net/discovery/survey.hpp"
#include "shared/platform/background_output.hpp"
#include "shared/platform/console.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/stop_requests.hpp"
#include "shared/report/report.hpp"

namespace throng {
namespace {

constexpr Seconds health_patience = 2;
/// To the command that stops it.
constexpr Seconds time_to_reply = 0.2;

/// A server, with everything that watches or steers it.
class Service {
public:
    Service(const ServerOptions& options, const std::function<ServerOptions()>& read,
            BackgroundOutput& output)
        : options_(&options), output_(&output), server_(options.server), reloader_(server_, options, read) {
        server_.supervisor = {[this](const Server::Reply& reply) { reloader_.reload(reply); },
                              [this] { stop_at_ = std::min(stop_at_, steady_now() + time_to_reply); }};
        check_buffers(*server_.socket());
        server_.store().lower_priority();
        loop_.after_tick = [this](const TickTiming& tick) { after_tick(tick); };
        if (options.rcon_port) {
            rcon_.emplace(loop_, server_, Address{options.rcon_bind, *options.rcon_port},
                          options.rcon_password);
            reloader_.set_rcon_password = [this](const std::string& password) {
                rcon_->set_password(password);
            };
            log_info("RCON is on {} (TCP)", Address{options.rcon_bind, rcon_->port()}.text());
        }
        post_status();
        if (options.http_port)
            health_.emplace(Address{options.http_bind, *options.http_port}, shared_status_);
        if (options.agones) agones_.emplace(shared_status_, options.agones_empty_seconds);
        server_.announce();
    }

    void run() {
        loop_.run();
        server_.shut_down();
        if (const std::string trouble = server_.store().trouble().english(); !trouble.empty())
            throw std::runtime_error("Not everything was saved. " + trouble);
    }

private:
    void stop() {
        log_info("Shutting down; runs to save: {}", server_.census().runs);
        loop_.stop();
    }

    void post_status() {
        next_status_ = steady_now() + SharedStatus::interval;
        shared_status_.post(
            {.draining = server_.is_draining(),
             .rooms = static_cast<int>(server_.rooms().size()),
             .max_rooms = server_.config().max_rooms,
             .host_id = server_.reach().is_registered() ? server_.reach().host_id() : "",
             .metrics = options_->http_port
                            ? write_metrics(server_, ticks_, rcon_ ? rcon_->failed_logins() : 0,
                                            reloader_.has_failed())
                            : ""});
    }

    void after_tick(const TickTiming& tick) {
        ticks_.note(tick);
        if (StopRequests::take_stop() || steady_now() >= stop_at_) return stop();
        if (StopRequests::take_reload()) reloader_.reload([](const std::string&) {});
        if (StopRequests::take_drain()) server_.drain();
        if (agones_ && agones_->is_spent() && server_.rooms().empty()) server_.drain();
        // The last players are given a moment to hear why they were sent away.
        if (!server_.is_draining() || !server_.rooms().empty())
            last_in_use_ = steady_now();
        else if (server_.is_idle() || steady_now() - last_in_use_ > 1)
            return stop();
        if (steady_now() < next_status_) return;
        for (const std::string& line : console_.take_lines())
            run_command(server_, line, [this](const std::string& answer) {
                if (options_->log_json) return log_info("{}", answer);
                output_->print(answer + "\n");
            });
        post_status();
    }

    const ServerOptions* options_;
    BackgroundOutput* output_;
    Console console_;
    SharedStatus shared_status_;
    std::optional<Agones> agones_;
    std::optional<HealthPort> health_;
    Server server_;
    Reloader reloader_;
    StopRequests stop_requests_; ///< until all is saved, so that a second request does not cut that short
    EventLoop loop_{server_};
    std::optional<Rcon> rcon_;
    TickTimes ticks_;
    Seconds next_status_ = 0;
    Seconds last_in_use_ = 0;
    Seconds stop_at_ = std::numeric_limits<Seconds>::infinity();
};

} // namespace

void serve(const std::function<ServerOptions()>& read) try {
    const ServerOptions options = read();
    survive_surroundings();
    StopRequests::hear_reloads();
    BackgroundOutput output(options.log_file.empty() ? nullptr : open_log_file(options.log_file));
    if (options.log_json) log_as_json();
    require_writable_folder(options.server.data_dir, "data directory", "--data-dir");
    const CrashReports crashes(options.server.data_dir, "throng-server", Threading::Threads);
    if (const auto news = crashes.take_news()) log_warning("{}", news->english());
    Service(options, read, output).run();
} catch (const DatabaseError& error) {
    if (error.cause != DatabaseError::Cause::Damage) throw;
    throw std::runtime_error(fmt::format("{} 'throng-server repair' does that.", error.what()));
}

void check_config(ServerOptions options) {
    print_warnings(load_library(options.server)->warnings);
    try {
        if (!options.server.key_file.empty()) Identity::load(options.server.key_file);
    } catch (const std::runtime_error& error) {
        throw UsageError(error.what());
    }
    if (!options.server.web_dir.empty()) std::ignore = Site(options.server.web_dir);
    print_settings(settings_of(options), options.origins);
}

void check_health(const ServerOptions& options) {
    report_health("server", {options.http_bind, options.http_port.value_or(0)},
                  {options.server.bind, options.server.port}, [](const Address& address) {
                      return !survey({resolve(address)}, health_patience).empty();
                  });
}

} // namespace throng
