#include "client/connection/wording.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/net/rcon_frame.hpp"
#include "shared/platform/files.hpp"
#include "shared/report/report.hpp"
#include "tools/tool/commands.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include <iostream>

namespace throng {
namespace {

namespace asio = boost::asio;

/// A backup of a large database takes minutes.
constexpr std::chrono::seconds greeting_patience(10), reply_patience(600);
constexpr std::size_t max_command_characters = 1000;

class RconClient {
public:
    RconClient(Address address, const std::string& password) : address_(std::move(address)) {
        const auto found =
            asio::ip::tcp::resolver(context_).resolve(address_.host, std::to_string(address_.port), error_);
        if (error_) throw std::runtime_error(fmt::format("There is no computer named {}.", address_.host));
        await(greeting_patience, [&](auto done) { asio::async_connect(socket_, found, done); });
        if (exchange({1, RconFrame::LoginRequest, password}, greeting_patience).id != 1)
            throw std::runtime_error(
                "The RCON password is wrong, or too many wrong ones have come in the last minute.");
    }

    /// Without what could steer a terminal.
    std::string ask(const std::string& command) {
        const RconFrame reply = exchange(
            {2, RconFrame::Order, clean_text(on_one_line(command), max_command_characters)}, reply_patience);
        return fmt::format("{}", fmt::join(lines_of(CommandReply{reply.text}), "\n"));
    }

private:
    template <class Start>
    void await(std::chrono::seconds patience, Start start) {
        error_ = asio::error::timed_out;
        start([this](const boost::system::error_code& error, const auto&) { error_ = error; });
        context_.restart();
        context_.run_for(patience);
        if (error_)
            throw std::runtime_error(
                fmt::format("No RCON answers at {} ({}); check the server's rcon_port and rcon_bind.",
                            address_.text(), error_.message()));
    }

    RconFrame exchange(const RconFrame& frame, std::chrono::seconds patience) {
        const auto read = [&](std::size_t size) {
            buffer_.resize(size);
            await(patience, [&](auto done) { asio::async_read(socket_, asio::buffer(buffer_), done); });
            return buffer_;
        };
        buffer_ = write_rcon_frame(frame);
        await(patience, [&](auto done) { asio::async_write(socket_, asio::buffer(buffer_), done); });
        const std::optional<std::size_t> size = read_rcon_size(read(rcon_size_bytes));
        if (!size)
            throw std::runtime_error(
                fmt::format("What answers at {} is not RCON; check the port.", address_.text()));
        return read_rcon_frame(read(*size));
    }

    Address address_;
    std::string buffer_;
    boost::system::error_code error_;
    asio::io_context context_;
    asio::ip::tcp::socket socket_{context_};
};

} // namespace

int run_rcon(const RconOptions& options, bool json) {
    const std::string typed =
        options.password_file.empty() ? options.password : read_file(options.password_file, 4096);
    const std::string password = clean_text(typed, max_command_characters);
    if (password.empty())
        throw UsageError("Give the RCON password with --password, --password-file or THRONG_RCON_PASSWORD.");
    if (json && options.words.empty()) throw UsageError("--json takes one COMMAND.");
    RconClient client(parse_address(options.address), password);
    if (options.words.empty()) {
        for (std::string line; std::getline(std::cin, line); std::cout.flush())
            if (!trimmed(line).empty()) std::cout << client.ask(line) << '\n';
        return 0;
    }
    const std::string reply = client.ask(fmt::format("{}", fmt::join(options.words, " ")));
    json ? print_report({{"reply", reply}}, true) : fmt::print("{}\n", reply);
    return 0;
}

} // namespace throng
