#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace throng {

/// One gzip member. Members that follow each other are a gzip file too.
std::string gzip(std::string_view text);

/// Takes one member off the front of `rest`. Nothing if it is damaged, cut short or longer than `max_bytes`.
std::optional<std::string> take_gzip_member(std::string_view& rest, std::size_t max_bytes);

} // namespace throng
