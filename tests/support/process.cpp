#include "tests/support/process.hpp"

#include "shared/platform/files.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

namespace throng {
namespace {

constexpr std::size_t most_output_bytes = 64 << 20;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
    return pointers;
}

} // namespace

Process::Process(const std::vector<std::string>& command, std::vector<std::string> variables,
                 const std::filesystem::path& input) {
    std::vector<std::string> words = command;
    words.front() = std::filesystem::path(THRONG_BIN_DIR) / words.front();
    for (char** inherited = environ; *inherited; ++inherited) variables.emplace_back(*inherited);
    const std::vector<char*> arguments = pointers_to(words), environment = pointers_to(variables);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (input.empty())
        posix_spawn_file_actions_addclose(&files, STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (scratch_.path() / "output").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (scratch_.path() / "errors").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    // Otherwise the child would keep this process's sockets bound.
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    const int failure =
        posix_spawn(&id_, arguments.front(), &files, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) throw std::system_error(failure, std::generic_category(), words.front());
}

Process::~Process() {
    stop(SIGKILL);
}

std::string Process::output() const {
    return read_file(scratch_.path() / "output", most_output_bytes);
}

std::string Process::errors() const {
    return read_file(scratch_.path() / "errors", most_output_bytes);
}

std::uint16_t Process::port_logged_after(std::string_view words) const {
    for (int tries = 0; tries < 3000; ++tries) {
        const std::string log = output() + errors();
        if (const std::size_t line = log.find(words); line != std::string::npos)
            return static_cast<std::uint16_t>(std::stoi(log.substr(log.find(':', line) + 1)));
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    throw std::runtime_error("The server did not start: " + errors());
}

void Process::reap(int options) {
    if (int status = 0; !exit_code_ && waitpid(id_, &status, options) == id_)
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int Process::wait() {
    reap(0);
    return exit_code_.value_or(-1);
}

bool Process::has_ended() {
    reap(WNOHANG);
    return exit_code_.has_value();
}

int Process::stop(int signal) {
    if (!exit_code_) kill(id_, signal);
    return wait();
}

} // namespace throng
