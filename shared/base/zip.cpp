#include "shared/base/zip.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <fmt/core.h>
#include <unzip.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace throng {
namespace {

constexpr std::size_t longest_zip_name = 1024;
constexpr uLong encrypted_flag = 1, utf8_flag = 1 << 11;

/// What minizip takes for a file.
struct MemoryFile {
    std::string bytes;
    std::size_t place = 0;

    static MemoryFile& of(voidpf stream) { return *static_cast<MemoryFile*>(stream); }

    zlib_filefunc64_def functions() {
        return {[](voidpf self, const void*, int) { return self; },
                [](voidpf, voidpf stream, void* into, uLong size) -> uLong {
                    MemoryFile& file = of(stream);
                    const std::size_t count = file.bytes.copy(static_cast<char*>(into), size, file.place);
                    file.place += count;
                    return count;
                },
                [](voidpf, voidpf stream, const void* from, uLong size) {
                    MemoryFile& file = of(stream);
                    file.bytes.replace(file.place, size, static_cast<const char*>(from), size);
                    file.place += size;
                    return size;
                },
                [](voidpf, voidpf stream) -> ZPOS64_T { return of(stream).place; },
                [](voidpf, voidpf stream, ZPOS64_T offset, int origin) -> long {
                    MemoryFile& file = of(stream);
                    const std::size_t start = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                              : origin == ZLIB_FILEFUNC_SEEK_CUR ? file.place
                                                                                 : file.bytes.size();
                    if (offset > file.bytes.size() - start) return -1;
                    file.place = start + offset;
                    return 0;
                },
                [](voidpf, voidpf) { return 0; },
                [](voidpf, voidpf) { return 0; },
                this};
    }
};

void require_whole_zip(bool holds) {
    if (!holds) throw Failure(tr_later("It is not a zip, or it is damaged or cut short."));
}

} // namespace

struct ZipReader::Parts {
    struct Entry {
        unz64_file_pos place;
        bool is_encrypted;
        uLong method;
    };

    MemoryFile file;
    std::unique_ptr<void, decltype(&unzClose)> zip{nullptr, unzClose};
    std::map<std::string, Entry> entries;
};

ZipReader::ZipReader(std::string bytes) : parts_(new Parts{{std::move(bytes)}}) {
    zlib_filefunc64_def functions = parts_->file.functions();
    parts_->zip.reset(unzOpen2_64("", &functions));
    const unzFile zip = parts_->zip.get();
    unz_global_info64 whole{};
    require_whole_zip(zip && unzGetGlobalInfo64(zip, &whole) == UNZ_OK);
    if (whole.number_entry > most_entries)
        throw Failure(tr_later("It holds more than {number} files.", most_entries));
    for (ZPOS64_T i = 0; i < whole.number_entry; ++i) {
        std::array<char, longest_zip_name + 1> stored{};
        unz_file_info64 info{};
        unz64_file_pos place{};
        require_whole_zip((i == 0 ? unzGoToFirstFile(zip) : unzGoToNextFile(zip)) == UNZ_OK &&
                          unzGetCurrentFileInfo64(zip, &info, stored.data(), longest_zip_name, nullptr, 0,
                                                  nullptr, 0) == UNZ_OK &&
                          unzGetFilePos64(zip, &place) == UNZ_OK);
        std::string name = stored.data();
        std::ranges::replace(name, '\\', '/'); // as Windows PowerShell writes them
        if (!name.ends_with('/'))
            parts_->entries[name] = {place, (info.flag & encrypted_flag) != 0, info.compression_method};
    }
}

ZipReader::~ZipReader() = default;

std::vector<std::string> ZipReader::names() const {
    std::vector<std::string> names;
    names.reserve(parts_->entries.size());
    for (const auto& [name, entry] : parts_->entries) names.push_back(name);
    return names;
}

std::string ZipReader::read(const std::string& name, std::size_t max_bytes) {
    const Parts::Entry& entry = parts_->entries.at(name);
    if (entry.is_encrypted) throw Failure(tr_later("It has a password; zip it again without one."));
    if (entry.method != 0 && entry.method != Z_DEFLATED)
        throw Failure(tr_later("{file} is packed in an unusual way; zip it again with Deflate.",
                               clean_text(name, longest_zip_name)));
    const unzFile zip = parts_->zip.get();
    require_whole_zip(unzGoToFilePos64(zip, &entry.place) == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK);
    std::string bytes;
    std::array<char, 16 << 10> buffer;
    while (bytes.size() <= max_bytes) {
        const int count =
            unzReadCurrentFile(zip, buffer.data(), std::min(buffer.size() - 1, max_bytes - bytes.size()) + 1);
        require_whole_zip(count >= 0);
        if (count == 0) break;
        bytes.append(buffer.data(), count);
    }
    require_whole_zip(unzCloseCurrentFile(zip) == UNZ_OK); // it checks the checksum
    return bytes;
}

std::string write_zip(const std::map<std::string, std::string>& files) {
    constexpr int memory_level = 8;
    MemoryFile file;
    zlib_filefunc64_def functions = file.functions();
    const zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
    bool is_written = zip != nullptr;
    const zip_fileinfo info{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    for (const auto& [name, bytes] : files)
        is_written = is_written &&
                     zipOpenNewFileInZip4(zip, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                          Z_DEFLATED, Z_BEST_COMPRESSION, 0, -MAX_WBITS, memory_level,
                                          Z_DEFAULT_STRATEGY, nullptr, 0, 0, utf8_flag) == ZIP_OK &&
                     zipWriteInFileInZip(zip, bytes.data(), bytes.size()) == ZIP_OK;
    if (zipClose(zip, nullptr) != ZIP_OK || !is_written)
        throw std::runtime_error("The zip could not be made.");
    return std::move(file.bytes);
}

} // namespace throng
