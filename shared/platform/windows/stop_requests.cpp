#include "shared/platform/stop_requests.hpp"

#include "shared/platform/windows/system.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace throng {
namespace {

std::atomic<bool> is_stop_asked, is_listening;

/// Windows ends the process as soon as the caller returns, and otherwise gives it five seconds to exit.
void ask_and_wait_for_exit() {
    is_stop_asked = true;
    Sleep(INFINITE);
}

BOOL WINAPI on_console_event(DWORD event) {
    if (!is_listening) return FALSE;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ask_and_wait_for_exit();
    is_stop_asked = true;
    return TRUE;
}

LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_ENDSESSION && first != FALSE) ask_and_wait_for_exit();
    if (message != WM_CLOSE) return DefWindowProcW(window, message, first, second);
    is_stop_asked = true;
    return 0;
}

/// A program that uses user32.dll hears of signing out and shutting down only through a window.
void keep_hidden_window(std::promise<void> made) {
    const WNDCLASSW kind{.lpfnWndProc = on_message, .lpszClassName = L"ThrongStopRequests"};
    RegisterClassW(&kind);
    CreateWindowW(kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr);
    made.set_value();
    for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

} // namespace

StopRequests::StopRequests() {
    is_listening = true;
    SetConsoleCtrlHandler(on_console_event, TRUE);
    std::promise<void> made;
    const std::future<void> window = made.get_future();
    std::thread(keep_hidden_window, std::move(made)).detach();
    window.wait();
}

StopRequests::~StopRequests() {
    is_listening = false; // removing the handler would wait for it, and it may be waiting for the exit
}

bool StopRequests::take_stop() {
    return is_stop_asked.exchange(false);
}

void StopRequests::hear_reloads() {}

bool StopRequests::take_reload() {
    return false;
}

bool StopRequests::take_drain() {
    return false;
}

} // namespace throng
