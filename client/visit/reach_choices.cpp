#include "client/visit/reach_choices.hpp"

#include "shared/base/errors.hpp"
#include "shared/net/carriers/invitation.hpp"

namespace throng::client {

ReachChoices::ReachChoices(const Options& options, Settings& settings) : settings_(&settings) {
    if (options.hub) flagged_hub_ = options.hub->text();
    if (options.is_public) flagged_public_ = true;
    if (options.map_port) flagged_mapping_ = true;
}

std::optional<Address> ReachChoices::hub() try {
    return hub_text().empty() ? std::nullopt : std::optional(parse_hub_address(hub_text()));
} catch (const UsageError& error) {
    throw UsageError(tr_later("The hub's address cannot be used. {cause}", error.sentence));
}

Venue ReachChoices::applied_to(Venue hosted) {
    hosted.hub = hub();
    hosted.is_public = is_public();
    hosted.map_port = map_port();
    if (flagged_public_.value_or(false) && !hosted.hub)
        throw UsageError("--public has no effect without a hub.");
    return hosted;
}

} // namespace throng::client
