#pragma once

#include "shared/base/errors.hpp"
#include "shared/base/version.hpp"

#include <CLI/CLI.hpp>
#include <filesystem>

namespace throng {

/// Adds --version and parses. False when help or the version was printed and the program should end.
inline bool parse_command_line(CLI::App& app, int argc, char** argv) {
    app.set_version_flag("--version", app.get_name() + " " + std::string(game_version()));
    try {
        app.parse(argc, argv);
        return true;
    } catch (const CLI::Success& done) {
        app.exit(done);
        return false;
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + " (see --help).");
    }
}

/// A flag or an argument that may be repeated. An empty one names nothing, as a script's unset variable does.
inline CLI::Option* add_paths(CLI::App& app, const std::string& name,
                              std::vector<std::filesystem::path>& paths, const std::string& help) {
    const auto take = [&paths](const std::vector<std::string>& typed) {
        std::ranges::copy_if(typed, std::back_inserter(paths),
                             [](const std::string& path) { return !path.empty(); });
    };
    return app.add_option_function<std::vector<std::string>>(name, take, help + "; may be repeated")
        ->type_name("PATH")
        ->allow_extra_args(!name.starts_with('-'));
}

} // namespace throng
