#include "server/ops/allocator.hpp"

#include "server/ops/allocator_answer.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/stop_signal.hpp"

#include <fmt/core.h>
#include <httplib.h>
#undef near // a macro of windows.h, and a field of the world
#include <nlohmann/json.hpp>

#include <future>

namespace throng {
namespace {

constexpr std::string_view allocation_route = "/gameserverallocation";
constexpr std::chrono::seconds allocator_connect_patience(2), allocator_call_patience(4),
    allocation_patience(5);

std::string kubernetes_name(std::string_view typed, std::string_view noun) {
    std::string name = folded_text(typed, longest_kubernetes_name + 1);
    if (name.empty() || name.size() > longest_kubernetes_name ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") != std::string::npos)
        throw UsageError(fmt::format(
            "The allocator's {} '{}' is not a name of 1 to {} Latin letters, digits, dots and hyphens.", noun,
            name, longest_kubernetes_name));
    return name;
}

#ifdef CPPHTTPLIB_OPENSSL_SUPPORT

template <class Item, class Read>
std::shared_ptr<Item> read_pem(const std::filesystem::path& path, std::string_view noun, Read read,
                               void (*release)(Item*)) {
    std::string text;
    try {
        text = read_file(path, 1 << 20);
    } catch (const std::runtime_error& error) {
        throw UsageError(error.what());
    }
    const std::unique_ptr<BIO, decltype(&BIO_free)> source(
        BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
    // Or OpenSSL would ask at the terminal.
    pem_password_cb* const no_password = [](char*, int, int, void*) { return -1; };
    Item* const item = read(source.get(), nullptr, no_password, nullptr);
    ERR_clear_error();
    if (!item) throw UsageError(fmt::format("{} holds no {} in PEM form.", path.string(), noun));
    return {item, release};
}

void check_tls_files(const AllocatorOptions& options) {
    if (!options.ca.empty()) read_pem(options.ca, "certificate", PEM_read_bio_X509, X509_free);
    if (options.cert.empty() != options.key.empty())
        throw UsageError("The allocator needs both a client certificate and its key, or neither.");
    if (options.cert.empty()) return;
    const auto certificate = read_pem(options.cert, "certificate", PEM_read_bio_X509, X509_free);
    const auto key = read_pem(options.key, "unencrypted private key", PEM_read_bio_PrivateKey, EVP_PKEY_free);
    const bool match = X509_check_private_key(certificate.get(), key.get()) == 1;
    ERR_clear_error();
    if (!match)
        throw UsageError(fmt::format("{} is not the key of the certificate in {}.", options.key.string(),
                                     options.cert.string()));
}

std::unique_ptr<httplib::ClientImpl> tls_client(const Address& address, const AllocatorOptions& options) {
    auto client = std::make_unique<httplib::SSLClient>(address.host, address.port, options.cert.string(),
                                                       options.key.string());
    if (!client->is_valid())
        throw UsageError(fmt::format("OpenSSL does not accept {} with the key {} as a client certificate.",
                                     options.cert.string(), options.key.string()));
    if (!options.ca.empty()) client->set_ca_cert_path(options.ca.string());
    client->enable_server_certificate_verification(true);
    return client;
}

#else

void check_tls_files(const AllocatorOptions&) {}

std::unique_ptr<httplib::ClientImpl> tls_client(const Address&, const AllocatorOptions&) {
    throw UsageError("This build has no TLS, so the allocator's URL must begin with http://.");
}

#endif

/// An AllocationRequest of Agones's allocation.proto.
std::string allocation_request(const AllocatorOptions& options) {
    // A Ready server may be draining too, so both are asked for a spare room.
    const auto selector = [&](const char* state) {
        return nlohmann::json{{"matchLabels", {{"agones.dev/fleet", options.fleet}}},
                              {"gameServerState", state},
                              {"counters", {{"rooms", {{"minAvailable", 1}}}}}};
    };
    // The fullest comes first, so that the others can empty and leave.
    const nlohmann::json fullest{{"type", "Counter"}, {"key", "rooms"}, {"order", "Ascending"}};
    return nlohmann::json{
        {"namespace", options.name_space},
        {"scheduling", "Packed"},
        {"gameServerSelectors", nlohmann::json::array({selector("ALLOCATED"), selector("READY")})},
        {"priorities", nlohmann::json::array({fullest})},
        {"counters", {{"rooms", {{"action", "Increment"}, {"amount", 1}}}}}}
        .dump();
}

/// The library's own timeouts start again with every byte that comes.
httplib::Result send_in_time(httplib::ClientImpl& client, const httplib::Request& request) {
    client.set_connection_timeout(allocator_connect_patience);
    client.set_read_timeout(allocation_patience);
    client.set_write_timeout(allocation_patience);
    StopSignal answered;
    const std::jthread watch([&] {
        if (answered.sleep_for(allocator_call_patience)) client.stop();
    });
    httplib::Result result = client.send(request);
    answered.raise();
    return result;
}

/// Debian 13's httplib has an error of its own for the wrong name, and Debian 12's has not.
template <class Error>
bool is_bad_certificate(Error error) {
    if constexpr (requires { Error::SSLServerHostnameVerification; })
        if (error == Error::SSLServerHostnameVerification) return true;
    return error == Error::SSLServerVerification;
}

std::string_view allocator_trouble(httplib::Error error, bool is_secure) {
    if (is_bad_certificate(error))
        return "has a certificate that is expired, for another name, or not from a trusted authority";
    switch (error) {
    case httplib::Error::Connection:
    case httplib::Error::ConnectionTimeout: return "cannot be reached";
    case httplib::Error::SSLLoadingCerts: return "cannot be checked, since the authority's file is unusable";
    case httplib::Error::SSLConnection: return "does not speak TLS, or refused the client certificate";
    default:
        return is_secure ? "hung up without an answer, as it does when it refuses the client certificate"
                         : "hung up without an answer";
    }
}

} // namespace

AgonesAllocator::AgonesAllocator(AllocatorOptions options) : options_(std::move(options)) {
    read_url();
    options_.fleet = kubernetes_name(options_.fleet, "fleet");
    options_.name_space = kubernetes_name(options_.name_space, "namespace");
    if (is_secure_) {
        check_tls_files(options_);
        tls_client(address_, options_);
    } else if (!options_.cert.empty() || !options_.key.empty() || !options_.ca.empty()) {
        throw UsageError("The allocator's certificates are only used if its URL begins with https://.");
    }
}

void AgonesAllocator::read_url() try {
    const std::string url = clean_text(options_.url, longest_allocator_url);
    std::string_view rest = url;
    if (const std::size_t mark = rest.find("://"); mark != std::string_view::npos) {
        const std::string scheme = lower_case(rest.substr(0, mark));
        if (scheme != "http" && scheme != "https")
            throw UsageError("It must begin with https:// or http://.");
        is_secure_ = scheme == "https";
        rest.remove_prefix(mark + 3);
    }
    const std::size_t slash = std::min(rest.find('/'), rest.size());
    if (slash == 0) throw UsageError("It names no host, as https://agones-allocator.agones-system does.");
    address_ = parse_address(rest.substr(0, slash), is_secure_ ? 443 : 80);
    path_ = rest.substr(slash);
    if (lower_case(path_).find_first_not_of(std::string(host_name_characters) + "/~") != std::string::npos)
        throw UsageError("Its path may have only Latin letters, digits and -._~.");
    while (path_.ends_with('/')) path_.pop_back();
    if (!path_.ends_with(allocation_route)) path_ += allocation_route;
} catch (const UsageError& error) {
    throw UsageError(fmt::format("The allocator's URL cannot be used. {}", error.what()));
}

Allocated AgonesAllocator::ask() const {
    if (is_secure_) check_tls_files(options_);
    const auto client = is_secure_ ? tls_client(address_, options_)
                                   : std::make_unique<httplib::ClientImpl>(address_.host, address_.port);
    std::string body;
    httplib::Request request;
    request.method = "POST";
    request.path = path_;
    request.set_header("Content-Type", "application/json");
    request.body = allocation_request(options_);
    request.content_receiver = [&body](const char* bytes, std::size_t size, std::uint64_t, std::uint64_t) {
        return body.append(bytes, size).size() <= max_allocator_answer_bytes;
    };
    const auto start = std::chrono::steady_clock::now();
    const httplib::Result result = send_in_time(*client, request);
    if (result || body.size() > max_allocator_answer_bytes)
        return read_allocator_answer(result ? result->status : 0, body, [](const std::string& name) {
            const std::vector<IpAddress> found = look_up_host(name);
            return found.empty() ? std::nullopt : std::optional(found.front());
        });
    const bool is_late = std::chrono::steady_clock::now() - start >= allocator_call_patience;
    throw std::runtime_error(
        fmt::format("The allocator at {} {}.", address_.text(),
                    is_late ? "did not answer in time" : allocator_trouble(result.error(), is_secure_)));
}

/// Looking a name up cannot be cut short, so a thread that is stuck in that is left to end by itself.
Allocated AgonesAllocator::allocate() const {
    std::packaged_task<Allocated()> task([copy = *this] { return copy.ask(); });
    std::future<Allocated> answer = task.get_future();
    std::jthread thread(std::move(task));
    if (answer.wait_for(allocation_patience) == std::future_status::ready) return answer.get();
    thread.detach();
    throw std::runtime_error(
        fmt::format("Reaching the allocator at {}, or looking up the node that it named, took too long.",
                    address_.text()));
}

} // namespace throng
