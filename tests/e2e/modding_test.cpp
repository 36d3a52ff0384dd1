#include "shared/base/zip.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/process.hpp"

#include <nlohmann/json.hpp>

using namespace throng;

TEST_CASE("a new mod is checked, played and packed, and a mistake packs nothing") {
    const Scratch scratch;
    const std::filesystem::path mod = scratch.path() / "Zoë's Mod", zip = scratch.path() / "out.zip";
    const auto json_from = [](const Words& words) {
        Process tool(Words{"throng-tool"} + words + Words{"--json"});
        const int code = tool.wait();
        INFO(tool.errors());
        REQUIRE(code == 0);
        return nlohmann::json::parse(tool.output());
    };
    CHECK(json_from({"mod", "new", mod}).at("id") == "zo_s_mod");
    CHECK(Process({"throng-tool", "mod", "new", mod}).wait() == 2);
    write_file_atomically(mod / "LICENSE", "Mine");
    write_file_atomically(mod / "sketch.png", "unused");
    json_from({"mod", "pack", mod, zip});
    const std::string packed = read_file(zip, max_content_bytes);
    CHECK(ZipReader(packed).names() ==
          std::vector<std::string>{"LICENSE", "art.toml", "content.toml", "mod.toml"});

    json_from({"mod", "new", scratch.path() / "owl", "--example", "Night_Owl"});
    const nlohmann::json counted = json_from({"content", zip, scratch.path() / "owl"});
    CHECK(counted.at("mods").at(0).at("name") == "Zoë's Mod");
    CHECK(counted.at("mods").at(1).at("id") == "night_owl");
    CHECK(counted.at("warnings").empty());
    CHECK(json_from({"simulate", "--content", zip, "--content", scratch.path() / "owl", "--character",
                     "zo_s_mod_hero", "--max-ticks", "1200"})
              .at("kills") > 5);

    write_file_atomically(mod / "more.toml", "[weapon.bolt]\nprice = 0");
    Process refused({"throng-tool", "mod", "pack", mod, zip});
    CHECK(refused.wait() == 2);
    CHECK(refused.errors().starts_with("Zoë's Mod/more.toml:2: "));
    CHECK(read_file(zip, max_content_bytes) == packed);
}

#ifndef _WIN32 // it needs Info-ZIP
TEST_CASE("what an ordinary tool has zipped loads, with or without its folder") {
    const Scratch scratch;
    const std::string zip = (scratch.path() / "owl.zip").string();
    const std::string command =
        GENERATE("cd .. && zip -r \"$1\" night_owl", "zip -r \"$1\" .", "zip -0 -D -r \"$1\" *",
                 "zip -r - * | cat > \"$1\"", "zip -fz -r \"$1\" *");
    INFO(command);
    REQUIRE(Process({"/bin/sh", "-c", "cd \"$0\" && " + command, example_mod("night_owl"), zip}).wait() == 0);
    CHECK(load_modded_content(zip)->fingerprint ==
          load_modded_content(example_mod("night_owl"))->fingerprint);
}
#endif
