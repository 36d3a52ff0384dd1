#include "shared/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

#include <nlohmann/json.hpp>

#include <regex>

using namespace throng;

TEST_CASE("the check of the catalogues passes, and fails for each kind of fault") {
    const auto [file, pattern, replacement, complaint] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"de.po", "no such text", "", ""},
            {"throng.pot", "msgid \"Play solo\"", "msgid \"Play\"", "throng.pot is not up to date"},
            {"ru.po", R"((msgid "Room \{code\}"\nmsgstr ).*)", "$1\"x\"", "ru.po has a mistake"},
            {"ja.po", "(msgid \"Play solo\"\nmsgstr ).*", "$1\"\"", "ja.po is not complete"},
        }));
    const Scratch copy;
    std::filesystem::copy(THRONG_SOURCE_DIR "/assets/languages", copy.path());
    write_file_atomically(copy.path() / file, std::regex_replace(read_file(copy.path() / file, 1 << 22),
                                                                 std::regex(pattern), replacement));
    Process check({THRONG_SOURCE_DIR "/tools/messages", "--check", copy.path()},
                  {"THRONG_TOOL=" THRONG_BIN_DIR "/throng-tool"});
    const int exit_code = check.wait();
    INFO(check.errors());
    CHECK(exit_code == (complaint.empty() ? 0 : 1));
    CHECK(check.errors().find(complaint) != std::string::npos);
}

TEST_CASE("the tool gives the share that is translated, of the game or of a mod") {
    Process game({"throng-tool", "languages", "--json"});
    REQUIRE(game.wait() == 0);
    CHECK(nlohmann::json::parse(game.output())["languages"] ==
          nlohmann::json{{"en", 1}, {"de", 1}, {"es", 1}, {"pt_BR", 1}, {"ru", 1}, {"ja", 1}, {"zh_CN", 1}});

    const Scratch mod;
    write_file_atomically(
        mod.path() / "mod.toml",
        "[mod]\nid = 'zap'\nname = 'Zap \"2\"'\nversion = '1'\n[weapon.bolt]\nname = 'Spark Gun'");
    Process blank({"throng-tool", "languages", "--template", mod.path()});
    REQUIRE(blank.wait() == 0);
    write_file_atomically(mod.path() / "it.po",
                          std::regex_replace(blank.output(), std::regex("(Gun\"\nmsgstr \")"), "$1Pistola"));
    Process counted({"throng-tool", "languages", "--json", mod.path()});
    REQUIRE(counted.wait() == 0);
    CHECK(nlohmann::json::parse(counted.output())["languages"] == nlohmann::json{{"en", 1}, {"it", 0.5}});
}
