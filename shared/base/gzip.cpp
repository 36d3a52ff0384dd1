#include "shared/base/gzip.hpp"

#include <array>
#include <memory>
#include <new>
#include <zlib.h>

namespace throng {

namespace {

constexpr int gzip_window = MAX_WBITS + 16;
constexpr int usual_memory_level = 8;

z_stream stream_over(std::string_view bytes) {
    return {.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data())),
            .avail_in = static_cast<uInt>(bytes.size())};
}

/// `step` is zlib's deflate or inflate.
std::optional<std::string> drain(z_stream& stream, int (*step)(z_stream*, int), int flush,
                                 std::size_t max_bytes) {
    std::string output;
    std::array<char, 16 << 10> buffer;
    for (int status = Z_OK; status == Z_OK && output.size() <= max_bytes;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = step(&stream, flush);
        output.append(buffer.data(), buffer.size() - stream.avail_out);
        if (status == Z_STREAM_END) return output;
    }
    return {};
}

} // namespace

std::string gzip(std::string_view text) {
    z_stream stream = stream_over(text);
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, usual_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
    return drain(stream, deflate, Z_FINISH, std::string::npos).value();
}

std::optional<std::string> take_gzip_member(std::string_view& rest, std::size_t max_bytes) {
    z_stream stream = stream_over(rest);
    if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    std::optional<std::string> text = drain(stream, inflate, Z_NO_FLUSH, max_bytes);
    rest.remove_prefix(stream.total_in);
    return text;
}

} // namespace throng
