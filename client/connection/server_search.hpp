#pragma once

#include "shared/net/discovery/survey.hpp"

#include <map>

namespace throng {

/// Looks for servers every few seconds for as long as it is asked to. Names can take long to look up, so the
/// work is on a thread that nobody waits for.
class ServerSearch {
public:
    struct Findings {
        bool complete = false; ///< the first round is over
        std::vector<FoundServer> nearby;
        std::map<std::string, FoundServer>
            by_address; ///< those of `known` that answered, as they were written
    };

    /// `lan` is where to ask for servers nearby. Entries of `known` that are not addresses never answer.
    ServerSearch(std::vector<Address> lan, std::vector<std::string> known);

    /// Starts another round if one is due.
    Findings look(Seconds now);

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
    Seconds next_round_ = 0;
};

} // namespace throng
