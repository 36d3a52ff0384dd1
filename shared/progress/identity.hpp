#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace throng {

using PublicKey = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;

/// An Ed25519 key pair: a player's profile, or a server.
class Identity {
public:
    static Identity generate();

    /// A missing or damaged file is reported and left as it is.
    static Identity load(const std::filesystem::path& file);

    /// Makes the file on first use.
    static Identity load_or_create(const std::filesystem::path& file);

    /// The line of a key file, which is the whole secret.
    std::string secret_text() const;
    static std::optional<Identity> from_secret_text(std::string_view text);

    const PublicKey& public_key() const { return public_key_; }
    /// Another, which only this one's holder can make or connect with it.
    Identity derived(std::uint64_t number) const;
    Signature sign(std::span<const std::uint8_t> message) const;

private:
    using Seed = std::array<std::uint8_t, 32>;
    explicit Identity(const Seed& seed);

    PublicKey public_key_{};
    std::array<std::uint8_t, 64> secret_key_{};
};

/// The file in a data directory that holds a player's identity.
inline constexpr std::string_view profile_key_file = "profile.key";
/// And a server's.
inline constexpr std::string_view server_key_file = "server.key";

/// False for one that is damaged. Throws if it cannot be read.
bool is_key_file(const std::filesystem::path& file);

bool verify(const PublicKey& signer, std::span<const std::uint8_t> message, const Signature& signature);
std::string to_hex(std::span<const std::uint8_t> bytes);

/// False unless the text has exactly two digits for each byte.
bool from_hex(std::string_view text, std::span<std::uint8_t> bytes);

/// Enough of a key for people to tell it from others.
inline std::string short_key(const PublicKey& key) {
    return to_hex(std::span(key).first(8));
}

inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::uint64_t secure_random();

} // namespace throng
