#include "shared/content/loading.hpp"

#include <fmt/format.h>

namespace throng {

TableReader Loading::reader_of(std::string_view section, std::size_t place) {
    const Section& all = sections.find(section)->second;
    KeyInfo* noted = info ? &info->keys[std::string(section)] : nullptr;
    if (noted && all.ids.at(place) != section) noted->kind = KeyInfo::Kind::Definitions;
    removals.missed.reset();
    return {all.layers.at(place), problems, &removals, noted};
}

void Loading::finish(TableReader& reader, std::string_view section, const std::string& id) {
    reader.finish();
    if (!removals.missed) return;
    if (section == "bastion")
        report(problems, removals.missed->source,
               fmt::format("[bastion] needs {}, so name another there.", removals.missed->cause));
    else
        orphans.emplace_back(fmt::format("{}.{}", section, id), *removals.missed);
}

bool Loading::has_removed(std::string_view section) const {
    const std::string prefix = fmt::format("{}.", section);
    const auto next = removals.removed.lower_bound(prefix);
    return next != removals.removed.end() && next->first.starts_with(prefix);
}

} // namespace throng
