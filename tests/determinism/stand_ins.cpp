#include "shared/base/text.hpp"
#include "shared/content/mods/packing.hpp"

// The real ones need utf8proc and libsodium, which a cross-compiler lacks. The built-in content is clean
// TOML, and neither its text nor its hash enters the world's.
namespace throng {

std::string clean_text(std::string_view text, std::size_t max_characters) {
    return std::string(text.substr(0, max_characters));
}

std::string folded_text(std::string_view text, std::size_t max_characters) {
    return lower_case(text.substr(0, max_characters));
}

bool is_plain_utf8(std::string_view) {
    return true;
}

std::size_t joined_size(std::span<const ContentFile>) {
    return 0;
}

ContentHash hash_files(std::span<const ContentFile>) {
    return {};
}

FileKind kind_of_file(std::string_view) {
    return FileKind::Toml;
}

std::optional<std::string> from_base64(std::string_view) {
    return {};
}

} // namespace throng
