#pragma once

#include "shared/base/errors.hpp"
#include "shared/base/version.hpp"

#include <CLI/CLI.hpp>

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

} // namespace throng
