#pragma once

#include "server/common/allocated.hpp"
#include "shared/net/carriers/address.hpp"

#include <filesystem>

namespace throng {

inline constexpr std::size_t longest_allocator_url = 400;
inline constexpr std::size_t longest_kubernetes_name = 63;

struct AllocatorOptions {
    std::string url; ///< [http[s]://]HOST[:PORT][/PATH]; https unless it says otherwise
    std::string fleet = "throng";
    std::string name_space = "default";
    /// PEM files, which are read for each call so that they can be renewed. Without `ca`, the system's
    /// authorities are trusted.
    std::filesystem::path cert, key, ca;
};

/// A client of Agones's allocator service. Any number of threads may use one at once.
class AgonesAllocator {
public:
    /// Throws a UsageError for a bad URL or name, or for files that cannot be used.
    explicit AgonesAllocator(AllocatorOptions options);

    /// Sets a room aside on a server that is in use, or else on a Ready one. Blocks for at most 5 s, and
    /// throws a std::runtime_error that names the cause.
    Allocated allocate() const;

private:
    void read_url();
    Allocated ask() const;

    AllocatorOptions options_;
    bool is_secure_ = true;
    Address address_;
    std::string path_;
};

} // namespace throng
