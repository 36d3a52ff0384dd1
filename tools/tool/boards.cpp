#include "client/connection/board_query.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/reading/log_lines.hpp"
#include "shared/saves/reading/verdict.hpp"
#include "shared/storage/profile.hpp"
#include "shared/text/contests.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/format.h>

#include <thread>

namespace throng {
namespace {

std::string read_submission(const std::filesystem::path& file) {
    const std::string log = read_file(file, max_input_log_bytes);
    try {
        return submission_of(log);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("Cannot send {}. {}", file.string(), error.what()));
    }
}

void print_boards(const Report& report) {
    for (const Report& board : report["boards"])
        print_report(
            {{fmt::format("{} {}", board["period"].get<std::string>(), board["date"].get<std::string>()),
              board["scores"].empty() ? Report("no scores") : board["scores"]}},
            false);
}

} // namespace

int run_boards(const BrowseOptions& options, bool json) {
    const auto& [address, password, log, data_dir] = options;
    std::string submission = log.empty() ? "" : read_submission(log);
    const auto profile =
        log.empty() ? std::make_shared<Profile>(Identity::generate())
                    : std::make_shared<Profile>(data_dir.empty() ? default_data_directory() : data_dir);
    BoardQuery query({.server = parse_invitation(address).address, .password = password, .profile = profile},
                     std::move(submission), steady_now());
    for (bool has_said = log.empty(); !query.is_done();
         std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        query.update(steady_now());
        if (query.has_sent_all() && !std::exchange(has_said, true))
            fmt::print(stderr, "The server is replaying the run.\n");
    }
    if (!query.list) throw Failure(query.failure);

    const std::optional<Verdict> verdict = query.list->verdict;
    Report report = report_on(query.list->server_name, query.list->boards);
    if (verdict) report["verdict"] = verdict_names[index_of(*verdict)];
    json ? print_report(report, json) : print_boards(report);
    if (!verdict) return 0;
    fmt::print(stderr, "{}\n", explain(*verdict).english());
    return verdict == Verdict::Accepted || verdict == Verdict::Known || verdict == Verdict::Outscored ? 0 : 1;
}

} // namespace throng
