#include "shared/content/mods/packing.hpp"

#include "shared/base/text.hpp"
#include "shared/content/load.hpp"

#include <sodium.h>

namespace throng {
namespace {

void for_each_piece(std::span<const ContentFile> files, const TextSink& take) {
    for (const ContentFile& file : files)
        for (const std::string* text : {&file.name, &file.text}) take({text->c_str(), text->size() + 1});
}

} // namespace

std::string join_files(std::span<const ContentFile> files, std::size_t from, std::size_t count) {
    std::string joined;
    for_each_piece(files, [&](std::string_view piece) {
        const std::size_t skipped = std::min(from, piece.size());
        from -= skipped;
        joined += piece.substr(skipped, count - joined.size());
    });
    return joined;
}

std::size_t joined_size(std::span<const ContentFile> files) {
    std::size_t bytes = 0;
    for_each_piece(files, [&](std::string_view piece) { bytes += piece.size(); });
    return bytes;
}

ContentHash hash_files(std::span<const ContentFile> files) {
    static const bool is_ready = sodium_init() >= 0;
    if (!is_ready) throw std::runtime_error("The cryptography library could not start.");
    ContentHash hash{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, hash.size());
    for_each_piece(files, [&](std::string_view piece) {
        crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(piece.data()), piece.size());
    });
    crypto_generichash_final(&state, hash.data(), hash.size());
    return hash;
}

std::optional<std::vector<ContentFile>> split_files(std::string_view joined, const ContentHash& hash) {
    std::vector<ContentFile> files;
    while (!joined.empty() && files.size() < max_content_files) {
        ContentFile& file = files.emplace_back();
        for (std::string* text : {&file.name, &file.text}) {
            const std::size_t end = joined.find('\0');
            if (end == std::string_view::npos) return {};
            *text = joined.substr(0, end);
            joined.remove_prefix(end + 1);
        }
    }
    if (!joined.empty() || hash_files(files) != hash) return {};
    return files;
}

FileKind kind_of_file(std::string_view name) {
    const std::string lower = lower_case(name);
    return lower.ends_with(".png")   ? FileKind::Picture
           : lower.ends_with(".wav") ? FileKind::Recording
           : lower.ends_with(".po")  ? FileKind::Catalogue
                                     : FileKind::Toml;
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), 0);
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                      bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes(text.size(), 0);
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0)
        return {};
    bytes.resize(size);
    return bytes;
}

} // namespace throng
