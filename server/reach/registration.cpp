#include "server/reach/registration.hpp"

#include "shared/base/errors.hpp"
#include "shared/net/carriers/invitation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng {
namespace {

constexpr Seconds retry_interval = 1;
constexpr Seconds registration_lifetime = 12;
constexpr Seconds first_answer_patience = 4;
/// While it is not registered, since the hub may have moved.
constexpr Seconds lookup_interval = 5;

std::string page_of_hub(const Address& hub, const routing::Registered& answer) try {
    if (!answer.web_url.empty()) return parse_page_url(answer.web_url).text();
    return answer.web_port == 0 ? "" : PageUrl{.address = {hub.host, answer.web_port}}.text();
} catch (const UsageError&) {
    return {};
}

} // namespace

Registration::Registration(Address hub, const Identity& identity, bool shares_key, Carrier& carrier)
    : hub_(std::move(hub)), identity_(&identity), carrier_(&carrier),
      request_{.secret = secure_random(),
               .host_id = routing::host_id_of(identity.public_key()),
               .key = identity.public_key(),
               .port = carrier.local().port} {
    if (shares_key) take_other_id();
}

Registration::~Registration() {
    for (const Line& line : lines_)
        if (line.confirmed_at)
            carrier_->send(line.hub, write(routing::Unregister{request_.secret, request_.host_id}));
}

void Registration::take_other_id() {
    request_.host_id.resize(host_id_digits);
    request_.host_id += fmt::format("{:016x}", secure_random()).substr(0, host_id_extra_digits);
    for (Line& line : lines_) line = {line.hub};
}

void Registration::describe(routing::Listing listing, std::vector<SocketAddress> addresses) {
    listing.clean();
    listing.hub_ping_ms = request_.listing.hub_ping_ms;
    has_news_ |= listing != request_.listing || addresses != request_.addresses;
    request_.listing = std::move(listing);
    request_.addresses = std::move(addresses);
}

void Registration::look_up() {
    if (!lookup_ && !is_registered() && now_ >= next_lookup_) lookup_.emplace(hub_);
    const std::optional<std::vector<Endpoint>> found = lookup_ ? lookup_->take() : std::nullopt;
    if (!found) return;
    lookup_.reset();
    next_lookup_ = now_ + lookup_interval;
    if (found->empty()) return;
    std::erase_if(lines_, [&](const Line& line) { return std::ranges::count(*found, line.hub) == 0; });
    for (const Endpoint& endpoint : *found)
        if (!is_hub(endpoint)) lines_.push_back({endpoint});
}

void Registration::update(Seconds now) {
    now_ = now;
    if (!started_) started_ = now;
    look_up();
    bool has_asked = false;
    for (Line& line : lines_) {
        // An IP version that has never worked is tried only now and then.
        const bool is_awaited = line.confirmed_at ? line.confirmed_at < line.asked_at : !is_registered();
        const Seconds interval =
            is_awaited || (has_news_ && line.confirmed_at) ? retry_interval : routing::refresh_interval;
        if (line.asked_at && now - *line.asked_at < interval) continue;
        ask(line);
        has_asked |= line.confirmed_at.has_value();
    }
    has_news_ &= !has_asked;
}

void Registration::sign(Line& line) {
    request_.cookie = line.cookie;
    line.signature = identity_->sign(claim_of(request_));
}

void Registration::ask(Line& line) {
    line.asked_at = now_;
    request_.cookie = line.cookie;
    request_.signature = line.signature;
    request_.listing.hub_ping_ms = ping_ms_;
    carrier_->send(line.hub, write(request_));
}

bool Registration::is_hub(const Endpoint& endpoint) const {
    return std::ranges::count(lines_, Endpoint{endpoint.host, endpoint.port}, &Line::hub) > 0;
}

void Registration::confirm(Line& line, const routing::Registered& answer) {
    constexpr double most_ms = 9999;
    if (line.confirmed_at < line.asked_at)
        ping_ms_ = static_cast<std::uint16_t>(
            std::min(std::ceil((now_ - line.asked_at.value_or(now_)) * 1000), most_ms));
    has_news_ |= !line.confirmed_at; // so that the list has that ping soon
    line.confirmed_at = now_;
    page_ = page_of_hub(hub_, answer);
    refusal_.reset();
    has_other_version_ = false;
}

void Registration::hear(const Endpoint& from, const routing::Message& message) {
    Line& line = *std::ranges::find(lines_, Endpoint{from.host, from.port}, &Line::hub);
    if (const auto* challenge = std::get_if<routing::Challenge>(&message);
        challenge && challenge->secret == secret() && challenge->cookie != line.cookie) {
        line.cookie = challenge->cookie;
        sign(line);
        ask(line);
    } else if (const auto* answer = std::get_if<routing::Registered>(&message);
               answer && answer->secret == secret()) {
        confirm(line, *answer);
    } else if (const auto* refusal = std::get_if<routing::Refusal>(&message);
               refusal && refusal->secret == secret()) {
        refusal_ = refusal->reason;
        if (refusal->reason == routing::Refusal::Reason::IdTaken && line.confirmed_at) take_other_id();
    }
}

bool Registration::is_registered() const {
    return std::ranges::any_of(
        lines_, [&](const Line& line) { return line.confirmed_at > now_ - registration_lifetime; });
}

Sentence Registration::trouble() const {
    if (is_registered() || now_ - started_.value_or(now_) < first_answer_patience) return {};
    using enum routing::Refusal::Reason;
    const MsgId cause =
        has_other_version_ ? msgid("The hub at {address} runs a version of Throng that this one cannot talk "
                                   "to, so for now friends can join only directly.")
        : refusal_ == Full ? msgid("The hub at {address} has as many games as it allows, so for now friends "
                                   "can join only directly.")
        : refusal_ == TooManyFromAddress ? msgid("The hub at {address} takes no more games from this "
                                                 "address, so for now friends can join only directly.")
        : lines_.empty()
            ? msgid("The hub at {address} has a name that was not found, so for now friends can join only "
                    "directly.")
            : msgid("The hub at {address} does not answer, so for now friends can join only directly.");
    return tr_later(cause, hub_.text());
}

} // namespace throng
