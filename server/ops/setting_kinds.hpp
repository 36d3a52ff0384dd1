#pragma once

#include "server/ops/setting.hpp"
#include "shared/base/errors.hpp"
#include "shared/net/carriers/address.hpp"

#include <optional>

// What settings accept. Each refers to the value that it is given.
namespace throng::setting {

inline constexpr std::size_t max_quoted_characters = 80;

// These throw the rest of a sentence, as `Setting::set` does.
[[noreturn]] void refuse(std::string_view wanted, std::string_view typed);
int read_number(std::string_view text, int least, int most);
Address read_address(std::string_view text, std::uint16_t usual_port);
std::vector<std::string_view> split_list(std::string_view text, std::size_t most, char separator = ',');

/// What `read` returns. A sentence that it throws becomes the reason why the setting cannot be used.
template <class Read>
auto usable(Read read) try {
    return read();
} catch (const std::runtime_error& error) {
    throw UsageError(std::string("cannot be used. ") + error.what());
}

template <class Number>
Setting number(std::string_view key, Number& value, int least, int most, std::string_view help) {
    return {key, Setting::Kind::Number, help,
            [&value, least, most](std::string_view text) {
                value = static_cast<Number>(read_number(text, least, most));
            },
            [&value] { return std::to_string(value); }};
}

Setting optional_port(std::string_view key, std::optional<std::uint16_t>& port, std::string_view help);
Setting toggle(std::string_view key, bool& value, std::string_view help);
Setting path(std::string_view key, std::filesystem::path& value, std::string_view help);
Setting paths(std::string_view key, std::vector<std::filesystem::path>& values, std::string_view help);
Setting lines(std::string_view key, std::string& value, std::size_t most, std::size_t max_characters,
              std::string_view help);
/// It may not be empty.
Setting line(std::string_view key, std::string& value, std::size_t max_characters, std::string_view help);
Setting network_address(std::string_view key, std::string& host, std::string_view help);
Setting page_url(std::string_view key, std::string& url, std::string_view help);
Setting address_blocks(std::string_view key, std::vector<std::string>& blocks, std::string_view help);
Setting secret(std::string_view key, std::string& value, std::string_view help);
Setting secret_file(std::string_view key, std::string& value, std::string_view help);

} // namespace throng::setting
