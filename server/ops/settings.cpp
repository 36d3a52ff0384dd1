#include "server/ops/options.hpp"

#include "server/common/bans.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/net/messages/receipt_sync.hpp"
#include "shared/platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

// Every setting, and what it accepts.
namespace throng {
namespace {

using Kind = Setting::Kind;

constexpr std::size_t max_secret_file_bytes = 4096;
constexpr std::size_t max_quoted_characters = 80;

[[noreturn]] void refuse(std::string_view wanted, std::string_view typed) {
    throw UsageError(fmt::format("must be {}, not '{}'.", wanted, clean_text(typed, max_quoted_characters)));
}

int read_number(std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most)
        refuse(fmt::format("a whole number from {} to {}", least, most), text);
    return value;
}

/// Too long a text is refused, since one that was cut would be a surprise.
std::string read_line(std::string_view text, std::size_t max_characters) {
    if (trimmed(text).find_first_of("\r\n") != std::string_view::npos) throw UsageError("must be one line.");
    std::string line = clean_text(text, text.size());
    if (line != clean_text(line, max_characters))
        throw UsageError(fmt::format("must have at most {} characters.", max_characters));
    return line;
}

Address read_address(std::string_view text, std::uint16_t usual_port) try {
    return parse_address(text, usual_port);
} catch (const UsageError& error) {
    throw UsageError(fmt::format("cannot be used. {}", error.what()));
}

std::vector<std::string_view> split_list(std::string_view text, std::size_t most) {
    std::vector<std::string_view> entries;
    while (!text.empty()) {
        const std::size_t comma = std::min(text.find(','), text.size());
        if (const std::string_view entry = trimmed(text.substr(0, comma)); !entry.empty())
            entries.push_back(entry);
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    if (entries.size() > most) throw UsageError(fmt::format("must have at most {} entries.", most));
    return entries;
}

template <class Number>
Setting number(std::string_view key, Number& value, int least, int most, std::string_view help) {
    return {key, Kind::Number, help,
            [&value, least, most](std::string_view text) {
                value = static_cast<Number>(read_number(text, least, most));
            },
            [&value] { return std::to_string(value); }};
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

Setting interface(std::string_view key, std::string& host, std::string_view help) {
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
        std::string text;
        try {
            text = read_file(file, max_secret_file_bytes);
        } catch (const std::runtime_error& error) {
            throw UsageError(fmt::format("cannot be used. {}", error.what()));
        }
        if (text.find('\0') != std::string::npos) throw UsageError("must name a file saved as UTF-8.");
        value = read_line(text, max_password_characters);
        // An empty file would quietly leave the door open.
        if (value.empty()) throw UsageError(fmt::format("names {}, which is empty.", file));
    };
    return {key, Kind::Path, help, set, [] { return ""; }};
}

Setting server_name(ServerConfig& config) {
    const auto set = [&config](std::string_view text) {
        config.name = read_line(text, max_server_name_characters);
        if (config.name.empty()) throw UsageError("must not be empty.");
    };
    return {"name", Kind::Text, "What players see the server called", set, [&config] { return config.name; }};
}

Setting public_address(ServerConfig& config) {
    const auto set = [&config](std::string_view text) {
        const Address address = text.empty() ? Address{"", 0} : read_address(text, 0);
        config.public_address = address.port == 0 ? address.host : address.text();
    };
    return {"public_address", Kind::Text, "HOST[:PORT] for invitations, if not the one that a player dialled",
            set, [&config] { return config.public_address; }};
}

Setting web_url(ServerConfig& config) {
    const auto set = [&config](std::string_view text) {
        try {
            config.web_url = text.empty() ? "" : parse_page_url(text).text();
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("cannot be used. {}", error.what()));
        }
    };
    return {"web_url", Kind::Text, "The page's address for invitations, such as https://play.example.com",
            set, [&config] { return config.web_url; }};
}

Setting trust(ServerConfig& config) {
    const auto set = [&config](std::string_view text) {
        const std::string whose = folded_text(text, max_quoted_characters);
        if (whose != "all" && whose != "listed") refuse("all or listed", text);
        config.trust = whose == "all" ? TrustSetting::All : TrustSetting::Listed;
    };
    return {"trust", Kind::Text, "Count all servers' receipts, or only this one's and those listed", set,
            [&config] { return config.trust == TrustSetting::All ? "all" : "listed"; }};
}

Setting trusted_keys(std::vector<PublicKey>& keys) {
    const auto set = [&keys](std::string_view text) {
        keys.clear();
        for (const std::string_view key : split_list(text, max_listed_issuers - 1))
            if (!from_hex(key, keys.emplace_back()))
                throw UsageError("must be keys of 64 hex digits, as each server logs its own on starting.");
    };
    const auto show = [&keys] {
        std::vector<std::string> texts(keys.size());
        std::ranges::transform(keys, texts.begin(), short_key);
        return fmt::format("{}", fmt::join(texts, ","));
    };
    return {"trusted_keys", Kind::List, "Other servers' keys, separated by commas", set, show};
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

} // namespace

std::vector<Setting> settings_of(ServerOptions& options) {
    ServerConfig& server = options.server;
    return {
        server_name(server),
        interface("bind", server.bind, "Address to listen on; :: is every one of both IP versions"),
        number("port", server.port, 0, 0xffff, "UDP port; 0 takes any free one"),
        public_address(server),
        secret("password", server.password, "What players must give to join"),
        secret_file("password_file", server.password, "A file that holds the password"),
        path("data_dir", server.data_dir, "Where the key and the database are kept"),
        number("max_database_megabytes", server.max_database_megabytes, 1, 1000000,
               "Past this size, receipts that players bring are not taken"),
        path("key_file", server.key_file, "A key from make-key, in place of the data directory's"),
        number("max_rooms", server.max_rooms, 1, 1000, "Rooms of four players"),
        number("max_per_address", server.max_per_address, 1, 4000, "Connections from one address"),
        address_blocks("shared_addresses", server.shared_addresses,
                       "Proxies and load testers, which max_per_address spares"),
        optional_port("web_port", server.web_port,
                      "TCP port that serves the browser game and takes its players"),
        interface("web_bind", server.web_bind, "Address for the web port, if not the same as bind"),
        path("web_dir", server.web_dir,
             "The browser game's folder, if not the one that came with the server"),
        web_url(server),
        address_blocks("trusted_proxies", server.trusted_proxies,
                       "Web proxies whose X-Forwarded-For is believed"),
        number("threads", server.threads, 0, 64, "Threads that tick rooms; 0 is one for each core, up to 4"),
        path("record", server.record, "A folder in which to keep the input log of every run"),
        path("content", server.content, "A folder of TOML files that add to or override the content"),
        toggle("cheats", server.cheats, "Allow the sandbox and the developer overlay"),
        trust(server),
        trusted_keys(server.trusted_keys),
        toggle("unlock_all", server.unlock_all,
               "Open everything that challenges would, for this server's runs"),
        number("rejoin_seconds", server.rejoin_seconds, 0, 86400,
               "How long a run with nobody connected waits"),
        optional_port("http_port", options.http_port, "TCP port for /healthz, /readyz and /metrics"),
        interface("http_bind", options.http_bind, "Address for HTTP"),
        optional_port("rcon_port", options.rcon_port, "TCP port for Source RCON"),
        interface("rcon_bind", options.rcon_bind, "Address for RCON, which is not encrypted"),
        secret("rcon_password", options.rcon_password, "What RCON clients must give"),
        secret_file("rcon_password_file", options.rcon_password, "A file that holds the RCON password"),
        toggle("agones", options.agones, "Report to the Agones sidecar"),
        number("agones_empty_seconds", options.agones_empty_seconds, 1, 86400,
               "How long an allocated server stays up with no room"),
        toggle("log_json", options.log_json, "Log one JSON object a line"),
    };
}

} // namespace throng
