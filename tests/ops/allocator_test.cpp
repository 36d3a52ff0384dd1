#include "server/ops/allocator.hpp"
#include "server/ops/allocator_answer.hpp"
#include "server/ops/http.hpp"
#include "shared/base/errors.hpp"
#include "tests/ops/agones_stand_ins.hpp"
#include "tests/ops/helpers.hpp"

using namespace throng;

namespace {

void make_ready(const Sidecar& sidecar) {
    for (int tries = 0; tries < 5 && sidecar.state() != "Ready"; ++tries)
        http_send_json(sidecar.address(), "POST", "/ready", "{}");
    REQUIRE(sidecar.state() == "Ready");
}

void check_it_says(const std::string& said, const std::string& part) {
    CAPTURE(said, part);
    CHECK(mentions(said, part));
}

template <class Error = std::runtime_error>
std::string complaint_from(const std::function<void()>& act) {
    try {
        act();
    } catch (const Error& error) {
        return error.what();
    }
    return "no complaint";
}

std::string allocator_setup_complaint(const AllocatorOptions& options) {
    return complaint_from<UsageError>([&] { std::ignore = AgonesAllocator(options); });
}

std::string allocation_complaint(const AllocatorOptions& options) {
    const AgonesAllocator allocator(options);
    return complaint_from([&] { allocator.allocate(); });
}

/// The addresses that an answer gives, or else the complaint.
std::string reading_of_allocation(const std::string& body, int status = 200) try {
    const auto look_up = [](const std::string& name) {
        return name == "node.example" ? IpAddress::parse("198.51.100.9") : std::nullopt;
    };
    std::string text;
    for (const SocketAddress& address : read_allocator_answer(status, body, look_up).addresses)
        text += Address{address.host.text(), address.port}.text() + " ";
    return text;
} catch (const std::runtime_error& error) {
    return error.what();
}

} // namespace

TEST_CASE("the allocator is asked to fill the fleet's fullest server, and then a Ready one") {
    Sidecar other_fleet({.fleet = "other"}), other_space({.name_space = "other"}), draining({.capacity = 0}),
        starting, ready({.capacity = 1}), roomy({.capacity = 3}), tight({.capacity = 3});
    AllocatorStandIn cluster;
    std::uint16_t port = 7000;
    for (Sidecar* sidecar : {&other_fleet, &other_space, &draining, &starting, &ready, &roomy, &tight}) {
        if (sidecar != &starting) make_ready(*sidecar);
        cluster.add(*sidecar, {"127.0.0.1", port++});
    }
    roomy.allocate(1);
    tight.allocate(2);

    const AgonesAllocator allocator({.url = cluster.url()});
    for (const int expected : {7006, 7005, 7005, 7004})
        CHECK(allocator.allocate().addresses.at(0).port == expected);
    CHECK(ready.rooms().count == 1);
    check_it_says(allocation_complaint({.url = cluster.url()}), "no server with a room to spare");
    CHECK(AgonesAllocator({.url = cluster.url(), .fleet = " Other "}).allocate().addresses.at(0).port ==
          7000);
    CHECK(AgonesAllocator({.url = cluster.url(), .name_space = "other"}).allocate().addresses.at(0).port ==
          7001);
}

TEST_CASE("the allocator's stand-in refuses what Agones does not define") {
    Sidecar sidecar;
    make_ready(sidecar);
    AllocatorStandIn cluster;
    cluster.add(sidecar, {"127.0.0.1", 7000});
    const auto status_for = [&](const std::string& field) {
        return http_send_json(cluster.address(), "POST", "/gameserverallocation",
                              R"({"namespace":"default",)" + field + "}")
            .status;
    };
    CHECK(status_for(R"("selectors":[])") == 400);
    CHECK(status_for(R"("gameServerSelectors":[{"gameServerState":"Ready"}])") == 400);
    CHECK(status_for(R"("gameServerSelectors":[{"counters":{"rooms":{"minFree":1}}}])") == 400);
    CHECK(status_for(R"("counters":{"rooms":{"action":"Add","amount":1}})") == 400);
    CHECK(status_for(R"("gameServerSelectors":[{"counters":{"rooms":{"minAvailable":41}}}])") == 429);
    CHECK(status_for(R"("scheduling":"Packed")") == 200);
}

