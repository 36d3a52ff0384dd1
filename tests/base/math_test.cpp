#include "shared/math/random.hpp"
#include "tests/support/catch.hpp"

using namespace throng;

TEST_CASE("trigonometry agrees with the standard library") {
    for (int step = -2000; step <= 2000; ++step) {
        const float angle = step * 0.01f;
        REQUIRE(sine(angle) == Approx(std::sin(angle)).margin(2e-5));
        REQUIRE(cosine(angle) == Approx(std::cos(angle)).margin(2e-5));
        const Vec2 v = Vec2(std::cos(angle), std::sin(angle)) * 37.f;
        REQUIRE(angle_of(v) == Approx(std::atan2(v.y, v.x)).margin(2e-5));
    }
    CHECK(angle_of({0, 0}) == 0);
}

TEST_CASE("the random stream is SplitMix64") {
    CHECK(Random{0}.next() == 0xe220a8397b1dcdaf);
}

TEST_CASE("weighted draws follow their weights") {
    Random random{7};
    const std::array<float, 4> weights{0, 1, 3, 0};
    std::array<int, 4> drawn{};
    for (int i = 0; i < 4000; ++i) ++drawn.at(random.weighted(4, [&](std::size_t n) { return weights[n]; }));
    CHECK(drawn[0] + drawn[3] == 0);
    CHECK(drawn[2] == Approx(3000).margin(120));
    CHECK(random.weighted(3, [](std::size_t) { return 0.f; }) == -1);
}
