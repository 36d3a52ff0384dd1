#include "tests/support/pinned_run.hpp"

#include <fmt/core.h>

/// Prints the pinned run's hash under each set of kernels that this processor has.
int main() {
    using namespace throng;
    return run_reporting_errors([] {
        fmt::print("{:016x} portable\n", pinned_run_hash(portable_kernels));
        if (&best_kernels() != &portable_kernels)
            fmt::print("{:016x} {}\n", pinned_run_hash(best_kernels()), best_kernels().name);
        return 0;
    });
}
