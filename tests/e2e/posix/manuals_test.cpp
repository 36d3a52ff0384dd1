#include "shared/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

#include <regex>
#include <set>

using namespace throng;

namespace {

namespace fs = std::filesystem;

std::string printed_by(const std::vector<std::string>& command) {
    Process process(command);
    const int exit_code = process.wait();
    CHECK(process.errors().empty());
    REQUIRE(exit_code == 0);
    return process.output();
}

/// The game is missing from a build without it.
std::vector<std::string> packaged_programs() {
    std::vector<std::string> programs{"throng-server", "throng-tool"};
    if (fs::exists(THRONG_BIN_DIR "/throng")) programs.emplace_back("throng");
    return programs;
}

std::set<std::string> all_matches(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

/// The help of the command and of every one under it.
std::string all_help(std::vector<std::string> command) {
    command.emplace_back("--help");
    std::string help = printed_by(command);
    const std::size_t listed = help.find("Subcommands:");
    if (listed == std::string::npos) return help;
    for (const std::string& next : all_matches(help.substr(listed), "\n  ([a-z-]+) ")) {
        command.back() = next;
        help += all_help(command);
    }
    return help;
}

} // namespace

TEST_CASE("each package installs a page that man reads without a warning, with all that --help has") {
    const std::string program = GENERATE(from_range(packaged_programs()));
    const Scratch prefix;
    printed_by({"/usr/bin/env", "cmake", "--install", fs::path(THRONG_BIN_DIR).parent_path(), "--component",
                program, "--prefix", prefix.path()});
    const fs::path share = prefix.path() / "share";
    const std::string page = printed_by({"/usr/bin/env", "LC_ALL=C.UTF-8", "MANWIDTH=80", "man",
                                         "--warnings=w", "-M", share / "man", program});
    for (const char* heading :
         {"NAME", "SYNOPSIS", "OPTIONS", "EXIT STATUS", "ENVIRONMENT", "FILES", "SEE ALSO"})
        CHECK(page.find(std::string("\n") + heading + "\n") != std::string::npos);

    const std::string help = all_help({program});
    constexpr const char* flag = "(--[a-z][a-z-]*)";
    CHECK(all_matches(page, flag) == all_matches(help, flag));
    for (const std::string& command : all_matches(help, "Usage: ([a-z -]*[a-z])")) {
        INFO(command);
        CHECK(page.find(command + " [OPTIONS]") != std::string::npos);
    }
    for (const fs::path& file :
         {share / "bash-completion/completions" / program, share / "zsh/vendor-completions" / ("_" + program),
          share / "fish/vendor_completions.d" / (program + ".fish")}) {
        INFO(file);
        CHECK(read_file(file, 1 << 20).find("data-dir") != std::string::npos);
    }
}

TEST_CASE("a page gives defaults, ranges and choices, and nothing of the machine that wrote it") {
    const std::string page = printed_by({"throng-tool", "--generate", "man"});
    CHECK(page.find("four share a room. From 1 to 1000. The default is \"4\".") != std::string::npos);
    CHECK(page.find("One of: skilled, idle, random.") != std::string::npos);
    for (const std::string& program : packaged_programs())
        for (const char* kind : {"man", "bash", "zsh", "fish"})
            CHECK(printed_by({program, "--generate", kind}) ==
                  printed_by({"/usr/bin/env", "HOME=/home/other", "XDG_DATA_HOME=/data", "THRONG_PORT=1",
                              THRONG_BIN_DIR "/" + program, "--generate", kind}));
}

TEST_CASE("bash completes commands, flags, choices and files when Tab is pressed") {
    const auto [typed, completed] = GENERATE(table<std::string, std::string>({
        {"throng-tool sim\t--pla\t", "simulate,--players"},
        {"throng-tool --json pro\tex\t--data\t", "--json,profile,export,--data-dir"},
        {"throng-tool bots --mode h\t--js\t", "bots,--mode,horde,--json"},
        {"throng-tool balance --profile=m\t", "balance,--profile=maxed"},
        {"throng-tool replay my\\ r\t", "replay,my run.log"},
        {"throng-tool content my\t", "content,my mods/"},
        {"throng-tool bots --name my\t", "bots,--name,my"},
        {"throng-server --name backup check\t", "--name,backup,check-config"},
        {"throng-server --trust l\trest\t--key my\\ r\t", "--trust,listed,restore,--key,my run.log"},
    }));
    const std::string program = typed.substr(0, typed.find(' '));
    const Scratch folder;
    fs::create_directory(folder.path() / "my mods");
    write_file_atomically(folder.path() / "my run.log", "");
    // A function stands in for the program, and prints the words that it was given.
    write_file_atomically(folder.path() / "start", printed_by({program, "--generate", "bash"}) + program +
                                                       "() { local IFS=,; echo \"$*\"; }\n");
    write_file_atomically(folder.path() / "keys", typed + "\n");
    // In a session of its own, or an interactive shell would take over the tests' terminal.
    Process bash({"/usr/bin/env", "-C", folder.path(), "HOME=.", "INPUTRC=/dev/null", "TERM=dumb", "setsid",
                  "-w", "bash", "--rcfile", "start", "-i"},
                 {}, folder.path() / "keys");
    CHECK(bash.wait() == 0);
    INFO(bash.errors());
    CHECK(bash.output() == completed + "\n");
}
