#pragma once

#include "server/rooms/room_directory.hpp"
#include "server/store/store.hpp"

namespace throng {

/// Keeps each room supplied with the content of the mods that it has chosen. Files are read, and content is
/// loaded, off the tick.
class ModDesk {
public:
    /// The directory and the store must outlive it.
    ModDesk(std::shared_ptr<const ModLibrary> library, RoomDirectory& directory, Store& store)
        : library_(std::move(library)), directory_(&directory), store_(&store) {}

    /// Reads the mods that the settings name. `done` gets what is wrong with them, and then nothing has
    /// changed.
    void reload(const ServerConfig& config,
                std::function<void(const std::vector<std::string>& problems)> done);
    void serve(RoomEntry& entry, const ContentRequest& request, const ServerConfig& config);
    /// Call before the rooms tick.
    void update();

    const ModLibrary& library() const { return *library_; }

private:
    void supply(RoomEntry& entry, ConnectionId asker, NewContent::Cause cause,
                std::optional<std::vector<std::string>> chosen);

    std::shared_ptr<const ModLibrary> library_;
    RoomDirectory* directory_;
    Store* store_;
    int serial_ = 1;
    std::map<std::vector<std::string>, std::weak_ptr<const Content>> in_use_; ///< by their mods
};

} // namespace throng
