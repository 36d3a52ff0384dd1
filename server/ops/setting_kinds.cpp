#include "server/ops/setting_kinds.hpp"

#include "server/common/access.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace throng::setting {
namespace {

using Kind = Setting::Kind;

constexpr std::size_t max_secret_file_bytes = 4096;

/// Too long a text is refused, since one that was cut would be a surprise.
std::string read_line(std::string_view text, std::size_t max_characters) {
    if (trimmed(text).find_first_of("\r\n") != std::string_view::npos) throw UsageError("must be one line.");
    std::string line = clean_text(text, text.size());
    if (line != clean_text(line, max_characters))
        throw UsageError(fmt::format("must have at most {} characters.", max_characters));
    return line;
}

} // namespace

void refuse(std::string_view wanted, std::string_view typed) {
    throw UsageError(fmt::format("must be {}, not '{}'.", wanted, clean_text(typed, max_quoted_characters)));
}

int read_number(std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most)
        refuse(fmt::format("a whole number from {} to {}", least, most), text);
    return value;
}

Address read_address(std::string_view text, std::uint16_t usual_port) {
    return usable([&] { return parse_address(text, usual_port); });
}

std::vector<std::string_view> split_list(std::string_view text, std::size_t most, char separator) {
    std::vector<std::string_view> entries;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        if (const std::string_view entry = trimmed(text.substr(0, end)); !entry.empty())
            entries.push_back(entry);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (entries.size() > most) throw UsageError(fmt::format("must have at most {} entries.", most));
    return entries;
}

Setting optional_port(std::string_view key, std::optional<std::uint16_t>& port, std::string_view help) {
    return {key, Kind::Number, help, [&port](std::string_view text) { port = read_number(text, 0, 0xffff); },
            [&port] { return port ? std::to_string(*port) : ""; }};
}

Setting toggle(std::string_view key, bool& value, std::string_view help) {
    const auto set = [&value](std::string_view text) {
        constexpr std::array<std::string_view, 8> words{"false", "true", "0", "1", "no", "yes", "off", "on"};
        const auto word = std::ranges::find(words, folded_text(text, max_quoted_characters));
        if (word == words.end()) refuse("true or false", text);
        value = (word - words.begin()) % 2 == 1;
    };
    return {key, Kind::Switch, help, set, [&value] { return value ? "true" : "false"; }};
}

Setting path(std::string_view key, std::filesystem::path& value, std::string_view help) {
    return {key, Kind::Path, help, [&value](std::string_view text) { value = text; },
            [&value] { return value.string(); }};
}

Setting paths(std::string_view key, std::vector<std::filesystem::path>& values, std::string_view help) {
    const auto set = [&values](std::string_view text) {
        const std::vector<std::string_view> entries = split_list(text, max_mods, '\n');
        values.assign(entries.begin(), entries.end());
    };
    const auto show = [&values] {
        std::string text;
        for (const std::filesystem::path& value : values) text += (text.empty() ? "" : ", ") + value.string();
        return text;
    };
    return {key, Kind::Paths, help, set, show};
}

Setting lines(std::string_view key, std::string& value, std::size_t most, std::size_t max_characters,
              std::string_view help) {
    const auto set = [&value, most, max_characters](std::string_view text) {
        const std::vector<std::string_view> typed = split_list(text, text.size(), '\n');
        value.clear();
        for (const std::string_view line : typed) {
            const std::string clean = clean_text(line, line.size());
            if (typed.size() > most || clean != clean_text(clean, max_characters))
                throw UsageError(
                    fmt::format("must be at most {} lines of {} characters.", most, max_characters));
            value += (value.empty() ? "" : "\n") + clean;
        }
    };
    return {key, Kind::Text, help, set, [&value] { return on_one_line(value); }};
}

Setting network_address(std::string_view key, std::string& host, std::string_view help) {
    const auto set = [&host](std::string_view text) {
        const Address address = read_address(text, 0);
        if (address.port != 0) refuse("an address without a port, which has a setting of its own", text);
        host = address.host;
    };
    return {key, Kind::Text, help, set, [&host] { return host; }};
}

Setting secret(std::string_view key, std::string& value, std::string_view help) {
    return {key, Kind::Text, help,
            [&value](std::string_view text) { value = read_line(text, max_password_characters); },
            [&value] { return value.empty() ? "" : "(hidden)"; }};
}

Setting secret_file(std::string_view key, std::string& value, std::string_view help) {
    const auto set = [&value](std::string_view file) {
        const std::string text = usable([&] { return read_file(file, max_secret_file_bytes); });
        if (text.find('\0') != std::string::npos) throw UsageError("must name a file saved as UTF-8.");
        value = read_line(text, max_password_characters);
        // An empty file would quietly leave the door open.
        if (value.empty()) throw UsageError(fmt::format("names {}, which is empty.", file));
    };
    return {key, Kind::Path, help, set, [] { return ""; }};
}

Setting line(std::string_view key, std::string& value, std::size_t max_characters, std::string_view help) {
    const auto set = [&value, max_characters](std::string_view text) {
        value = read_line(text, max_characters);
        if (value.empty()) throw UsageError("must not be empty.");
    };
    return {key, Kind::Text, help, set, [&value] { return value; }};
}

Setting page_url(std::string_view key, std::string& url, std::string_view help) {
    const auto set = [&url](std::string_view text) {
        url = text.empty() ? "" : usable([&] { return parse_page_url(text); }).text();
    };
    return {key, Kind::Text, help, set, [&url] { return url; }};
}

Setting address_blocks(std::string_view key, std::vector<std::string>& blocks, std::string_view help) {
    const auto set = [&blocks](std::string_view text) {
        blocks.clear();
        for (const std::string_view entry : split_list(text, 64)) {
            const std::optional<AddressBlock> block = AddressBlock::parse(entry);
            if (!block) refuse("IP addresses, or blocks such as 10.0.0.0/8", entry);
            blocks.push_back(block->text());
        }
    };
    return {key, Kind::List, help, set, [&blocks] { return fmt::format("{}", fmt::join(blocks, ",")); }};
}

} // namespace throng::setting
