#include "shared/crash/reports.hpp"

#include "shared/base/version.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/writing/run_journal.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace throng {

namespace fs = std::filesystem;

namespace {

constexpr int crash_report_format = 1;
/// A file that is in a report until the program has said where that is.
constexpr const char* news_marker = "new";

} // namespace

CrashReports::CrashReports(const fs::path& data_dir, std::string program, Threading threading)
    : folder_(absolute_path(data_dir / "crashes")), program_(std::move(program)),
      handler_([this](const Crash& crash) { write(crash); }, threading) {
    RunJournal::are_wanted = true;
}

CrashReports::~CrashReports() {
    RunJournal::are_wanted = false;
}

std::vector<fs::path> CrashReports::reports() const {
    std::vector<fs::path> found;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent))
        if (entry.path().filename().string().ends_with("-" + program_)) found.push_back(entry.path());
    std::ranges::sort(found);
    return found;
}

void CrashReports::write(const Crash& crash) const {
    const std::tm now = fmt::gmtime(std::time(nullptr));
    const std::string text = fmt::format("Format: {}\nProgram: {}\nVersion: {}\nSystem: {}\nTime: {:%Y-%m-%d "
                                         "%H:%M:%S} UTC\nCause: {}\nStack:\n  {}\n",
                                         crash_report_format, program_, game_version(), system_name(), now,
                                         crash.cause, fmt::join(crash.stack, "\n  "));
    const fs::path report = folder_ / fmt::format("{:%Y-%m-%d-%H%M%S}-{}", now, program_);
    std::string outcome = fmt::format("The report is in {}.", report.string());
    try {
        // A program that is restarted into the same crash must not fill the disk.
        std::vector<fs::path> earlier = reports();
        earlier.resize(earlier.size() - std::min(earlier.size(), most_reports - 1));
        std::error_code kept;
        for (const fs::path& oldest : earlier) fs::remove_all(oldest, kept);

        write_file_atomically(report / "report.txt", text);
        write_file_atomically(report / news_marker, "");
        for (const RunJournal::Log& log : RunJournal::gather(most_logs, crash.thread))
            write_file_atomically(report / log.name, log.bytes);
    } catch (const std::runtime_error& error) {
        outcome = error.what();
    }
    // Last, since a stalled reader would hold it up.
    std::fprintf(stderr, "Throng has crashed.\n%s%s\n", text.c_str(), outcome.c_str());
    std::fflush(stderr);
}

std::optional<Sentence> CrashReports::take_news() const {
    std::optional<Sentence> news;
    std::error_code unreadable;
    for (const fs::path& report : reports())
        if (fs::remove(report / news_marker, unreadable))
            news = tr_later("Throng crashed the last time that it ran. Nothing has been sent anywhere. The "
                            "report is in {folder}",
                            report.string());
    return news;
}

} // namespace throng
