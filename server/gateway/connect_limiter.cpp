#include "server/gateway/connect_limiter.hpp"

#include "shared/net/discovery/query.hpp"

namespace throng {
namespace {

constexpr Seconds proof_lifetime = 15;
constexpr std::size_t most_proven = 20000;

} // namespace

std::optional<Bytes> ConnectLimiter::stop(Endpoint from, bool is_shared, Seconds now) {
    const auto proof = proven_until_.find(from.origin());
    const bool is_proven = proof != proven_until_.end() && now < proof->second;
    const bool is_known = is_shared || is_proven;
    if (is_known ? (is_shared || by_address_.allows(from, now)) && in_all_.allows(now)
                 : on_trust_.allows(now))
        return {};
    ++stopped_;
    return is_known ? Bytes{} : write_answer(QueryChallenge{proof_.challenge_for(from, now)});
}

void ConnectLimiter::hear(Endpoint from, ByteView datagram, Seconds now) {
    const auto message = read_answer(datagram);
    const auto* echo = std::get_if<QueryChallenge>(&message);
    if (!echo || !proof_.accepts(from, echo->value, now)) return;
    // Whoever is forgotten is only asked again.
    if (proven_until_.size() >= most_proven) proven_until_.clear();
    proven_until_[from.origin()] = now + proof_lifetime;
}

} // namespace throng
