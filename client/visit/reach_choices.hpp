#pragma once

#include "client/settings/settings.hpp"
#include "client/visit/options.hpp"

namespace throng::client {

/// The player's hub, and how their hosted games are reached. Each is a setting, unless a flag has taken its
/// place until the game closes.
class ReachChoices {
public:
    /// The settings must outlive it.
    ReachChoices(const Options& options, Settings& settings);

    std::string& hub_text() { return flagged_hub_ ? *flagged_hub_ : settings_->hub; }
    bool& is_public() { return flagged_public_ ? *flagged_public_ : settings_->list_publicly; }
    bool& map_port() { return flagged_mapping_ ? *flagged_mapping_ : settings_->map_port; }

    /// These two throw a UsageError if the hub's text is no address.
    std::optional<Address> hub();
    Venue applied_to(Venue hosted);

private:
    Settings* settings_;
    std::optional<std::string> flagged_hub_;
    std::optional<bool> flagged_public_;
    std::optional<bool> flagged_mapping_;
};

} // namespace throng::client
