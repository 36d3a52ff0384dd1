#include "tools/tool/balance/trials.hpp"

namespace throng {
namespace {

struct Chart {
    const char* table;
    const char* title;
    const char* key;
    double full_scale;
    double least = 0, most = 0; ///< the target, where it is the same for every row
};

constexpr auto charts = std::to_array<Chart>({
    {"weapons", "Weapon damage against the median", "of_median", 2.5, 0.5, 2},
    {"characters", "Solo wins by character (%)", "win_percent", 100},
    {"teams", "Wins by team (%)", "win_percent", 100},
    {"choices", "Wins by picks (%)", "win_percent", 50},
    {"archetypes", "Archetypes' wins against their median", "of_median", 2.5, 0.5, 2},
    {"commitment", "Kills against a random build", "ratio", 5, 2, 5},
    {"company", "Kills with a teammate's status", "ratio", 5, 1.3, 5},
    {"favourites", "Held in wins (%)", "percent_of_wins", 100, 0, 50},
});

constexpr int column_width = 370, label_width = 150, bar_width = 160, row_height = 18;

/// Returns where it ends.
int draw_chart(std::string& svg, int left, int top, const Chart& chart, const Report& rows) {
    const auto across = [&](double value) { return bar_width * std::min(value / chart.full_scale, 1.0); };
    svg += fmt::format("<text x='{}' y='{}' font-weight='bold'>{}</text>\n", left, top + 28, chart.title);
    int y = top + 44;
    if (chart.most > 0)
        svg +=
            fmt::format("<rect x='{:.1f}' y='{}' width='{:.1f}' height='{}' fill='#8bbf40' opacity='0.2'/>\n",
                        left + label_width + across(chart.least), y - 3,
                        across(chart.most) - across(chart.least), row_height * rows.size());
    for (const Report& row : rows) {
        const double value = row.at(chart.key);
        svg += fmt::format("<text x='{}' y='{}'>{}</text><rect x='{}' y='{}' width='{:.1f}' height='12' "
                           "rx='3' fill='#019bd6'/>"
                           "<text x='{:.1f}' y='{}' fill='#b0a89f'>{:.3g}</text>\n",
                           left, y + 11, row.at("name").get<std::string>(), left + label_width, y,
                           across(value), left + label_width + 6 + across(value), y + 11, value);
        y += row_height;
    }
    return y;
}

} // namespace

std::string plot_of(const Report& report) {
    std::array<int, 3> heights{};
    std::string body;
    for (const Chart& chart : charts) {
        if (!report.contains(chart.table) || report.at(chart.table).empty()) continue;
        const auto shortest = std::ranges::min_element(heights);
        *shortest = draw_chart(body, 20 + column_width * static_cast<int>(shortest - heights.begin()),
                               *shortest, chart, report.at(chart.table));
    }
    return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' "
                       "font-family='sans-serif' font-size='12' fill='#dadada'>\n"
                       "<rect width='100%' height='100%' fill='#303030'/>\n{}</svg>\n",
                       20 + column_width * heights.size(), std::ranges::max(heights) + 16, body);
}

} // namespace throng
