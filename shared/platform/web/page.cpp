#include "shared/platform/page.hpp"

#include <emscripten/bind.h>
#include <emscripten/val.h>

namespace throng::page {
namespace {

using emscripten::val;

const val& script() {
    static const val page = val::module_property("page");
    return page;
}

Program& running() {
    static Program program;
    return program;
}

bool play_frame() try { return running().frame(); } catch (const std::exception& error) {
    fail(error.what());
    return true; // what it wrote is still stored
}

std::string describe() {
    return running().describe();
}

std::optional<std::string> text_or_nothing(const val& value) {
    return value.isString() ? std::optional(value.as<std::string>()) : std::nullopt;
}

} // namespace

EMSCRIPTEN_BINDINGS(throng) {
    emscripten::function("frame", play_frame);
    emscripten::function("describe", describe);
}

void run(Program program) {
    running() = std::move(program);
    script().call<void>("run");
}

void fail(const std::string& sentence) {
    script().call<void>("fail", sentence);
}

std::string origin() {
    return script()["folderUrl"]["origin"].as<std::string>();
}

std::string folder() {
    return script()["folderUrl"]["pathname"].as<std::string>();
}

std::optional<std::string> server_name() {
    return text_or_nothing(script()["serverName"]);
}

void set_query(const std::string& query, const std::string& password) {
    script().call<void>("setQuery", query, password);
}

bool has_own_query() {
    return script()["hasOwnQuery"].as<bool>();
}

bool is_hidden() {
    return script().call<bool>("isHidden");
}

bool can_fill_screen() {
    return script().call<bool>("canFillScreen");
}

bool is_full_screen() {
    return script().call<bool>("isFullScreen");
}

void set_full_screen(bool wanted) {
    script().call<void>("setFullScreen", wanted);
}

int graphics_generation() {
    return script()["graphicsGeneration"].as<int>();
}

std::string storage_trouble() {
    return script()["storage"]["trouble"].as<std::string>();
}

void ask_to_keep_storage() {
    script()["storage"].call<void>("askToKeep");
}

std::optional<std::string> fetched(const std::string& name) {
    const val bytes = script().call<val>("fetched", name);
    return bytes.isUndefined() ? std::nullopt : std::optional(bytes.as<std::string>());
}

void set_language(const std::string& code) {
    script().call<void>("setLanguage", code);
}

void copy_text(const std::string& text) {
    script().call<void>("copyText", text);
}

void download(const std::filesystem::path& file) {
    script()["files"].call<void>("download", file.string());
}

void ask_for_file() {
    script()["files"].call<void>("ask");
}

std::optional<std::filesystem::path> take_file() {
    return text_or_nothing(script()["files"].call<val>("take"));
}

bool edit_text(const TextBox& box, std::string& text) {
    val field = script()["textBox"];
    field.call<void>("show", box.id, box.label, text, box.is_secret, box.is_docked);
    field.call<void>("place", box.x, box.y, box.width, box.height, box.font_size);
    text = field["text"].as<std::string>();
    return field["isEntered"].as<bool>();
}

Socket::Socket(const std::string& url) : id_(script()["sockets"].call<int>("open", url)) {}

Socket::~Socket() {
    script()["sockets"].call<void>("close", id_);
}

void Socket::send(std::span<const std::uint8_t> bytes) const {
    script()["sockets"].call<void>("send", id_,
                                   val(emscripten::typed_memory_view(bytes.size(), bytes.data())));
}

std::optional<std::vector<std::uint8_t>> Socket::receive() const {
    const val message = script()["sockets"].call<val>("receive", id_);
    if (message.isUndefined()) return {};
    return emscripten::convertJSArrayToNumberVector<std::uint8_t>(message);
}

} // namespace throng::page
