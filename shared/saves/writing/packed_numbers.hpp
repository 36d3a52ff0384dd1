#pragma once

#include "shared/saves/packed.hpp"

#include <cstdint>
#include <span>
#include <string>

namespace throng {

void append_varint(std::string& bytes, std::uint64_t number);

/// Adds a column's numbers, in the coding that suits them. `usual` is the one that many may be. It uses
/// `numbers` as working memory.
void append_numbers(std::string& bytes, std::span<std::uint64_t> numbers, std::uint64_t usual,
                    Packing packing);

} // namespace throng
