#include "shared/base/clock.hpp"

#include <chrono>

namespace throng {

Seconds steady_now() {
    return std::chrono::duration<Seconds>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace throng
