#include "shared/base/errors.hpp"

#include <cstdio>

namespace throng {

Sentence sentence_of(const std::exception& error) {
    const auto* failure = dynamic_cast<const Failure*>(&error);
    return failure ? failure->sentence : error.what();
}

int run_reporting_errors(const std::function<int()>& body) noexcept {
    try {
        const int exit_code = body();
        // A script that sends a report to a full disk must not take it for written.
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw std::runtime_error("Cannot write to standard output; its disk may be full.");
        return exit_code;
    } catch (const UsageError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

} // namespace throng
