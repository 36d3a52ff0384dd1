#include "client/connection/content_fetcher.hpp"

#include "shared/base/gzip.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/packing.hpp"

#include <utility>

namespace throng {
namespace {

/// Several times a run's keyframe, with minutes of its log.
constexpr std::size_t most_held_bytes = 32 << 20;
constexpr std::size_t held_overhead = 64;

} // namespace

void ContentFetcher::receive(ByteView bytes, Seconds now) {
    auto message = decode<ServerMessage>(bytes);
    if (const auto* piece = std::get_if<ContentPiece>(&message)) {
        take(*piece);
    } else if (parts_.empty() || std::holds_alternative<BanTerms>(message)) {
        pass_on(message, now);
    } else {
        held_bytes_ += bytes.size() + held_overhead;
        if (held_bytes_ > most_held_bytes) throw ProtocolError("too much ahead of its content");
        held_.emplace_back(bytes.begin(), bytes.end());
    }
    while (parts_.empty() && !held_.empty()) {
        message = decode<ServerMessage>(held_.front());
        held_bytes_ -= held_.front().size() + held_overhead;
        held_.pop_front();
        pass_on(message, now);
    }
}

void ContentFetcher::pass_on(ServerMessage& message, Seconds now) {
    const auto* offer = std::get_if<ContentOffer>(&message);
    if (offer && !offers_.allows(now)) throw ProtocolError("new content too often");
    offer ? begin(*offer) : handlers_.received(message);
}

void ContentFetcher::begin(const ContentOffer& offer) {
    if (offer.parts.empty() || offer.parts.size() > max_mods + 1)
        throw ProtocolError("content of no possible length");
    std::uint64_t bytes = 0;
    for (const OfferedPart& part : offer.parts) {
        if (part.bytes == 0) throw ProtocolError("an empty mod");
        bytes += part.bytes;
    }
    if (bytes > max_content_bytes) throw ContentError({content_limits()});
    if (const SharedContent known = cache_->find_loaded(offer.parts)) return finish(known);
    for (const OfferedPart& part : offer.parts) parts_.push_back({part, cache_->find(part)});
    ask_or_load();
}

void ContentFetcher::take(const ContentPiece& piece) {
    if (unanswered_ == 0) throw ProtocolError("content that nobody asked for");
    --unanswered_;
    Part& part = *std::ranges::find_if(parts_, [](const Part& any) { return !any.files; });
    const std::size_t size = std::min(part.offered.bytes - part.joined.size(), content_piece_bytes);
    std::string_view packed = piece.gzipped;
    const std::optional<std::string> bytes = take_gzip_member(packed, size);
    if (!bytes || bytes->size() != size) throw ProtocolError("damaged content");
    part.joined += *bytes;
    if (part.joined.size() == part.offered.bytes) {
        part.files = split_files(part.joined, part.offered.hash);
        if (!part.files) throw ProtocolError("other content than it had offered");
        cache_->store(part.offered.hash, std::exchange(part.joined, {}));
    }
    ask_or_load();
}

void ContentFetcher::ask_or_load() {
    for (Part& part : parts_)
        for (; !part.files && part.asked < part.offered.bytes && unanswered_ < max_pieces_unanswered;
             ++unanswered_) {
            handlers_.send(AskPiece{part.offered.hash, static_cast<std::uint32_t>(part.asked)});
            part.asked += content_piece_bytes;
        }
    if (unanswered_ > 0) return;
    std::vector<ContentFile> files;
    for (Part& part : std::exchange(parts_, {}))
        std::ranges::move(part.files.value(), std::back_inserter(files));
    finish(load_content(std::move(files)));
}

void ContentFetcher::finish(const SharedContent& content) {
    cache_->remember(content);
    handlers_.loaded(content);
    handlers_.send(HasContent{});
}

std::optional<Download> ContentFetcher::download() const {
    if (parts_.empty()) return {};
    Download download;
    for (auto part = parts_.rbegin(); part != parts_.rend(); ++part) {
        if (part->files && part->asked == 0) continue;
        download.bytes += part->offered.bytes;
        download.arrived += part->files ? part->offered.bytes : part->joined.size();
        if (!part->files) download.name = clean_text(part->offered.name, max_mod_name_bytes);
    }
    return download;
}

} // namespace throng
