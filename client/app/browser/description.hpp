#pragma once

#include "client/screens/screen.hpp"

namespace throng::client {

/// What a player would see, as JSON, for tests that drive a browser. Places are in the page's pixels. The
/// texts are there from the frame after the first call.
std::string describe_game(Context& context);

} // namespace throng::client
