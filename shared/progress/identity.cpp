#include "shared/progress/identity.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"

#include <sodium.h>

#include <stdexcept>

namespace throng {
namespace {

constexpr std::string_view key_file_header = "throng-key-1 ";
constexpr std::size_t max_key_file_bytes = 4096;

void start_sodium() {
    if (sodium_init() < 0) throw std::runtime_error("The cryptography library could not start.");
}

template <class Value>
Value random_value() {
    start_sodium();
    Value value{};
    randombytes_buf(&value, sizeof value);
    return value;
}

} // namespace

Identity::Identity(const Seed& seed) {
    start_sodium();
    crypto_sign_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

Identity Identity::generate() {
    return Identity(random_value<Seed>());
}

Identity Identity::load_or_create(const std::filesystem::path& file) {
    // A link that leads nowhere, as to a drive that is not mounted, is no reason to make a new key.
    if (std::error_code unreadable;
        !std::filesystem::exists(std::filesystem::symlink_status(file, unreadable))) {
        create_file_atomically(file, generate().secret_text() + "\n", FileAccess::OwnerOnly);
        give_to_folder_owner(file);
    }
    return load(file);
}

Identity Identity::load(const std::filesystem::path& file) {
    if (const std::optional<Identity> identity = from_secret_text(read_file(file, max_key_file_bytes)))
        return *identity;
    throw Failure(tr_later(
        "The key in {file} is damaged or from a newer version; restore it, or move it away to start afresh.",
        file.string()));
}

bool is_key_file(const std::filesystem::path& file) {
    return Identity::from_secret_text(read_file(file, max_key_file_bytes)).has_value();
}

std::string Identity::secret_text() const {
    Seed seed{};
    crypto_sign_ed25519_sk_to_seed(seed.data(), secret_key_.data());
    return std::string(key_file_header) + to_hex(seed);
}

std::optional<Identity> Identity::from_secret_text(std::string_view text) {
    const std::string line = lower_case(clean_text(text, max_key_file_bytes));
    Seed seed{};
    if (!line.starts_with(key_file_header) || !from_hex(line.substr(key_file_header.size()), seed)) return {};
    return Identity(seed);
}

Identity Identity::derived(std::uint64_t number) const {
    Seed seed;
    crypto_kdf_derive_from_key(seed.data(), seed.size(), number, "throng g", secret_key_.data());
    return Identity(seed);
}

Signature Identity::sign(std::span<const std::uint8_t> message) const {
    Signature signature{};
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(), secret_key_.data());
    return signature;
}

bool verify(const PublicKey& signer, std::span<const std::uint8_t> message, const Signature& signature) {
    return crypto_sign_verify_detached(signature.data(), message.data(), message.size(), signer.data()) == 0;
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
    std::string hex(2 * bytes.size(), '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
    return hex;
}

bool from_hex(std::string_view text, std::span<std::uint8_t> bytes) {
    return text.size() == 2 * bytes.size() && sodium_hex2bin(bytes.data(), bytes.size(), text.data(),
                                                             text.size(), nullptr, nullptr, nullptr) == 0;
}

std::uint64_t secure_random() {
    return random_value<std::uint64_t>();
}

} // namespace throng
