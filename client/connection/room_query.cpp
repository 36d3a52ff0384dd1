#include "client/connection/room_query.hpp"

#include "shared/base/text.hpp"

namespace throng {

bool RoomQuery::receive(ServerMessage message) {
    auto* answer = std::get_if<RoomList>(&message);
    if (!answer || answer->rooms.size() > max_rooms_listed)
        throw ProtocolError("something other than its rooms");
    answer->server_name = clean_text(answer->server_name, max_server_name_characters);
    for (RoomListing& room : answer->rooms) {
        if (room.people + room.bots > max_players) throw ProtocolError("an overfull room");
        for (std::string* text : {&room.code, &room.leader, &room.map})
            *text = clean_text(*text, max_name_characters);
        if (room.mods.size() > max_mods) throw ProtocolError("too many mods");
        for (std::string& mod : room.mods) mod = clean_text(mod, max_mod_name_bytes);
    }
    list = std::move(*answer);
    return true;
}

} // namespace throng
