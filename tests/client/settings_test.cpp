#include "client/settings/settings.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

using namespace throng;
using namespace throng::client;

namespace {

std::string fixture() {
    return read_file(THRONG_SOURCE_DIR "/tests/client/settings_format_1.toml", 1 << 16);
}

} // namespace

TEST_CASE("A format 1 settings file loads, and survives being saved") {
    const Settings settings = parse_settings(fixture());
    CHECK(settings.name == "Zoë \"Q\"");
    CHECK(settings.recent_servers.at(1) == "10.0.0.2:4000");
    CHECK(settings.window == WindowMode::Borderless);
    CHECK(settings.ui_scale == 1.1f);
    CHECK(!settings.flashing);
    CHECK(settings.bindings[index_of(Verb::Up)].keys[0] == SDL_SCANCODE_I);
    CHECK(settings.bindings[index_of(Verb::Dash)] ==
          Binding{{SDL_SCANCODE_RCTRL, 0}, SDL_CONTROLLER_BUTTON_A});
    CHECK(settings.bindings[index_of(Verb::Pause)] == default_bindings()[index_of(Verb::Pause)]);
    CHECK(parse_settings(format_settings(settings)) == settings);
    CHECK(parse_settings(format_settings({})) == Settings{});
}

TEST_CASE("Settings read the same however they were saved or typed") {
    std::string windows = "\xef\xbb\xbf";
    for (const char letter : fixture())
        windows += letter == '\n' ? std::string(" \r\n") : std::string(1, letter);
    CHECK(parse_settings(windows) == parse_settings(fixture()));
    CHECK(parse_settings("Window = ' FullScreen '\n[KEYS]\nDash = ['left ctrl']") ==
          parse_settings("window = 'fullscreen'\n[keys]\ndash = ['Left Ctrl', '']"));
}

TEST_CASE("Every key can be saved and read back") {
    for (Key key = 1; key < SDL_NUM_SCANCODES; ++key) {
        Settings settings;
        settings.bindings[0].keys[0] = key;
        INFO(key);
        REQUIRE(parse_settings(format_settings(settings)) == settings);
    }
}

TEST_CASE("A settings file that cannot be read is reported and never overwritten") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"name = 'Kit'\nshake = ", "line 2"},
        {"shake = 7", "shake must be a number from 0 to 1"},
        {"shake = nan", "shake must be a number"},
        {"vsync = 1", "vsync must be true or false"},
        {"vsnyc = true", "no setting named vsnyc"},
        {"format = 2\nfuture = true", "format must be the number 1"},
        {"[keys]\ndash = ['Spacebar']", "line 2: there is no key named 'Spacebar'"},
        {std::string(100000, '#'), "larger than"},
    }));
    const Scratch scratch;
    const std::filesystem::path path = scratch.path() / "settings.toml";
    write_file_atomically(path, text);
    SettingsFile file(path);
    INFO(file.problem().english());
    CHECK(file.problem().english().find(cause) != std::string::npos);
    CHECK(file.values == Settings{});
    file.values.shake = 0;
    file.save();
    CHECK(read_file(path, 1 << 20) == text);
}

TEST_CASE("Changed settings are there at the next start") {
    const Scratch scratch;
    SettingsFile file(scratch.path() / "new" / "settings.toml");
    for (const char* address : {"a:1", "b:1", "c:1", "d:1", "e:1", "f:1", "c:1"})
        remember_server(file.values, address);
    file.save();
    const SettingsFile again(scratch.path() / "new" / "settings.toml");
    CHECK(again.problem().empty());
    CHECK(again.values.recent_servers == std::vector<std::string>{"c:1", "f:1", "e:1", "d:1", "b:1"});
}

TEST_CASE("Binding a key that is in use swaps the two") {
    Bindings bindings = default_bindings();
    bind_key(bindings, Verb::Dash, 0, SDL_SCANCODE_W);
    CHECK(bindings[index_of(Verb::Dash)].keys[0] == SDL_SCANCODE_W);
    CHECK(bindings[index_of(Verb::Up)].keys[0] == SDL_SCANCODE_SPACE);
    bind_button(bindings, Verb::Ping, right_trigger);
    CHECK(bindings[index_of(Verb::Dash)].button == left_trigger);

    bind_button(bindings, Verb::Up, SDL_CONTROLLER_BUTTON_START); // which has no button to give for it
    CHECK(bindings[index_of(Verb::Pause)].button == SDL_CONTROLLER_BUTTON_START);
}

TEST_CASE("A control that is newer than the settings file leaves the player's keys alone") {
    const Bindings bindings = parse_settings("[keys]\ndash = ['V']\n[pad]\nping = 'leftstick'").bindings;
    CHECK(bindings[index_of(Verb::Bell)] == Binding{});
    CHECK(bindings[index_of(Verb::Pass)] == default_bindings()[index_of(Verb::Pass)]);
}
