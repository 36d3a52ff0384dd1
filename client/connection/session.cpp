#include "client/connection/session.hpp"

#include "client/connection/run_client.hpp"
#include "client/connection/server_link.hpp"
#include "shared/base/text.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/world.hpp"

namespace throng {
namespace {

constexpr std::size_t most_events_kept = 20000;
constexpr std::size_t most_notices_kept = 32;
constexpr std::size_t max_notice_characters = 300;

void require(bool holds) {
    if (!holds) throw ProtocolError("something that its content does not have");
}

} // namespace

struct Session::Parts {
    SessionOptions options;
    Identity identity;
    std::optional<ServerLink> link;
    std::string failure;
    SessionStats stats;

    SharedContent content = built_in_content();
    bool welcomed = false;
    Seat seat = 0;
    Lobby lobby;
    std::int64_t lifetime_points = 0;
    float view_half_width = view_half_size.x;

    std::uint64_t run_id = 0;
    std::optional<RunClient> run;
    std::array<Kit, max_players> kits;
    bool knows_kits = false;
    std::optional<RunSummary> results;
    Scene scene;
    bool scene_is_stale = false;
    std::vector<Event> events;
    std::vector<std::string> notices;

    void send(const ClientMessage& message) {
        if (link) link->send(Channel::Reliable, encode(message));
    }

    void fail(std::string sentence) {
        failure = std::move(sentence);
        link.reset();
    }

    void handle(Welcome& welcome) {
        require(welcome.seat < max_players && !welcomed);
        seat = welcome.seat;
        handle(welcome.lobby);
        welcomed = true;
        send(SetView{view_half_width});
    }

    void handle(ContentUpdate& update) {
        SharedContent fresh = load_content(std::move(update.files));
        // Whatever has been received so far refers to the old tables by position.
        require(!welcomed || has_same_tables(*content, *fresh));
        content = std::move(fresh);
    }

    void handle(Lobby& update) {
        require(update.leader < max_players && fits_content(*content, update.setup));
        update.server_name = clean_text(update.server_name, max_notice_characters);
        update.code = clean_text(update.code, max_name_characters);
        for (LobbySeat& other : update.seats) {
            require(other.character < content->characters.size());
            other.name = clean_text(other.name, max_name_characters);
        }
        lobby = std::move(update);
    }

    void handle(const LifetimePoints& total) { lifetime_points = total.points; }

    void handle(const RunStart& start) {
        require(welcomed && fits_content(*content, start.setup));
        run_id = start.run_id;
        run.emplace(content, start, seat);
        kits = {};
        knows_kits = false;
        results.reset();
    }

    void handle(KitUpdate& update) {
        require(welcomed && update.seat < max_players && fits_content(*content, update.kit));
        kits[update.seat] = std::move(update.kit);
        knows_kits |= update.seat == max_players - 1; // the first batch has every seat, in order
    }

    void handle(const Announcements& news) {
        for (const Event& event : news.events) {
            require(welcomed && fits_content(*content, event));
            events.push_back(event);
        }
    }

    void handle(RunSummary& summary) {
        require(welcomed && fits_content(*content, summary.setup));
        for (const PlayerSummary& player : summary.players) {
            require(player.seat < max_players && fits_content(*content, Kit{player.build}));
            for (const WeaponDamage& entry : player.tally.damage)
                require(entry.weapon == no_def || entry.weapon < content->weapons.size());
        }
        results = std::move(summary);
    }

    void handle(const Notice& notice) {
        if (notices.size() < most_notices_kept)
            notices.push_back(clean_text(notice.text, max_notice_characters));
    }

    void receive(Channel channel, ByteView bytes, Seconds now) {
        if (channel == Channel::Reliable) {
            auto message = decode<ServerMessage>(bytes);
            std::visit([this](auto& content_of_message) { handle(content_of_message); }, message);
        } else if (run) {
            run->receive(bytes, now, stats, events);
        }
    }

    void update(Seconds now, const Controls& controls) {
        link->measure(stats);
        link->poll(now, {[&] {
                             send(Login{options.name, options.password, options.room, options.setup,
                                        content->fingerprint});
                         },
                         [&](Channel channel, ByteView bytes) { receive(channel, bytes, now); }});
        const bool running = run && run->started() && !results;
        if (const auto packet = running ? run->update(now, controls, events) : std::nullopt)
            link->send(Channel::Unreliable, encode(*packet));
        link->flush(now);
        stats.silence_seconds = running ? now - run->last_heard() : 0;
        scene_is_stale = true;
        if (events.size() > most_events_kept)
            events.erase(events.begin(), events.end() - most_events_kept / 2);
    }
};

Session::Session(const SessionOptions& options, const Identity& identity, Seconds now)
    : parts_(new Parts{options, identity}) {
    try {
        parts_->link.emplace(options, parts_->identity, now);
    } catch (const std::runtime_error& error) {
        parts_->fail(error.what());
    }
}

Session::~Session() = default;

void Session::update(Seconds now, const Controls& controls) {
    if (!parts_->link) return;
    try {
        parts_->update(now, controls);
    } catch (const LinkClosed& closed) {
        parts_->fail(closed.what());
    } catch (const ContentError& error) {
        parts_->fail("The server's content cannot be used, so tell its host: " + error.problems.front());
    } catch (const ProtocolError& error) {
        parts_->fail(std::string("The server sent ") + error.what() + "; try joining again.");
    }
}

SessionState Session::state() const {
    const Parts& parts = *parts_;
    if (!parts.link) return SessionState::Failed;
    if (!parts.welcomed) return SessionState::Connecting;
    return parts.run && parts.run->started() && parts.knows_kits && !parts.results ? SessionState::Playing
                                                                                   : SessionState::Lobby;
}

const Scene& Session::scene() {
    if (std::exchange(parts_->scene_is_stale, false) && parts_->run && parts_->run->started())
        parts_->run->fill(parts_->scene);
    return parts_->scene;
}

void Session::set_view_half_width(float world_pixels) {
    // In steps, so that dragging a window's edge does not flood the server.
    constexpr float step = 50;
    const float width =
        std::clamp(view_half_size.x + step * std::ceil((world_pixels - view_half_size.x - 1) / step),
                   view_half_size.x, widest_view_half_width);
    if (std::exchange(parts_->view_half_width, width) != width && parts_->welcomed)
        parts_->send(SetView{width});
}

void Session::choose(DefIndex character, bool ready) {
    parts_->send(Choose{character, ready});
}
void Session::configure(const RunSetup& setup) {
    parts_->send(Configure{setup});
}
void Session::reload_content() {
    parts_->send(ReloadContent{});
}
void Session::send(const Command& command) {
    parts_->send(command);
}
const std::string& Session::failure() const {
    return parts_->failure;
}
const SessionStats& Session::stats() const {
    return parts_->stats;
}
const SharedContent& Session::content() const {
    return parts_->content;
}
const Lobby& Session::lobby() const {
    return parts_->lobby;
}
Seat Session::seat() const {
    return parts_->seat;
}
std::int64_t Session::lifetime_points() const {
    return parts_->lifetime_points;
}
std::uint64_t Session::run_id() const {
    return parts_->run_id;
}
const std::optional<RunSummary>& Session::results() const {
    return parts_->results;
}
const Kit& Session::kit(Seat seat) const {
    return parts_->kits.at(seat);
}
std::vector<Event> Session::take_events() {
    return std::exchange(parts_->events, {});
}
std::vector<std::string> Session::take_notices() {
    return std::exchange(parts_->notices, {});
}
const RunClient* Session::run_client() const {
    return parts_->run ? &*parts_->run : nullptr;
}

} // namespace throng
