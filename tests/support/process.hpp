#pragma once

#include "tests/support/scratch.hpp"

#include <csignal>
#include <optional>
#include <vector>

namespace throng {

/// One of the built programs as a child process. It is killed, if still running, with the object.
class Process {
public:
    /// The first word is a program in build/bin/, or an absolute path. `variables` are NAME=VALUE, added to
    /// this process's own. Standard input reads `input`, and is closed if that is empty.
    explicit Process(const std::vector<std::string>& command, std::vector<std::string> variables = {},
                     const std::filesystem::path& input = "/dev/null");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    std::string output() const;
    std::string errors() const;

    /// For a server started with `--port 0`: waits for it to listen. Throws if it does not.
    std::uint16_t listening_port() const { return port_logged_after("listening on"); }
    std::uint16_t port_logged_after(std::string_view words) const;

    /// The exit code, or 128 plus the signal that ended it.
    int wait();
    bool has_ended();
    int stop(int signal = SIGTERM);
    int id() const { return id_; }

private:
    void reap(int options);

    Scratch scratch_;
    int id_ = 0;
    std::optional<int> exit_code_;
};

} // namespace throng
