#pragma once

#include "shared/base/translation.hpp"
#include "shared/platform/crash.hpp"
#include <filesystem>
#include <optional>

namespace throng {

/// While it lives, a crash leaves a folder under the data directory's crashes/, which docs/storage.md
/// describes. Make it before any run begins.
class CrashReports {
public:
    static constexpr std::size_t most_reports = 10, most_logs = 8;

    CrashReports(const std::filesystem::path& data_dir, std::string program, Threading threading);
    ~CrashReports();
    CrashReports(const CrashReports&) = delete;
    CrashReports& operator=(const CrashReports&) = delete;

    /// Says where the last report is, if this program has crashed since that was last asked.
    std::optional<Sentence> take_news() const;

private:
    void write(const Crash& crash) const;
    /// This program's, oldest first.
    std::vector<std::filesystem::path> reports() const;

    std::filesystem::path folder_;
    std::string program_;
    CrashHandler handler_;
};

} // namespace throng
