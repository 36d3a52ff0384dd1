#include "shared/net/carriers/link_conditions.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace throng {
namespace {

struct Setting {
    std::string_view key;
    double LinkConditions::* value;
    double most;
};

constexpr std::array<Setting, 7> settings{{{"rtt", &LinkConditions::rtt_ms, 10000},
                                           {"jitter", &LinkConditions::jitter_ms, 10000},
                                           {"loss", &LinkConditions::loss_percent, 100},
                                           {"dup", &LinkConditions::duplicate_percent, 100},
                                           {"kbit", &LinkConditions::kilobits_per_second, 1e7},
                                           {"mtu", &LinkConditions::mtu_bytes, 65535},
                                           {"rebind", &LinkConditions::rebind_seconds, 1e6}}};

void read_setting(std::string_view part, LinkConditions& conditions) {
    const auto equals = static_cast<std::size_t>(std::ranges::find(part, '=') - part.begin());
    const std::string key = lower_case(trimmed(part.substr(0, equals)));
    const auto setting = std::ranges::find(settings, key, &Setting::key);
    if (setting == settings.end())
        throw UsageError(fmt::format(
            "--net-sim has no '{}'; it takes rtt, jitter, loss, dup, kbit, mtu and rebind.", key));
    std::istringstream digits(std::string(trimmed(part.substr(std::min(equals + 1, part.size())))));
    double& value = conditions.*setting->value;
    if (!(digits >> value) || !digits.eof() || !(value >= 0 && value <= setting->most))
        throw UsageError(fmt::format("In --net-sim, {} must be a number from 0 to {}.", key, setting->most));
}

} // namespace

LinkConditions parse_link_conditions(std::string_view text) {
    LinkConditions conditions;
    while (!trimmed(text).empty()) {
        const std::size_t comma = std::min(text.find(','), text.size());
        read_setting(text.substr(0, comma), conditions);
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    return conditions;
}

} // namespace throng
