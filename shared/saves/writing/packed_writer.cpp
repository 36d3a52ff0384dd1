#include "shared/saves/writing/packed_writer.hpp"

namespace throng {

PackedWriter::PackedWriter(Packing packing) : packing_(packing), bytes_(packed_mark) {
    bytes_ += static_cast<char>(packed_version);
    write_kind(ColumnKind::Object);
}

void PackedWriter::open_object(std::string_view name) {
    write_name(name);
    write_kind(ColumnKind::Object);
}

std::string PackedWriter::finish() && {
    close_object();
    return std::move(bytes_);
}

bool PackedWriter::write(const Cells& cells, const Vec2& usual) {
    write_kind(ColumnKind::Object);
    const bool differs = write_field("x", cells.of_part(usual, usual.x), usual.x);
    const bool differs_too = write_field("y", cells.of_part(usual, usual.y), usual.y);
    close_object();
    return differs || differs_too;
}

bool PackedWriter::write(const Cells& cells, const std::string& usual) {
    std::vector<Cells::Stretch> texts;
    cells.for_each<std::string>(
        [&](const std::string& text) { texts.push_back(stretch_of(text.data(), text.size())); });
    const std::size_t total = write_lengths(ColumnKind::Text, texts);
    cells.for_each<std::string>([&](const std::string& text) { bytes_ += text; });
    return total > 0 || !usual.empty();
}

void PackedWriter::write_name(std::string_view name) {
    append_varint(bytes_, name.size());
    bytes_ += name;
}

std::size_t PackedWriter::write_lengths(ColumnKind kind, std::span<const Cells::Stretch> lists) {
    std::size_t total = 0;
    std::uint64_t* next = room_for(lists.size());
    for (const Cells::Stretch& list : lists) total += static_cast<std::size_t>(*next++ = list.count);
    write_kind(kind);
    write_numbers(lists.size(), 0);
    append_varint(bytes_, total);
    return total;
}

std::uint64_t* PackedWriter::room_for(std::size_t count) {
    if (numbers_.size() < count) numbers_.resize(count);
    return numbers_.data();
}

void PackedWriter::write_numbers(std::size_t count, std::uint64_t usual) {
    coded_.clear();
    append_numbers(coded_, {numbers_.data(), count}, usual, packing_);
    append_varint(bytes_, coded_.size());
    bytes_ += coded_;
}

} // namespace throng
