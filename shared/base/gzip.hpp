#pragma once

#include "shared/base/text.hpp"
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

/// One gzip member. Members that follow each other are a gzip file too.
std::string gzip(std::string_view text);

/// The same for a text that is too long to hold, which `write` gives to its argument in parts.
std::string gzip_parts(const std::function<void(const TextSink&)>& write);

/// Takes one member off the front of `rest`. Nothing if it is damaged, cut short or longer than `max_bytes`.
std::optional<std::string> take_gzip_member(std::string_view& rest, std::size_t max_bytes);

} // namespace throng
