#include "shared/base/version.hpp"

namespace throng {

std::string_view game_version() {
    return THRONG_VERSION;
}

} // namespace throng