TEST_CASE("the allocator's URL is read as people type it") {
    Sidecar sidecar;
    make_ready(sidecar);
    http_send_json(sidecar.address(), "PUT", "/metadata/annotation",
                   R"({"key":"throng-host","value":"K7QD"})");
    AllocatorStandIn cluster;
    cluster.add(sidecar, {"localhost", 7000});
    const std::string place = cluster.address().text();
    for (const std::string& url :
         {" HTTP://" + place + "/ \n", "http://" + place + "/gameserverallocation/"}) {
        const Allocated server = AgonesAllocator({.url = url}).allocate();
        CHECK(server.host_id == "K7QD");
        CHECK(server.addresses.at(0).host.is_loopback());
    }
    check_it_says(allocation_complaint({.url = cluster.url() + "/elsewhere"}), "HTTP status 404");

    for (const char* url : {"", "http://", "grpc://localhost", "http://localhost:0", "http://me@localhost",
                            "http://localhost/a?b"})
        check_it_says(allocator_setup_complaint({.url = url}), "The allocator's URL cannot be used.");
    check_it_says(allocator_setup_complaint({.url = cluster.url(), .fleet = "my fleet"}), "fleet 'my fleet'");
    check_it_says(allocator_setup_complaint({.url = cluster.url(), .name_space = ""}), "namespace ''");
    check_it_says(allocator_setup_complaint({.url = cluster.url(), .ca = "ca.crt"}), "only used if");
}

TEST_CASE("of the addresses that the allocator gives, the external ones are taken") {
    const auto reading = [](std::initializer_list<std::pair<const char*, const char*>> addresses) {
        auto answer = nlohmann::json::parse(
            R"({"address":"10.0.0.1","ports":[{"name":"web","port":1},{"name":"game","port":7}]})");
        for (const auto& [type, address] : addresses)
            answer["addresses"].push_back({{"type", type}, {"address", address}});
        return reading_of_allocation(answer.dump());
    };
    CHECK(reading({{"InternalIP", "10.0.0.2"},
                   {"ExternalDNS", "node.example"},
                   {"ExternalIP", "192.0.2.1"},
                   {"ExternalIP", "192.0.2.2"},
                   {"ExternalIP", "2001:db8::1"}}) == "192.0.2.1:7 [2001:db8::1]:7 ");
    CHECK(reading({{"InternalIP", "fd00::2"}, {"ExternalDNS", "Node.Example"}}) == "198.51.100.9:7 ");
    CHECK(reading({{"ExternalDNS", "gone.example"}, {"ExternalIP", "0.0.0.0"}, {"InternalIP", "10.0.0.2"}}) ==
          "10.0.0.2:7 ");
    CHECK(reading({{"PodIP", "10.9.9.9"}}) == "10.0.0.1:7 ");
}

