#pragma once

#include "server/common/histogram.hpp"
#include "server/web/limits.hpp"

#include <fmt/core.h>

namespace throng {

/// In Prometheus's text format. No label holds anything that a player wrote.
struct MetricsPage {
    std::string text;
    std::string_view name;

    MetricsPage& begin(std::string_view metric, std::string_view type, std::string_view help) {
        name = metric;
        text += fmt::format("# HELP throng_{0} {1}\n# TYPE throng_{0} {2}\n", name, help, type);
        return *this;
    }
    MetricsPage& counter(std::string_view metric, std::string_view help) {
        return begin(metric, "counter", help);
    }
    MetricsPage& gauge(std::string_view metric, std::string_view help) {
        return begin(metric, "gauge", help);
    }

    /// `suffix` follows the name: labels, or a histogram's part.
    template <class Number>
    MetricsPage& value(Number number, std::string_view suffix = {}) {
        text += fmt::format("throng_{}{} {}\n", name, suffix, number);
        return *this;
    }

    void histogram(std::string_view metric, std::string_view help, const Histogram& values);

    /// A value for each of these reasons.
    void by_reason(const auto& counts, const auto& reasons) {
        for (std::size_t i = 0; i < reasons.size(); ++i)
            value(std::uint64_t{counts[i]}, fmt::format(R"({{reason="{}"}})", reasons[i]));
    }

    // What servers and hubs both have.
    void add_web(const WebTotals& totals);
    void add_process(int socket_buffer_bytes);
};

} // namespace throng
