#pragma once

#include "shared/progress/career.hpp"

// The JSON forms of progress. docs/storage.md describes them.
namespace throng {

/// The bytes that an issuer signs.
std::string write_receipt_body(const Receipt& receipt);
std::optional<Receipt> read_receipt_body(std::string_view text);

std::string write_career(const Career& career);
std::optional<Career> read_career(std::string_view text);

/// All that moves a profile to another computer.
struct ProfileExport {
    std::string key; ///< secret: the line of its key file
    Allocation allocation;
    std::vector<PublicKey> discarded;
    std::vector<std::string> receipts;
};

inline constexpr std::size_t max_export_bytes = 128 << 20;

std::string write_export(const ProfileExport& profile);

/// Throws the end of a sentence that says what is wrong.
ProfileExport read_export(std::string_view text);

} // namespace throng
