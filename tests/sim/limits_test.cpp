#include "shared/sim/systems/players/shop.hpp"
#include "tests/sim/playground.hpp"

using namespace throng;

TEST_CASE("one player's hits in a tick are limited, and pulses past the limit come later") {
    Playground ground = Playground::empty(R"(
[weapon.test]
name = "Blizzard"
price = 1
[[weapon.test.ability]]
cooldown = 100
carrier = "area"
target = "self"
aura = true
amount = 40
size = 1000
duration = 20
interval = 10
damage = 1
[enemy.lump]
name = "Lump"
hp = 1000
speed = 0
damage = 0
weight = 0)");
    ground.world.zones = {};
    Random random{1};
    std::vector<Handle> lumps(1000);
    for (Handle& lump : lumps) lump = ground.spawn(random.in_disc(600), "lump");
    const auto wounds = [&] {
        int sum = 0;
        for (const Handle lump : lumps) sum += ground.wounds(lump);
        return sum;
    };
    ground.me().armed.at(0).ready_at = 0;
    ground.run(1);
    const int at_once = wounds();
    CHECK(at_once <= hit_budget_per_tick + 1000);
    ground.run(5);
    CHECK(wounds() == 40 * 1000);
}

TEST_CASE("a shop leaves out what needs a teammate or the dash in a run that has none") {
    const SharedContent content = built_in_content();
    const auto times_offered = [&](std::string_view item, int players, bool dash) {
        Playground ground(players);
        ground.world.difficulty.dash = dash;
        ground.world.demand.wave = 12;
        const Offer wanted{OfferKind::Item, find_def(content->items, item)};
        std::ptrdiff_t times = 0;
        for (int shop = 0; shop < 1500; ++shop) {
            open_shop(ground.world, ground.me(), 4);
            times += std::ranges::count_if(ground.me().kit.shop.offers,
                                           [&](const Offer& offer) { return offer.same_goods(wanted); });
        }
        return times;
    };
    CHECK(times_offered("friendship_band", 1, true) == 0);
    CHECK(times_offered("friendship_band", 2, true) > 0);
    for (const char* item : {"spring_heels", "afterburner"}) {
        CHECK(times_offered(item, 1, false) == 0);
        CHECK(times_offered(item, 1, true) > 0);
    }
}
