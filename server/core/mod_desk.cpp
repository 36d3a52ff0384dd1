#include "server/core/mod_desk.hpp"

#include "shared/base/log.hpp"
#include "shared/content/load.hpp"

namespace throng {

void ModDesk::reload(const ServerConfig& config, std::function<void(const std::vector<std::string>&)> done) {
    store_->do_chore([this, config, done = std::move(done)](Database&) -> Store::Sequel {
        try {
            return [this, done, fresh = load_library(config)] {
                library_ = fresh;
                ++serial_;
                in_use_.clear();
                directory_->set_content(library_->usual);
                std::vector<PublicKey> present;
                for (const RoomEntry& entry : directory_->rooms)
                    std::ranges::copy(entry.profiles, std::back_inserter(present));
                store_->set_challenges(library_->challenges, std::move(present));
                for (const std::string& warning : library_->warnings) log_warning("{}", warning);
                done({});
            };
        } catch (const UsageError& error) {
            return [done, problems = problems_of(error)] { done(problems); };
        }
    });
}

void ModDesk::serve(RoomEntry& entry, const ContentRequest& request, const ServerConfig& config) {
    if (request.mods) return supply(entry, request.from, NewContent::Cause::Choice, request.mods);
    reload(config,
           [this, code = entry.code(), asker = request.from](const std::vector<std::string>& problems) {
               RoomEntry* asking = directory_->with_code(code);
               if (asking && problems.empty())
                   supply(*asking, asker, NewContent::Cause::Reload, asking->chosen_mods);
               else if (asking)
                   asking->deliver({asker, NewContent{NewContent::Cause::Reload, nullptr, problems.front()}});
           });
}

void ModDesk::update() {
    for (RoomEntry& entry : directory_->rooms)
        if (entry.mods_serial != serial_)
            supply(entry, no_connection, NewContent::Cause::Server, entry.chosen_mods);
}

void ModDesk::supply(RoomEntry& entry, ConnectionId asker, NewContent::Cause cause,
                     std::optional<std::vector<std::string>> chosen) {
    if (std::exchange(entry.mods_serial, serial_) != serial_)
        entry.ask([offered = library_->offered](Room& room) { room.offer_mods(offered); });
    if (!chosen) return entry.deliver({asker, NewContent{cause, library_->usual}});

    const std::vector<std::string> ids = library_->complete(*chosen);
    const auto finish = [this, code = entry.code(), asker, chosen, ids,
                         serial = serial_](const NewContent& news) {
        RoomEntry* room = directory_->with_code(code);
        if (!room) return;
        if (news.content) room->chosen_mods = chosen;
        if (news.content && serial == serial_) in_use_[ids] = news.content;
        if (serial != serial_)
            room->mods_serial = 0; // it was loaded from files that have since been replaced
        if (!news.content) log_warning("Room {} keeps the mods that it has. {}", code, news.problem);
        room->deliver({asker, news});
    };
    std::erase_if(in_use_, [](const auto& known) { return known.second.expired(); });
    if (const SharedContent known = in_use_[ids].lock()) return finish({cause, known});
    store_->do_chore([library = library_, ids, cause, finish](Database&) -> Store::Sequel {
        NewContent news{cause};
        try {
            news.content = load_mods(library->mods, ids);
        } catch (const UsageError& error) {
            news.problem = problems_of(error).front();
        }
        return [finish, news] { finish(news); };
    });
}

} // namespace throng
