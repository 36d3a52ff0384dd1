#include "shared/progress/records.hpp"

namespace throng {

std::vector<const Receipt*> personal_bests(const std::vector<const Receipt*>& runs) {
    const auto merit = [](const Receipt* run) {
        return std::tuple(run->count(Measure::Stage), run->count(Measure::Wins), -run->seconds);
    };
    std::map<std::pair<std::string, std::string>, const Receipt*> bests;
    for (const Receipt* run : runs) {
        if (run->modded || run->count(Measure::Stage) == 0) continue;
        const Receipt*& best = bests[{run->mode, run->danger}];
        if (!best || merit(run) > merit(best)) best = run;
    }
    std::vector<const Receipt*> listed;
    listed.reserve(bests.size());
    for (const auto& [kind, best] : bests) listed.push_back(best);
    return listed;
}

} // namespace throng
