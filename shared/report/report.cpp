#include "shared/report/report.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

std::string text_of(const Report& value) {
    if (value.is_string()) return value.get<std::string>();
    if (!value.is_number_float()) return value.dump();
    const double number = value.get<double>();
    return std::abs(number) >= 1000 ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
}

void print_table(const Report& rows) {
    std::vector<std::string> lines(rows.size() + 1, " ");
    for (const auto& column : rows.front().items()) {
        std::vector<std::string> cells{column.key()};
        for (const Report& row : rows) cells.push_back(text_of(row.at(column.key())));
        const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        for (std::size_t i = 0; i < cells.size(); ++i) lines[i] += fmt::format(" {:<{}} ", cells[i], width);
    }
    for (const std::string& line : lines) fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
}

} // namespace

void print_report(const Report& report, bool json) {
    if (json) return fmt::print("{}\n", report.dump(-1, ' ', false, Report::error_handler_t::replace));
    std::size_t width = 0;
    for (const auto& entry : report.items()) width = std::max(width, entry.key().size());
    for (const auto& entry : report.items()) {
        if (entry.key() == "warnings") continue; // people read those on standard error
        const bool is_table =
            entry.value().is_array() && !entry.value().empty() && entry.value().front().is_object();
        fmt::print("{}\n", is_table ? entry.key()
                                    : fmt::format("{:<{}}  {}", entry.key(), width, text_of(entry.value())));
        if (is_table) print_table(entry.value());
    }
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) fmt::print(stderr, "Warning: {}\n", warning);
}

} // namespace throng
