#include "shared/base/fields.hpp"

#include "shared/base/text.hpp"
#include <algorithm>

namespace throng {

std::vector<std::string_view> split_field_names(std::string_view list) {
    std::vector<std::string_view> names;
    while (!list.empty()) {
        const std::size_t comma = std::min(list.find(','), list.size());
        names.push_back(trimmed(list.substr(0, comma)));
        list.remove_prefix(std::min(comma + 1, list.size()));
    }
    return names;
}

} // namespace throng
