#include "client/app/hosting.hpp"

#include "server/core/listen_server.hpp"
#include "server/store/checkpoints.hpp"
#include "server/store/scores.hpp"
#include "server/web/site.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/storage/local_profiles.hpp"
#include "shared/text/stock_names.hpp"
#include <fmt/format.h>

namespace throng::client {

namespace {

/// Guests may not fill more of a player's disk with their receipts.
constexpr int hosted_database_megabytes = 512;

class HostedServer final : public OwnServer {
public:
    HostedServer(const ServerConfig& config, SaveNews& news)
        : network_(config.memory), server_(config), news_(&news) {
        news.warnings.insert(server_.warnings().begin(), server_.warnings().end());
    }
    ~HostedServer() override {
        server_.shut_down();
        news_->trouble = server_.trouble();
    }
    HostedServer(const HostedServer&) = delete;
    HostedServer& operator=(const HostedServer&) = delete;

    bool has_resumed() const { return server_.has_resumed(); }

    void poll(Seconds now) override {
        server_.poll(now);
        news_->trouble = server_.trouble();
    }
    void save() override { server_.save_runs(); }
    std::shared_ptr<MemoryNetwork> network() const override { return network_; }
    bool saves() const override { return server_.saves(); }
    std::vector<Sentence> reach_troubles() const override { return server_.reach_troubles(); }
    std::uint16_t port() const override { return server_.port(); }

private:
    std::shared_ptr<MemoryNetwork> network_;
    ListenServer server_;
    SaveNews* news_;
};

std::string usual_address(const Venue& venue, const Options& options) {
    if (venue.kind == Venue::Kind::Solo) return "127.0.0.1";
    return options.bind == "0.0.0.0" || options.bind == "::" ? lan_address().text() : options.bind;
}

} // namespace

std::unique_ptr<OwnServer> start_server(const Venue& venue, const Options& options, const ModShelf& mods,
                                        const std::string& owner_name, const PublicKey& owner,
                                        SaveNews& news) {
    if (venue.kind == Venue::Kind::Join) return nullptr;
    const bool solo = venue.kind == Venue::Kind::Solo;
    std::vector<std::filesystem::path> mods_on = mods.places_for_runs(true),
                                       mods_off = mods.places_for_runs(false);
    if (venue.setup && venue.setup->contest && !options.contests_have_mods()) {
        mods_off.insert(mods_off.begin(), mods_on.begin(), mods_on.end());
        mods_on.clear();
    }
    auto server = std::make_unique<HostedServer>(
        ServerConfig{.bind = solo ? "127.0.0.1" : options.bind,
                     .port = solo ? options.port : venue.address.port,
                     .data_dir = options.data_dir,
                     .name = hosted_game_name(owner_name),
                     .password = venue.password,
                     .max_rooms = 1,
                     .content = mods_on,
                     .cheats = solo || (options.setup && descriptor_of(options.setup->mode).is_practice),
                     .resume_runs = venue.resumes,
                     .public_address = venue.public_address,
                     .owner = owner,
                     .max_spectators = max_spectators,
                     .takes_logs = false,
                     .record = options.record,
                     .optional_content = mods_off,
                     .hub = venue.hub,
                     .is_public = venue.is_public,
                     .map_port = venue.map_port,
                     .usual_address = usual_address(venue, options),
                     .web_port = solo ? std::nullopt : venue.web_port,
                     .web_dir = options.web_dir,
                     .max_database_megabytes = hosted_database_megabytes,
                     .plays_unsaved = true,
                     .memory = std::make_shared<MemoryNetwork>(),
                     .listens = !solo || options.solo_listens,
                     .threading = options.threading},
        news);
    if (!venue.resumes || server->has_resumed()) return server;
    Sentence sentence = tr_later("There is no saved run to continue in {folder}.", options.data_dir.string());
    for (const Sentence& warning : news.warnings) sentence = followed_by(sentence, warning);
    throw Failure(sentence);
}

bool has_page_to_serve(const Options& options) {
    if constexpr (in_browser)
        return false;
    else
        return !options.web_dir.empty() || !installed_page().empty();
}

std::optional<SavedRun> saved_run_of(const Options& options, const Identity& profile, SaveNews& news) {
    const SavedRuns saved = find_saved_run(options.data_dir, profile.public_key());
    news.warnings.insert(saved.warnings.begin(), saved.warnings.end());
    if (saved.runs.empty()) return {};
    const Checkpoint* run = &saved.runs.front();
    const std::vector<PublicKey> couch = keys_played_here(options.data_dir, profile);
    const auto is_another = [&](const std::optional<SeatHolder>& holder) {
        return holder && !holder->is_bot() && holder->profile != profile.public_key() &&
               std::ranges::count(couch, holder->profile) == 0;
    };
    return SavedRun{run->world->run.stage, std::ranges::any_of(run->seats, is_another)};
}

std::vector<Board> own_boards(const Options& options) {
    return find_boards(options.data_dir);
}

} // namespace throng::client
