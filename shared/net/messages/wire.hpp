#pragma once

#include "shared/net/messages/messages.hpp"

#include <cereal/archives/portable_binary.hpp>

#include <sstream>

// `encode` and `decode` themselves, for the files that instantiate them.
namespace throng {

inline constexpr std::size_t most_list_entries = 4096;

/// One description both writes and reads. cereal's own loaders trust lengths, booleans and enums, so every
/// one passes through here as a plain integer and is checked.
template <class Archive>
class Wire {
public:
    static constexpr bool reading = Archive::is_loading::value;

    Wire(Archive& archive, std::size_t message_bytes) : archive_(archive), allowance_(message_bytes) {}

    template <class Value>
    void operator()(Value& value) {
        if constexpr (HasFields<Value>) {
            value.fields([this](const char*, auto&... members) { ((*this)(members), ...); });
        } else if constexpr (std::is_enum_v<Value>) {
            value = static_cast<Value>(choice(index_of(value), count_of<Value>));
        } else if constexpr (!std::is_empty_v<Value>) {
            archive_(value);
            if constexpr (std::is_floating_point_v<Value>)
                if (!std::isfinite(value)) throw ProtocolError("a number that is not finite");
        }
    }

    void operator()(bool& value) { value = choice(value ? 1 : 0, 2) == 1; }

    void operator()(Vec2& vector) {
        (*this)(vector.x);
        (*this)(vector.y);
    }

    void operator()(std::string& text) {
        text.resize(length(text.size(), max_server_message_bytes));
        archive_(cereal::binary_data(text.data(), text.size()));
    }

    template <class Element>
    void operator()(std::vector<Element>& list) {
        list.resize(length(list.size(), most_list_entries));
        for (Element& element : list) (*this)(element);
    }

    template <class Element, std::size_t size>
    void operator()(std::array<Element, size>& list) {
        for (Element& element : list) (*this)(element);
    }

    template <class Value>
    void operator()(std::optional<Value>& value) {
        if (choice(value ? 1 : 0, 2) == 0) return;
        (*this)(value ? *value : value.emplace());
    }

    template <class... Alternatives>
    void operator()(std::variant<Alternatives...>& message) {
        const std::size_t chosen = choice(message.index(), sizeof...(Alternatives));
        if constexpr (reading) {
            std::size_t index = 0;
            ((index++ == chosen ? void(message.template emplace<Alternatives>()) : void()), ...);
        }
        std::visit(*this, message);
    }

private:
    std::size_t choice(std::size_t value, std::size_t count) {
        auto byte = static_cast<std::uint8_t>(value);
        archive_(byte);
        if (byte >= count) throw ProtocolError("a choice out of range");
        return byte;
    }

    /// Every element takes at least a byte, so all lengths together cannot pass the message's size.
    std::size_t length(std::size_t value, std::size_t most) {
        constexpr std::size_t long_form = 255;
        auto count = static_cast<std::uint32_t>(value);
        if (const std::size_t byte = choice(std::min(value, long_form), 256); byte < long_form)
            count = static_cast<std::uint32_t>(byte);
        else
            archive_(count);
        if (count > most || count > allowance_) throw ProtocolError("a length out of range");
        allowance_ -= count;
        return count;
    }

    Archive& archive_;
    std::size_t allowance_;
};

template <class Message>
Bytes encode(const Message& message) {
    std::ostringstream stream;
    cereal::PortableBinaryOutputArchive archive(stream);
    Message copy = message;
    Wire(archive, max_server_message_bytes)(copy);
    return {stream.view().begin(), stream.view().end()};
}

template <class Message>
Message decode(ByteView bytes) {
    std::istringstream stream(std::string(bytes.begin(), bytes.end()));
    Message message;
    try {
        cereal::PortableBinaryInputArchive archive(stream);
        Wire(archive, bytes.size())(message);
    } catch (const cereal::Exception&) {
        throw ProtocolError("a message cut short");
    }
    if (stream.peek() != std::istringstream::traits_type::eof()) throw ProtocolError("bytes after a message");
    return message;
}

} // namespace throng
