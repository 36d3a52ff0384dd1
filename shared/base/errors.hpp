#pragma once

#include <functional>
#include <stdexcept>

namespace throng {

/// A mistake in flags, configuration or content. Programs exit with 2 on it.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Runs a program's body, turning an exception into a sentence on standard error and an exit code.
int run_reporting_errors(const std::function<int()>& body) noexcept;

} // namespace throng
