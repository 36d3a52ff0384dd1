#include "server/ops/allocator_answer.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/address.hpp"
#include "tests/fuzz/target.hpp"

// What Agones's allocator, or something in its place, can answer a hub.
namespace throng::fuzz {
namespace {

std::optional<IpAddress> look_up_node(const std::string& name) {
    expect(!name.empty() && name.size() <= 253 &&
               name.find_first_not_of(host_name_characters) == std::string::npos,
           "only a host name is looked up");
    return name.starts_with("node") ? std::optional(IpAddress::v4(192, 0, 2, 1)) : std::nullopt;
}

void take_allocator_answer(ByteView input) {
    for (const int status : {200, 500}) try {
            const Allocated server = read_allocator_answer(status, text_of(input), look_up_node);
            const std::vector<SocketAddress>& found = server.addresses;
            expect(status == 200, "a failure gives no server");
            expect(found.size() == 1 || (found.size() == 2 && found[0].host.is_v4() != found[1].host.is_v4()),
                   "a server has an address, and at most one of each version");
            expect(found[0].port != 0, "a server has a port");
            expect(on_one_line(server.host_id) == server.host_id, "a host's id can be logged");
        } catch (const std::runtime_error& error) {
            const std::string_view cause = error.what();
            expect(cause.ends_with('.') && on_one_line(cause) == cause, "a refusal is a sentence");
        }
}

std::vector<Bytes> allocator_answers() {
    return {copy_of(R"({"ports":[{"name":"game","port":7000}],"address":"node.example"})"),
            copy_of(R"({"ports":[{"name":"web","port":1},{"name":"game","port":2}],"addresses":[
                {"type":"InternalIP","address":"10.0.0.1"},{"type":"ExternalDNS","address":"gone.example"},
                {"type":"ExternalIP","address":"192.0.2.7"},{"type":"ExternalIP","address":"2001:db8::7"}],
                "metadata":{"annotations":{"agones.dev/sdk-throng-host":"K7QD"}}})"),
            copy_of(R"({"code":8,"message":"a \"[\u00e9\n","details":[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]})")};
}

} // namespace

const Target allocator{"allocator", take_allocator_answer, allocator_answers, true};

} // namespace throng::fuzz
