#include "client/app/command_line.hpp"

#include "shared/base/command_line.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/discovery/survey.hpp"
#include "shared/platform/files.hpp"
#include "shared/report/manual/generate_flag.hpp"

#include <fmt/format.h>

#include <sstream>

namespace throng::client {
namespace {

void read_size(Options& options, const std::string& size) {
    std::istringstream parts(lower_case(trimmed(size)));
    char by = 0;
    const bool read = parts >> options.width >> by >> options.height && by == 'x' && parts.eof();
    if (!read || options.width < 640 || options.height < 360 || options.width > 8192 || options.height > 8192)
        throw UsageError("--size takes WIDTHxHEIGHT, from 640x360 to 8192x8192, not '" + size + "'.");
}

Mode read_mode(const std::string& name) {
    const auto found = std::ranges::find(mode_names, lower_case(trimmed(name)));
    if (found == mode_names.end())
        throw UsageError(
            fmt::format("There is no mode named '{}'; choose one of {}.", name, fmt::join(mode_names, ", ")));
    return static_cast<Mode>(found - mode_names.begin());
}

void add_window_flags(CLI::App& app, Options& options, std::string& size) {
    app.add_option("--language", options.language,
                   "The language for this visit, such as de or zh_CN; qps is the pseudo-language")
        ->type_name("CODE");
    app.add_option("--size", size, "The window's size, as WIDTHxHEIGHT");
    auto* screenshot =
        app.add_option("--screenshot", options.screenshot, "Save the window as a PNG file and exit")
            ->type_name("FILE");
    app.add_option("--after", options.after_seconds, "Seconds to wait for the screenshot")
        ->check(CLI::Range(0.0, 86400.0))
        ->needs(screenshot)
        ->capture_default_str();
}

[[maybe_unused]] manual::Notes game_notes() {
    return {
        .summary = "online co-op horde survivor",
        .description = "You move, your weapons fire by themselves, and the build has to grow faster than the "
                       "horde. Move with WASD or a gamepad, dash with Space or the right trigger, and pause "
                       "with Escape or Start.",
        .exit_codes = {{"0", "The game was closed."},
                       {"1", "It could not open a window, start a server, find a run to continue or save, or "
                             "it was closed while showing why a connection failed."},
                       {"2", "There is a mistake in the flags or in a mod."}},
        .environment = {{"LANG, LANGUAGE", "The language, unless the settings or --language name one."},
                        {"XDG_DATA_HOME", "Takes the place of ~/.local/share."},
                        {"SteamDeck",
                         "If it is 1, the game fills the screen until its settings say otherwise."}},
        .files = {{"~/.local/share/throng/", "The data directory, unless --data-dir names another."},
                  {"settings.toml", "In that directory: the settings, the controls and the recent servers."},
                  {"profile.key, profile.db", "Your secret key, and your points and upgrades."},
                  {"mods/, cache/", "Your own mods, and copies of those that servers have sent."},
                  {"server.key, throng.db", "The key and the saved runs of solo and hosted games."}},
        .examples = {{"throng --solo --mode horde", "Starts a run of Horde alone."},
                     {"throng --host --hub hub.example.com", "Opens a lobby that friends anywhere can join."},
                     {"throng throng://example.com:27415/CODE", "Takes up an invitation."}}};
}

} // namespace

std::optional<Options> read_options(int argc, char** argv) {
    Options options;
    Venue venue;
    RunSetup setup;
    std::string address, mode, size, link, hub;
    CLI::App app("A co-op horde survivor for one to four players. With no flags, the title screen.",
                 "throng");
    auto* solo = app.add_flag("--solo")->description("Start a run alone");
    auto* host = app.add_flag("--host")->description("Open a lobby that others can join")->excludes(solo);
    auto* connect = app.add_option("INVITATION,--connect", address,
                                   "Join HOST[:PORT] or an invitation; a hub's address is quick play")
                        ->excludes(solo, host);
    auto* resume =
        app.add_flag("--continue", venue.resumes, "Go on with the run saved here, alone or with --host")
            ->excludes(connect);
    auto* spectate =
        app.add_flag("--spectate", venue.spectates, "Watch the room, and take no seat")->needs(connect);
    app.add_option("--seats", options.seats, "Players at this screen; each but the first takes a pad")
        ->check(CLI::Range(1, int{max_players}))
        ->excludes(spectate);
    auto* daily = app.add_flag("--daily")
                      ->description("Play today's daily run: alone, or with --host or --connect")
                      ->excludes(resume, spectate);
    auto* weekly = app.add_flag("--weekly")
                       ->description("The same for this week's run, which is for teams")
                       ->excludes(resume, spectate, daily);
    app.add_option("--replay", options.replay, "Watch a replay")
        ->type_name("FILE")
        ->excludes(solo, host, connect, resume, daily, weekly);
    app.add_option("--room", venue.room, "The code of the room to join")->needs(connect);
    app.add_option("--password", venue.password, "The server's password, to join or to host with");
    app.add_option("--name", options.name, "Your name, for this visit");

    const std::array set_up{
        app.add_option("--mode", mode, "What to play")
            ->type_name(fmt::format("TEXT:{{{}}}", fmt::join(mode_names, ","))),
        app.add_option("--enemies", setup.sandbox_enemies, "How many the sandbox keeps alive")
            ->capture_default_str()
            ->check(CLI::Range(1, max_enemies)),
        app.add_option("--map", setup.map, "Which of the mode's maps, from 0"),
        app.add_option("--seed", setup.seed, "The run's seed; 0 takes a random one")};
    for (CLI::Option* option : set_up) option->excludes(daily, weekly);
    const auto* port = app.add_option("--port", options.port,
                                      "The UDP port to host on, or to join if the address names none")
                           ->capture_default_str()
                           ->check(CLI::Range(0, 65535));
    app.add_option("--bind", options.bind, "The address to host on")->capture_default_str();
    app.add_option("--hub", hub, "HOST[:PORT] of a hub, for hosting, the public list and quick play");
    app.add_flag("--public", options.is_public, "Put a hosted game on the hub's list")
        ->excludes(solo, connect);
    app.add_flag("--map-port", options.map_port, "Ask the router to forward a hosted game's ports")
        ->excludes(solo, connect);
    app.add_option("--web-port", options.web_port, "The TCP port on which a hosted game lets browsers in")
        ->excludes(solo, connect);
    app.add_option("--web-dir", options.web_dir,
                   "The browser game's folder, if not the one that came with this")
        ->type_name("DIR")
        ->excludes(solo, connect);
    app.add_option("--record", options.record,
                   "A folder in which to keep the input logs of solo and hosted runs")
        ->type_name("DIR")
        ->excludes(connect);
    app.add_option("--data-dir", options.data_dir, "Where the profile, settings and results are kept")
        ->type_name("DIR");
    add_paths(app, "--content", options.content, "A folder or a zip of mods, for solo play and hosting")
        ->excludes(connect);
    auto* autopilot = app.add_flag("--autopilot", options.autopilot, "Let the autopilot ready up and play");
    app.add_option("--wait-for", options.wait_for_players, "Seats to fill before the autopilot readies up")
        ->capture_default_str()
        ->check(CLI::Range(1, int{max_players}))
        ->needs(autopilot);
    app.add_flag_callback(
        "--one-thread", [&] { options.threading = Threading::Polled; },
        "Tick your own server, and save, between frames");
    app.add_option("--net-sim", link, "Impair this client's link, as rtt=150,jitter=20,loss=5,dup=1");
    add_window_flags(app, options, size);
    if constexpr (!in_browser) manual::add_generate_flag(app, game_notes());
    if (!parse_command_line(app, argc, argv)) return std::nullopt;

    if (std::isnan(options.after_seconds)) throw UsageError("--after takes a number of seconds.");
    if (options.data_dir.empty()) options.data_dir = default_data_directory();
    options.name = clean_text(options.name, max_name_characters);
    if (!size.empty()) read_size(options, size);
    if (!link.empty()) options.link = parse_link_conditions(link);
    if (!hub.empty()) options.hub = parse_hub_address(hub);
    if (!mode.empty()) setup.mode = read_mode(mode);
    if (std::ranges::any_of(set_up, [](const CLI::Option* option) { return !option->empty(); }))
        options.setup = setup;

    if (*daily || *weekly)
        venue.setup = {.contest = {*daily ? Contest::Period::Daily : Contest::Period::Weekly}};
    options.lan = lan_addresses(options.port == 0 ? default_port : options.port);
    options.solo_listens = !port->empty();
    venue.address.port = options.port;
    venue.web_port = options.web_port;
    if (*connect) {
        const Invitation invitation = parse_invitation(address, options.port);
        venue.address = invitation.address;
        if (venue.room.empty()) venue.room = invitation.room;
    }
    venue.kind = *connect ? Venue::Kind::Join : *host ? Venue::Kind::Host : Venue::Kind::Solo;
    if (*solo || *host || *connect || venue.resumes || venue.setup) options.venue = venue;
    return options;
}

} // namespace throng::client
