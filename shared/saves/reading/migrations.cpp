#include "shared/saves/reading/migrations.hpp"

#include "shared/saves/keyframe.hpp"
#include <array>

namespace throng {

// A migration works on names alone, since today's structs will change again. A released one is never edited.

namespace {

/// Does nothing for a field that was left out.
void move_field(Json& from, std::string_view name, Json& to, const char* new_name) {
    if (Json field = take_member(from, name); !field.is_null()) to[new_name] = std::move(field);
}

/// The train's track became the rail, and modes took their own state out of the run's.
void to_format_2(Json& world) {
    move_field(world["arena"], "track", world["arena"], "rail");
    world["mode"] = Json::object();
    for (const char* name : {"xp_owed", "chest_ready_at", "kills_owed"})
        move_field(world["run"], name, world["mode"], name);
}

constexpr std::array migrations{to_format_2};
static_assert(migrations.size() + 1 == keyframe_format);

} // namespace

void migrate_world(Json& world, int format) {
    for (; format < keyframe_format; ++format) migrations.at(format - 1)(world);
}

} // namespace throng
