#pragma once

#include "shared/base/translation.hpp"

#include <functional>
#include <stdexcept>

namespace throng {

/// One that a player may be told of. `what` is in English.
struct Failure : std::runtime_error {
    explicit Failure(Sentence why) : std::runtime_error(why.english()), sentence(std::move(why)) {}
    Sentence sentence;
};

/// A mistake in flags, configuration or content. Programs exit with 2 on it.
struct UsageError : Failure {
    using Failure::Failure;
};

Sentence sentence_of(const std::exception& error);

/// Runs a program's body, turning an exception into a sentence on standard error and an exit code.
int run_reporting_errors(const std::function<int()>& body) noexcept;

} // namespace throng
