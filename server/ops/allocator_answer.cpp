#include "server/ops/allocator_answer.hpp"

#include "shared/base/shallow_json.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/address.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace throng {
namespace {

constexpr std::size_t most_node_hosts = 8;

/// Null unless it is there, so that a missing field and one of the wrong type come to the same.
const nlohmann::json& json_member(const nlohmann::json& object, const char* key) {
    static const nlohmann::json nothing;
    const auto found = object.find(key);
    return found == object.end() ? nothing : *found;
}

std::string json_text(const nlohmann::json& object, const char* key) {
    const nlohmann::json& value = json_member(object, key);
    return value.is_string() ? clean_text(value.get_ref<const std::string&>(), longest_host_name) : "";
}

std::uint16_t allocated_port(const nlohmann::json& answer) {
    for (const nlohmann::json& entry : json_member(answer, "ports"))
        if (const nlohmann::json& port = json_member(entry, "port");
            json_text(entry, "name") == "game" && port.is_number_unsigned() && port >= 1 && port <= 65535)
            return port.get<std::uint16_t>();
    throw std::runtime_error("The allocator gave a server that has no port named 'game'.");
}

/// Best first. Numbers come before names, since inside a cloud a node's public name often gives its private
/// address. The list also has the pod's own address, where the node's port is not open.
std::vector<std::vector<std::string>> node_hosts_by_rank(const nlohmann::json& answer) {
    std::vector<std::vector<std::string>> ranks;
    for (const char* type : {"ExternalIP", "ExternalDNS", "InternalIP", "InternalDNS", "Hostname"}) {
        std::vector<std::string>& hosts = ranks.emplace_back();
        for (const nlohmann::json& entry : json_member(answer, "addresses"))
            if (json_text(entry, "type") == type && hosts.size() < most_node_hosts)
                hosts.push_back(json_text(entry, "address"));
    }
    ranks.push_back({json_text(answer, "address")});
    return ranks;
}

std::optional<IpAddress> node_address(const std::string& host, const HostLookUp& look_up) {
    std::optional<IpAddress> address = IpAddress::parse(host);
    if (const std::string name = lower_case(host);
        !address && !name.empty() && name.find_first_not_of(host_name_characters) == std::string::npos)
        address = look_up(name);
    return address == IpAddress{} || address == IpAddress::v4(0, 0, 0, 0) ? std::nullopt : address;
}

std::string allocator_refusal(int status, const nlohmann::json& answer) {
    if (status == 429) return "The fleet has no server with a room to spare in its 'rooms' Counter.";
    const std::string message = json_text(answer, "message");
    return fmt::format("The allocator answered with HTTP status {}{}.", status,
                       message.empty() ? "" : " (" + message + ")");
}

} // namespace

Allocated read_allocator_answer(int status, std::string_view body, const HostLookUp& look_up) {
    if (body.size() > max_allocator_answer_bytes)
        throw std::runtime_error(
            fmt::format("The allocator's answer is over {} KiB.", max_allocator_answer_bytes >> 10));
    if (!is_shallow_json(body)) throw std::runtime_error("The allocator's answer is nested too deeply.");
    const auto answer = nlohmann::json::parse(body, nullptr, false);
    if (status != 200) throw std::runtime_error(allocator_refusal(status, answer));
    if (!answer.is_object()) throw std::runtime_error("The allocator's answer is not a JSON object.");

    const std::uint16_t port = allocated_port(answer);
    // The sidecar puts its prefix before the key that the server gave it.
    Allocated server{.host_id = json_text(json_member(json_member(answer, "metadata"), "annotations"),
                                          "agones.dev/sdk-throng-host")};
    for (const std::vector<std::string>& hosts : node_hosts_by_rank(answer)) {
        for (const std::string& host : hosts) {
            const std::optional<IpAddress> address = node_address(host, look_up);
            if (address && std::ranges::none_of(server.addresses, [&](const SocketAddress& taken) {
                    return taken.host.is_v4() == address->is_v4();
                }))
                server.addresses.push_back({*address, port});
        }
        if (!server.addresses.empty()) return server;
    }
    throw std::runtime_error(fmt::format("The allocator gave a server whose address '{}' cannot be found.",
                                         json_text(answer, "address")));
}

} // namespace throng
