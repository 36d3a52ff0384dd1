#include "client/connection/room_query.hpp"

#include "client/connection/known_servers.hpp"
#include "shared/base/text.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/storage/profile.hpp"

namespace throng {

RoomQuery::RoomQuery(SessionOptions options, Seconds now) : options_(std::move(options)) {
    try {
        link_.emplace(options_, options_.profile->identity(), now);
    } catch (const std::runtime_error& error) {
        failure = error.what();
    }
}

void RoomQuery::receive(ByteView bytes) {
    auto message = decode<ServerMessage>(bytes);
    auto* answer = std::get_if<RoomList>(&message);
    if (!answer || answer->rooms.size() > max_rooms_listed)
        throw ProtocolError("something other than its rooms");
    answer->server_name = clean_text(answer->server_name, max_server_name_characters);
    for (RoomListing& room : answer->rooms) {
        if (room.people + room.bots > max_players) throw ProtocolError("an overfull room");
        for (std::string* text : {&room.code, &room.leader, &room.map})
            *text = clean_text(*text, max_name_characters);
    }
    list = std::move(*answer);
}

void RoomQuery::update(Seconds now) {
    if (!link_) return;
    const auto ask = [&] {
        options_.server = link_->destination().address;
        recognise_server(options_, link_->server_key());
        link_->send(Channel::Reliable, encode<ClientMessage>(Browse{options_.password}));
    };
    try {
        link_->poll(now, {ask, [&](Channel, ByteView bytes) { receive(bytes); }});
        link_->flush(now);
    } catch (const ServerKeyChanged& change) {
        changed_server_key = change.key;
        failure = change.what();
    } catch (const LinkClosed& closed) {
        reason = closed.reason;
        if (!list) failure = closed.what();
    } catch (const ProtocolError& error) {
        failure = std::string("The server sent ") + error.what() + "; try again.";
    }
    if (list || !failure.empty()) link_.reset();
}

} // namespace throng
