#pragma once

#include <nlohmann/json.hpp>

namespace throng {

using Report = nlohmann::ordered_json;

/// As one JSON object, or as aligned lines in which a list of objects becomes a table.
void print_report(const Report& report, bool json);

/// On standard error, one to a line.
void print_warnings(const std::vector<std::string>& warnings);

} // namespace throng
