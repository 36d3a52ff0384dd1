#pragma once

#include "shared/saves/log_records.hpp"

namespace throng {

/// What went into each step of a run under this content. They throw a sentence if the record is damaged.
std::vector<TickInput> inputs_of(const Content& content, const LoggedSteps& record);
std::vector<TickInput> inputs_of(const Content& content, const RecentSteps& steps);

} // namespace throng
