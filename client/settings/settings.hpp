#pragma once

#include "client/input/bindings.hpp"
#include "client/input/steam_deck.hpp"
#include "shared/base/translation.hpp"

#include <filesystem>
#include <span>
#include <variant>
#include <vector>

namespace throng::client {

inline constexpr int settings_format = 1;
inline constexpr float largest_ui_scale = 1.15f;
inline constexpr std::size_t max_recent_servers = 5;
inline constexpr std::size_t max_favourite_servers = 30;
inline constexpr std::size_t max_address_characters = 260;

enum class WindowMode : unsigned char { Windowed, Borderless, Fullscreen, Count };
inline constexpr std::array<std::string_view, count_of<WindowMode>> window_mode_names{
    "windowed", "borderless", "fullscreen"};

/// Empty, unless whoever built the game named one.
std::string preset_hub();

struct Settings {
    std::string name = "Player";
    std::string language;  ///< a code; empty follows the system
    std::string character; ///< the id of the last one played
    std::vector<std::string> recent_servers;
    std::vector<std::string> favourite_servers;
    std::vector<std::string> mods;  ///< the names of the folders and zips that are on, in order
    std::string hub = preset_hub(); ///< as it was typed
    bool list_publicly = false;     ///< this and the next are for hosting
    bool map_port = false;

    WindowMode window = on_steam_deck() ? WindowMode::Borderless : WindowMode::Windowed;
    bool vsync = true;
    float frame_cap = 240; ///< 0 is none
    float ui_scale = 1;
    bool low_effects = false;

    float master_volume = 0.9f;
    float music_volume = 0.75f;
    float effects_volume = 0.9f;

    float shake = 1;
    bool flashing = true;
    bool damage_numbers = true;
    float own_effects = 1;
    float ally_effects = 0.7f;
    bool colour_blind = false;
    bool quick_time_events = true;
    bool hints = true;

    Bindings bindings = default_bindings();

    bool operator==(const Settings&) const = default;
};

enum class SettingsGroup : unsigned char { Video, Audio, Comfort };

/// A switch or a number, described once for both the file and the screen.
struct SettingInfo {
    SettingsGroup group;
    std::string_view key;
    MsgId label;
    MsgId help;
    std::variant<bool Settings::*, float Settings::*> member;
    float least = 0;
    float most = 1;
    float step = 0.05f;
};

std::span<const SettingInfo> setting_infos();

/// Throws a sentence with the line and the cause.
Settings parse_settings(std::string_view text);
std::string format_settings(const Settings& settings);

void remember_server(Settings& settings, const std::string& address);

/// settings.toml. One that cannot be read is left as it is: the defaults apply and nothing is saved.
class SettingsFile {
public:
    explicit SettingsFile(std::filesystem::path path);

    Settings values;

    /// Writes those of `values` that have changed, and tries again at the next call if it fails.
    void save();

    /// Why the file could not be read or written; empty when all is well.
    const Sentence& problem() const { return problem_; }

private:
    std::filesystem::path path_;
    Settings saved_;
    Sentence problem_;
    bool unreadable_ = false;
};

} // namespace throng::client
