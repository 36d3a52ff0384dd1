#pragma once

#include "server/common/allocated.hpp"

#include <functional>

namespace throng {

inline constexpr std::size_t max_allocator_answer_bytes = 256 << 10;

using HostLookUp = std::function<std::optional<IpAddress>(const std::string& name)>;

/// Reads the HTTP status and the body that Agones's allocator sent. Throws a std::runtime_error that names
/// the cause unless they give a server that can be dialled.
Allocated read_allocator_answer(int status, std::string_view body, const HostLookUp& look_up);

} // namespace throng
