#pragma once

#include "client/screens/screen.hpp"

namespace throng::client {

/// Exports the profile, imports one, and goes back to one that an import has replaced.
class ProfileView {
public:
    void show(Context& context, Rect area);

private:
    struct Choice {
        std::filesystem::path file;
        std::string title;
        std::string detail;
    };

    void find_choices(const Context& context);
    void show_export(Context& context, Rect area);
    void show_import(Context& context, Rect area);
    void take_up(Context& context, const std::filesystem::path& file);

    std::optional<std::vector<Choice>> choices_;
    std::string typed_path_;
    std::string exported_;
    std::string imported_;
    bool has_failed_ = false; ///< at whichever of those two was last
};

} // namespace throng::client
