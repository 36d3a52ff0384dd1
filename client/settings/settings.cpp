#include "client/settings/settings.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/content/ability.hpp"
#include "shared/content/mods/mod.hpp"
#include "shared/content/toml_text.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/platform/files.hpp"

#include <fmt/core.h>

#include <sstream>

namespace throng::client {
namespace {

/// Several times a real file.
constexpr std::size_t max_settings_bytes = 16 << 10;

[[noreturn]] void refuse(const toml::node& node, const std::string& cause) {
    throw std::runtime_error(fmt::format("line {}: {}", node.source().begin.line, cause));
}

std::string read_text(const toml::node& node, std::string_view key) {
    if (!node.is_string()) refuse(node, fmt::format("{} must be text in quotes", key));
    return std::string(trimmed(node.as_string()->get()));
}

std::vector<std::string> read_texts(const toml::node& node, std::string_view key, std::size_t most) {
    if (!node.is_array() || node.as_array()->size() > most)
        refuse(node, fmt::format("{} must be a list of at most {} texts", key, most));
    std::vector<std::string> texts;
    for (const toml::node& entry : *node.as_array()) texts.push_back(read_text(entry, key));
    return texts;
}

bool read_switch(const toml::node& node, std::string_view key) {
    if (!node.is_boolean()) refuse(node, fmt::format("{} must be true or false", key));
    return node.as_boolean()->get();
}

void read_value(Settings& settings, const SettingInfo& info, const toml::node& node) {
    if (const auto* flag = std::get_if<bool Settings::*>(&info.member)) {
        settings.*(*flag) = read_switch(node, info.key);
        return;
    }
    const auto number = static_cast<float>(node.is_number() ? node.value_or(-1.0) : -1.0);
    if (!(number >= info.least && number <= info.most))
        refuse(node, fmt::format("{} must be a number from {} to {}", info.key, info.least, info.most));
    settings.*std::get<float Settings::*>(info.member) = number;
}

/// A control that is newer than the file gives up whatever the player has put to another use.
void keep_clear(Bindings& bindings, Verb newer, bool pad) {
    Binding& binding = bindings[index_of(newer)];
    for (const Binding& other : bindings) {
        if (&other == &binding) continue;
        if (pad && other.button == binding.button) binding.button = no_button;
        for (Key& key : binding.keys)
            if (!pad && std::ranges::count(other.keys, key) > 0) key = 0;
    }
}

void read_bindings(Bindings& bindings, const toml::node& table, bool pad) {
    if (!table.is_table()) refuse(table, "bindings must be a table");
    std::array<bool, count_of<Verb>> is_named{};
    for (const auto& [key, node] : *table.as_table()) {
        auto verb = Verb::Up;
        while (verb != Verb::Count && verb_info(verb).key != lower_case(key.str())) verb = nth(verb, 1);
        if (verb == Verb::Count) refuse(node, fmt::format("there is no control named {}", key.str()));
        is_named[index_of(verb)] = true;
        Binding& binding = bindings[index_of(verb)];
        if (pad) {
            const std::string name = read_text(node, key.str());
            const std::optional<PadButton> button = button_named(name);
            if (!button) refuse(node, fmt::format("there is no gamepad button named '{}'", name));
            binding.button = *button;
            continue;
        }
        std::vector<std::string> names = read_texts(node, key.str(), binding.keys.size());
        names.resize(binding.keys.size());
        for (std::size_t slot = 0; slot < names.size(); ++slot) {
            const std::optional<Key> found = key_named(names[slot]);
            if (!found) refuse(node, fmt::format("there is no key named '{}'", names[slot]));
            binding.keys[slot] = *found;
        }
    }
    for (auto verb = Verb::Pass; verb != Verb::Count; verb = nth(verb, 1))
        if (!is_named[index_of(verb)]) keep_clear(bindings, verb, pad);
}

void read_entry(Settings& settings, const std::string& key, const toml::node& node) {
    if (const auto info = std::ranges::find(setting_infos(), key, &SettingInfo::key);
        info != setting_infos().end()) {
        read_value(settings, *info, node);
    } else if (key == "name") {
        settings.name = clean_text(read_text(node, key), max_name_characters);
    } else if (key == "language") {
        settings.language = clean_text(read_text(node, key), max_name_characters);
    } else if (key == "character") {
        settings.character = lower_case(read_text(node, key));
    } else if (key == "recent_servers") {
        settings.recent_servers = read_texts(node, key, max_recent_servers);
    } else if (key == "favourite_servers") {
        settings.favourite_servers = read_texts(node, key, max_favourite_servers);
    } else if (key == "mods") {
        settings.mods = read_texts(node, key, max_mods);
    } else if (key == "hub") {
        settings.hub = clean_text(read_text(node, key), max_address_characters);
    } else if (key == "list_publicly" || key == "map_port") {
        (key == "map_port" ? settings.map_port : settings.list_publicly) = read_switch(node, key);
    } else if (key == "window") {
        const auto mode = std::ranges::find(window_mode_names, lower_case(read_text(node, key)));
        if (mode == window_mode_names.end())
            refuse(node, "window must be windowed, borderless or fullscreen");
        settings.window = static_cast<WindowMode>(mode - window_mode_names.begin());
    } else if (key == "keys" || key == "pad") {
        read_bindings(settings.bindings, node, key == "pad");
    } else if (key != "format") {
        refuse(node, fmt::format("there is no setting named {}", key));
    }
}

std::string quoted_text(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string quoted_texts(const std::vector<std::string>& texts) {
    std::string list;
    for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + quoted_text(text);
    return "[" + list + "]";
}

/// The text of `base`, with what differs between `before` and `after`. Each setting has the same line in
/// every text.
std::string with_changes(const Settings& base, const Settings& before, const Settings& after) {
    std::istringstream kept(format_settings(base)), old(format_settings(before)),
        fresh(format_settings(after));
    std::string text;
    for (std::string kept_line, old_line, fresh_line;
         std::getline(kept, kept_line) && std::getline(old, old_line) && std::getline(fresh, fresh_line);)
        text += (fresh_line == old_line ? kept_line : fresh_line) + "\n";
    return text;
}

} // namespace

std::string preset_hub() {
    return THRONG_HUB;
}

std::span<const SettingInfo> setting_infos() {
    using enum SettingsGroup;
    static constexpr auto infos = std::to_array<SettingInfo>({
        {Video, "vsync", msgid("Vertical sync"),
         msgid("Waits for the display, so that the picture never tears."), &Settings::vsync},
        {Video, "frame_cap", msgid("Frame cap"), msgid("The most frames drawn in a second."),
         &Settings::frame_cap, 0, 360, 30},
        {Video, "ui_scale", msgid("Interface size"), msgid("The size of menus and the HUD."),
         &Settings::ui_scale, 0.75f, largest_ui_scale},
        {Video, "low_effects", msgid("Low effects"),
         msgid("No shadows, glows or patterns, and fewer sparks. For slow graphics."),
         &Settings::low_effects},
        {Audio, "master_volume", msgid("Master"), msgid("Everything you hear."), &Settings::master_volume},
        {Audio, "music_volume", msgid("Music"), msgid("It builds as the horde presses harder."),
         &Settings::music_volume},
        {Audio, "effects_volume", msgid("Effects"), msgid("Weapons, hits, pickups and menus."),
         &Settings::effects_volume},
        {Comfort, "shake", msgid("Camera shake"), msgid("Kicks, shakes and zoom pulses."), &Settings::shake},
        {Comfort, "flashing", msgid("Flashing"), msgid("One switch for every flash, blink and strobe."),
         &Settings::flashing},
        {Comfort, "damage_numbers", msgid("Damage numbers"), msgid("Numbers that rise from enemies you hit."),
         &Settings::damage_numbers},
        {Comfort, "own_effects", msgid("Your effects"), msgid("The opacity of your own attacks."),
         &Settings::own_effects},
        {Comfort, "ally_effects", msgid("Allies' effects"), msgid("The opacity of your teammates' attacks."),
         &Settings::ally_effects},
        {Comfort, "colour_blind", msgid("Colour-blind palette"),
         msgid("Danger is orange; friends are cool or pale."), &Settings::colour_blind},
        {Comfort, "quick_time_events", msgid("Quick-time events"),
         msgid("Marked enemies offer a timed press for a reward."), &Settings::quick_time_events},
        {Comfort, "hints", msgid("Hints"),
         msgid("Explains each mode as you meet it, until you have passed its third stage."),
         &Settings::hints},
    });
    return infos;
}

Settings parse_settings(std::string_view text) {
    toml::table table;
    try {
        table = parse_toml(text);
    } catch (const TomlError& error) {
        throw std::runtime_error(fmt::format("line {}: {}", error.line, error.what()));
    }
    if (const toml::node* format = table.get("format");
        format && format->value_exact<std::int64_t>() != settings_format)
        refuse(*format,
               fmt::format("format must be the number {}, the only one that this version of the game reads",
                           settings_format));
    Settings settings;
    for (const auto& [key, node] : table) read_entry(settings, lower_case(key.str()), node);
    return settings;
}

std::string format_settings(const Settings& settings) {
    // The preset hub is only a comment, so that a later package's takes its place.
    std::string text =
        fmt::format("format = {}\nname = {}\nlanguage = {}\ncharacter = {}\nrecent_servers = "
                    "{}\nfavourite_servers = {}\nmods = {}\n{}hub = {}\n"
                    "list_publicly = {}\nmap_port = {}\nwindow = \"{}\"\n",
                    settings_format, quoted_text(settings.name), quoted_text(settings.language),
                    quoted_text(settings.character), quoted_texts(settings.recent_servers),
                    quoted_texts(settings.favourite_servers), quoted_texts(settings.mods),
                    settings.hub == preset_hub() ? "#" : "", quoted_text(settings.hub),
                    settings.list_publicly, settings.map_port, window_mode_names[index_of(settings.window)]);
    for (const SettingInfo& info : setting_infos())
        std::visit([&](auto member) { text += fmt::format("{} = {}\n", info.key, settings.*member); },
                   info.member);

    std::string keys = "\n[keys]\n", pad = "\n[pad]\n";
    for (auto verb = Verb::Up; verb != Verb::Count; verb = nth(verb, 1)) {
        const Binding& binding = settings.bindings[index_of(verb)];
        keys += fmt::format("{} = [{}, {}]\n", verb_info(verb).key, quoted_text(key_name(binding.keys[0])),
                            quoted_text(key_name(binding.keys[1])));
        pad += fmt::format("{} = \"{}\"\n", verb_info(verb).key, button_name(binding.button));
    }
    return text + keys + pad;
}

void remember_server(Settings& settings, const std::string& address) {
    std::vector<std::string>& servers = settings.recent_servers;
    std::erase(servers, address);
    servers.insert(servers.begin(), address);
    servers.resize(std::min(servers.size(), max_recent_servers));
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
    try {
        if (!std::filesystem::exists(path_)) return;
        const std::string text = read_file(path_, max_settings_bytes);
        try {
            saved_ = values = parse_settings(text);
        } catch (const std::runtime_error& error) {
            throw Failure(tr_later("Cannot use {file}, {cause}.", path_.string(), error.what()));
        }
    } catch (const std::runtime_error& error) {
        unreadable_ = true;
        problem_ = followed_by(sentence_of(error),
                               tr_later("The file is kept as it is; until it is fixed or removed, the "
                                        "defaults apply and changes are not saved."));
    }
}

void SettingsFile::save() {
    if (unreadable_ || values == saved_) return;
    // Another window or an editor may have changed the file meanwhile.
    const SettingsFile present(path_);
    problem_ = present.problem_;
    if (present.unreadable_) return;
    try {
        write_file_atomically(path_, with_changes(present.values, saved_, values));
        saved_ = values;
    } catch (const std::runtime_error& error) {
        problem_ = sentence_of(error);
    }
}

} // namespace throng::client
