#pragma once

#include "shared/report/report.hpp"
#include "shared/saves/reading/verdict.hpp"
#include "shared/text/describe.hpp"

namespace throng {

/// "Victory", or "Left" for a run that is unfinished.
std::string outcome_title(Outcome outcome);
/// For one of `mode_names`. A later version may have others, which are shown as they are.
std::string mode_title(const std::string& name);

/// "Daily run, 2027-01-04".
Sentence title_of(Contest contest);
/// In English, for the web port: "Horde  ·  Mire  ·  danger 1  ·  Legion".
std::string describe_setup(const Content& content, const RunSetup& setup);
/// Its mode, map, danger and modifiers, and what all contests have in common.
Description describe_contest(const Content& content, const RunSetup& setup);
/// A sentence or two for whoever played the run.
Sentence explain(Verdict verdict);

/// As the web port and throng-tool give them out.
Report report_on(const std::string& server_name, const std::vector<Board>& boards);

} // namespace throng
