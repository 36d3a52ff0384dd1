#pragma once

#include "client/screens/screen.hpp"

namespace throng::client {

/// The developer's windows, in stock Dear ImGui: F1 tuning and cheats, F2 colliders, F3 graphs.
class Overlays {
public:
    /// Hears the keys, and adds colliders to the run's picture.
    void show(Context& context, float frame_ms, int draw_calls);
    bool wants_pointer() const { return tuning_ || graphs_; }

private:
    struct Graph {
        std::array<float, 240> values{};
        int next = 0;
        void add(double value);
        void plot(const char* label, const char* unit) const;
    };

    void show_tuning(Context& context);
    void show_cheats(Visit& visit);
    void show_graphs(Context& context, float frame_ms, int draw_calls);

    bool tuning_ = false;
    bool colliders_ = false;
    bool graphs_ = false;

    std::uint64_t run_ = 0; ///< whose tuning this is
    Rules rules_{};
    bool god_ = false;
    int spawn_kind_ = 0;
    int spawn_count_ = 100;

    Graph frame_, tick_, round_trip_, loss_, bandwidth_, error_;
    float since_rate_ = 0;
    std::uint64_t bytes_in_ = 0;
    double kilobytes_per_second_ = 0;
};

} // namespace throng::client
