#include "shared/base/errors.hpp"

#include <cstdio>

namespace throng {

int run_reporting_errors(const std::function<int()>& body) noexcept {
    try {
        return body();
    } catch (const UsageError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

} // namespace throng
