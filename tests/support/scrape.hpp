#pragma once

#include "server/ops/http.hpp"

#include <map>
#include <sstream>

namespace throng {

/// A server's metrics by name, with any labels and without the leading "throng_".
using Scrape = std::map<std::string, double>;

inline Scrape scrape(std::uint16_t http_port) {
    std::istringstream lines(http_get({"127.0.0.1", http_port}, "/metrics").body);
    Scrape values;
    for (std::string line; std::getline(lines, line);)
        if (const std::size_t name = line.find('_') + 1, space = line.rfind(' '); !line.starts_with('#'))
            values[line.substr(name, space - name)] = std::stod(line.substr(space));
    if (values.empty()) throw std::runtime_error("The server gave no metrics.");
    return values;
}

} // namespace throng
