#pragma once

#include "client/render/looks.hpp"
#include "tests/support/catch.hpp"

namespace throng::client {

/// Baked once for all tests.
inline const Looks& test_looks() {
    static const Looks looks;
    return looks;
}

} // namespace throng::client
