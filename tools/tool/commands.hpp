#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/sim/state/input.hpp"

#include <filesystem>
#include <optional>

namespace throng {

struct SimulateOptions {
    RunSetup setup{.seed = 1};
    int players = 1;
    std::string bot = "skilled";
    std::string character; ///< empty leaves it to the seed
    bool maxed = false;
    Tick max_ticks = 0; ///< 0 plays to the end
    std::vector<std::filesystem::path> content;
    std::filesystem::path record;
};

struct BotsOptions {
    std::string address;
    int count = 4;
    int seats = 1; ///< on each connection
    bool spectate = false;
    int wait_for_players = 1;
    double seconds = 60;
    std::optional<RunSetup> setup;
    std::string room;
    std::string password;
    std::string name = "Bot";
    std::filesystem::path data_dir;
    std::string net_sim;
    bool retire = false;
    bool restore = false;
};

struct BrowseOptions {
    std::string address;
    std::string password;
    std::filesystem::path log; ///< for the boards, to be sent first
    std::filesystem::path data_dir;
};

struct ServersOptions {
    std::vector<std::string> addresses; ///< none searches the local network
    std::string hub;
    std::uint16_t port = default_port;
};

struct BalanceOptions {
    Mode mode = Mode::Waves;
    int runs = 100;
    std::uint64_t first_seed = 1;
    std::vector<std::string> tables; ///< none measures all
    bool fresh = true;               ///< this and the next choose which profiles' rows to measure
    bool maxed = true;
    int players = 0;             ///< 0 measures teams of every size
    std::optional<DefIndex> map; ///< among the mode's; none takes each in turn
    std::vector<std::filesystem::path> content;
    std::filesystem::path plot;
};

struct ProfileOptions {
    enum class Action : std::uint8_t { Show, Export, Import, Buy, Refund, Repair };
    Action action = Action::Show;
    std::filesystem::path data_dir;
    std::filesystem::path file;
    std::vector<std::filesystem::path> content;
    std::string upgrade; ///< to refund, empty means all
};

struct ModOptions {
    enum class Action : std::uint8_t { New, Pack, Schema };
    Action action = Action::New;
    std::filesystem::path folder;
    std::filesystem::path file;
    std::vector<std::filesystem::path> content; ///< the mods that it needs
    std::string example;
};

struct RconOptions {
    std::string address;
    std::string password;
    std::filesystem::path password_file;
    std::vector<std::string> words; ///< with none, each line of standard input is a command
};

// Each returns the exit code.
int run_simulate(const SimulateOptions& options, bool json);
int run_replay(const std::filesystem::path& file, bool as_keyframe, bool json);
int run_bots(const BotsOptions& options, bool json);
int run_servers(const ServersOptions& options, bool json);
int run_rooms(const BrowseOptions& options, bool json);
int run_boards(const BrowseOptions& options, bool json);
int run_balance(const BalanceOptions& options, bool json);
int run_profile(const ProfileOptions& options, bool json);
int run_content(const std::vector<std::filesystem::path>& places, bool json);
int run_languages(const std::vector<std::filesystem::path>& mods, bool prints_template, bool json);
int run_mod(const ModOptions& options, bool json);
int run_rcon(const RconOptions& options, bool json);

} // namespace throng
