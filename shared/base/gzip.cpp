#include "shared/base/gzip.hpp"

#include <array>
#include <memory>
#include <new>
#include <zlib.h>

namespace throng {

namespace {

constexpr int gzip_window = MAX_WBITS + 16;
constexpr int usual_memory_level = 8;

void feed(z_stream& stream, std::string_view bytes) {
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
}

/// `step` is zlib's deflate or inflate. True if the stream has ended.
bool drain(z_stream& stream, int (*step)(z_stream*, int), int flush, std::string& output,
           std::size_t max_bytes = std::string::npos) {
    std::array<char, 16 << 10> buffer;
    int status = Z_OK;
    while (status == Z_OK && output.size() <= max_bytes) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = step(&stream, flush);
        output.append(buffer.data(), buffer.size() - stream.avail_out);
    }
    return status == Z_STREAM_END;
}

} // namespace

std::string gzip(std::string_view text) {
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, usual_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
    std::string output;
    feed(stream, text);
    drain(stream, deflate, Z_FINISH, output);
    return output;
}

std::optional<std::string> take_gzip_member(std::string_view& rest, std::size_t max_bytes) {
    z_stream stream{};
    feed(stream, rest);
    if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    std::string text;
    const bool is_whole = drain(stream, inflate, Z_NO_FLUSH, text, max_bytes);
    rest.remove_prefix(stream.total_in);
    if (!is_whole || text.size() > max_bytes) return {};
    return text;
}

} // namespace throng
