#include "client/connection/chat.hpp"

#include "shared/base/text.hpp"
#include "shared/net/protocol.hpp"

namespace throng {
namespace {

constexpr std::size_t most_lines_kept = 100;

} // namespace

void Chat::hear(ChatLine line, Seconds now) {
    if (line.seat >= max_players) throw ProtocolError("chat from no seat");
    if (line.kind == ChatLine::Kind::Player && is_muted(line.profile)) return;
    line.name = clean_text(line.name, max_name_characters);
    line.text = clean_text(line.text, max_chat_characters);
    entries_.push_back({std::move(line), now});
    if (entries_.size() > most_lines_kept) entries_.pop_front();
}

void Chat::set_muted(const PublicKey& profile, bool muted) {
    if (!muted) return void(muted_.erase(profile));
    muted_.insert(profile);
    std::erase_if(entries_, [&](const Entry& entry) { return entry.line.profile == profile; });
}

} // namespace throng
