#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The web page round the game, which web/page.js provides. Call these only where `in_browser` holds.
namespace throng::page {

struct Program {
    /// Before each repaint, and about once a second or as messages come while the tab is hidden.
    /// False if it sat this one out.
    std::function<bool()> frame;
    /// What is on the screen, as JSON, for tests.
    std::function<std::string()> describe;
};

/// Returns at once. The page then calls the program until that throws.
void run(Program program);
/// Puts the sentence in the game's place.
void fail(const std::string& sentence);

/// Such as https://example.com, and /throng/.
std::string origin();
std::string folder();
/// Of the Throng server that gave the page out; nothing on a static host.
std::optional<std::string> server_name();
/// What a reload does, such as "connect&room=ABCD2345". The password stays out of the address.
void set_query(const std::string& query, const std::string& password);
/// Whether the game set the query with which the page was loaded.
bool has_own_query();

/// Also while the page covers the game.
bool is_hidden();
bool can_fill_screen();
bool is_full_screen();
void set_full_screen(bool wanted);
/// 0 while the WebGL context is lost, and a new number each time that it is restored.
int graphics_generation();

/// The data directory is copied to the browser's storage after each frame. This is why that fails, if it
/// does.
std::string storage_trouble();

/// Asks the browser not to remove that by itself.
void ask_to_keep_storage();

/// One of the game's files that is not loaded with it. The first call asks for it, and a later one has it.
std::optional<std::string> fetched(const std::string& name);
/// For the page's own few texts, now and at the next visit.
void set_language(const std::string& code);

void copy_text(const std::string& text);
void download(const std::filesystem::path& file);
/// Opens the browser's file picker. `take_file` later has a copy of what was picked, or dropped on the page.
void ask_for_file();
std::optional<std::filesystem::path> take_file();

/// A field of the page's own, which brings pasting, input methods and a phone's keyboard.
struct TextBox {
    std::string id;
    std::string label;
    float x = 0, y = 0, width = 0, height = 0, font_size = 0; ///< in the canvas's pixels
    bool is_secret = false;
    bool is_docked = false; ///< at the top, clear of a keyboard on the screen
};

/// Shows the box for this frame. `text` is where a new one starts. True once the player has ended the edit.
bool edit_text(const TextBox& box, std::string& text);

/// A WebSocket of binary messages. It drops what it cannot send soon.
class Socket {
public:
    explicit Socket(const std::string& url);
    ~Socket();
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    void send(std::span<const std::uint8_t> bytes) const;
    /// An empty one comes last, when it has closed or could not be opened.
    std::optional<std::vector<std::uint8_t>> receive() const;

private:
    int id_;
};

} // namespace throng::page