TEST_CASE("an answer from the allocator that is of no use is refused with its cause") {
    for (const std::string port : {"0", "65536", "-1", "7.5", "\"7\"", "18446744073709551615"})
        check_it_says(
            reading_of_allocation(R"({"address":"10.0.0.1","ports":[{"name":"game","port":)" + port + "}]}"),
            "no port named 'game'");
    check_it_says(
        reading_of_allocation(
            R"({"address":"gone","addresses":4,"metadata":null,"ports":[{"name":"game","port":7}]})"),
        "'gone' cannot be found");
    check_it_says(reading_of_allocation("<html>"), "not a JSON object");
    check_it_says(reading_of_allocation(std::string(100'000, '[')), "nested too deeply");
    CHECK(reading_of_allocation(R"({"message":"\"[[[[[[[[[[[[[[[[[[\u001b"})", 409) ==
          R"(The allocator answered with HTTP status 409 ("[[[[[[[[[[[[[[[[[[).)");
}

TEST_CASE("an allocator that is absent, or never finishes, is given up on") {
    auto server = std::make_unique<httplib::Server>();
    server->Post("/(fast|slow)/gameserverallocation", [](const httplib::Request& request,
                                                         httplib::Response& response) {
        response.set_chunked_content_provider("application/json", [is_slow = request.matches[1] == "slow"](
                                                                      std::size_t, httplib::DataSink& sink) {
            if (is_slow) std::this_thread::sleep_for(std::chrono::milliseconds(100));
            const std::string spaces(is_slow ? 1 : 10'000, ' ');
            return sink.write(spaces.data(), spaces.size());
        });
    });
    std::optional<StandInServer> endless(std::move(server));
    const std::string url = "http://" + endless->address().text();
    check_it_says(allocation_complaint({.url = url + "/fast"}), "over 256 KiB");
    const Seconds start = steady_now();
    check_it_says(allocation_complaint({.url = url + "/slow"}), "did not answer in time");
    CHECK(steady_now() - start < 6);
    endless.reset();
    check_it_says(allocation_complaint({.url = url}), "cannot be reached");
}

#ifdef CPPHTTPLIB_OPENSSL_SUPPORT

namespace {

/// A new key and its certificate, in files. With no issuer it is an authority.
struct TestCertificate {
    explicit TestCertificate(const TestCertificate* issuer = nullptr, const char* valid_for = nullptr) {
        X509* const made = certificate.get();
        X509_set_version(made, X509_VERSION_3);
        ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
        X509_gmtime_adj(X509_getm_notBefore(made), -3600);
        X509_gmtime_adj(X509_getm_notAfter(made), 3600);
        X509_set_pubkey(made, secret.get());
        // The one that Agones's chart makes for the allocator has an address and no name.
        if (const std::string name = scratch.path().filename().string(); !valid_for)
            X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                                       reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
        if (!issuer) extend(NID_basic_constraints, "critical,CA:TRUE");
        if (valid_for) extend(NID_subject_alt_name, valid_for);
        const TestCertificate& signer = issuer ? *issuer : *this;
        X509_set_issuer_name(made, X509_get_subject_name(signer.certificate.get()));
        REQUIRE(X509_sign(made, signer.secret.get(), EVP_sha256()) > 0);
        REQUIRE(PEM_write_bio_X509(opened(cert).get(), made) == 1);
        write_key(key, nullptr);
    }

    static std::shared_ptr<BIO> opened(const std::filesystem::path& path) {
        return {BIO_new_file(path.c_str(), "w"), BIO_free};
    }

    void extend(int kind, const char* value) const {
        const std::shared_ptr<X509_EXTENSION> extension(X509V3_EXT_conf_nid(nullptr, nullptr, kind, value),
                                                        X509_EXTENSION_free);
        REQUIRE(X509_add_ext(certificate.get(), extension.get(), -1) == 1);
    }

    void write_key(const std::filesystem::path& path, const EVP_CIPHER* cipher) const {
        std::string password = "password";
        REQUIRE(PEM_write_bio_PrivateKey(opened(path).get(), secret.get(), cipher, nullptr, 0, nullptr,
                                         password.data()) == 1);
    }

    Scratch scratch;
    std::filesystem::path cert = scratch.path() / "tls.crt", key = scratch.path() / "tls.key";
    std::shared_ptr<EVP_PKEY> secret{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
    std::shared_ptr<X509> certificate{X509_new(), X509_free};
};

} // namespace

TEST_CASE("the allocator and its client each prove who they are") {
    const TestCertificate authority, client, stranger, server(&authority, "critical,IP:127.0.0.1");
    Sidecar sidecar;
    make_ready(sidecar);
    AllocatorStandIn cluster(
        std::make_unique<httplib::SSLServer>(server.cert.c_str(), server.key.c_str(), client.cert.c_str()));
    cluster.add(sidecar, {"127.0.0.1", 7000});
    // With no scheme it is https.
    AllocatorOptions options{
        .url = cluster.address().text(), .cert = client.cert, .key = client.key, .ca = authority.cert};
    const AgonesAllocator allocator(options);
    CHECK(allocator.allocate().addresses.at(0).port == 7000);

    SECTION("a client with no certificate, or a stranger's, is refused") {
        check_it_says(allocation_complaint({.url = options.url, .ca = options.ca}), "the client certificate");
        options.cert = stranger.cert;
        options.key = stranger.key;
        check_it_says(allocation_complaint(options), "the client certificate");
    }
    SECTION("a server that another authority signed is not asked") {
        options.ca = GENERATE(true, false) ? stranger.cert : "";
        check_it_says(allocation_complaint(options), "not from a trusted authority");
    }
    SECTION("nor is one with another name") {
        options.url = "https://localhost:" + std::to_string(cluster.address().port);
        check_it_says(allocation_complaint(options), "for another name");
    }
    SECTION("files that have been replaced are read again") {
        write_file_atomically(authority.cert, read_file(stranger.cert, 1 << 16));
        check_it_says(complaint_from([&] { allocator.allocate(); }), "not from a trusted authority");
    }
    CHECK(cluster.allocations() == 1);
}

TEST_CASE("unusable certificates for the allocator are refused at the start") {
    const TestCertificate own, other;
    const std::filesystem::path missing = own.scratch.path() / "missing",
                                locked = own.scratch.path() / "locked";
    own.write_key(locked, EVP_aes_128_cbc());
    const std::string url = "https://127.0.0.1";
    check_it_says(allocator_setup_complaint({.url = url, .cert = own.cert}), "or neither");
    check_it_says(allocator_setup_complaint({.url = url, .ca = missing}), missing.string());
    check_it_says(allocator_setup_complaint({.url = url, .ca = own.key}), "holds no certificate");
    check_it_says(allocator_setup_complaint({.url = url, .cert = own.cert, .key = other.key}),
                  "is not the key of");
    check_it_says(allocator_setup_complaint({.url = url, .cert = own.cert, .key = locked}),
                  "no unencrypted private key");
}

#else

TEST_CASE("a build without TLS refuses an https allocator") {
    check_it_says(allocator_setup_complaint({.url = "https://127.0.0.1"}), "This build has no TLS");
}

#endif
