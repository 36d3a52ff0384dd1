#include "shared/bot/bot_run.hpp"
#include "shared/progress/records.hpp"
#include "shared/text/challenges.hpp"
#include "shared/view/observe.hpp"
#include "tests/progress/helpers.hpp"

using namespace throng;

namespace {

SharedContent with_mod(const std::string& text) {
    std::vector<ContentFile> files = built_in_content()->files;
    files.push_back({"mod.toml", text});
    return load_content(files);
}

Career career_of(const Content& content, const std::vector<Receipt>& receipts) {
    const Identity issuer = Identity::generate();
    Career career;
    for (Receipt receipt : receipts) {
        receipt.earned = earned_by(content, career, receipt, nullptr);
        add_receipt(content, career, sign_receipt(receipt, issuer));
    }
    return career;
}

} // namespace

TEST_CASE("a receipt with any byte altered, or made out to another, is refused") {
    const Identity issuer = Identity::generate();
    const PublicKey profile = Identity::generate().public_key();
    const SignedReceipt genuine = sign_receipt(sample_receipt(profile, 7, 5), issuer);
    REQUIRE(open_receipt(genuine.text, profile)->receipt == genuine.receipt);
    CHECK_FALSE(open_receipt(genuine.text, issuer.public_key()));
    int accepted = 0;
    for (std::size_t at = 0; at < genuine.text.size(); ++at) {
        for (const int flip : {1, 32}) {
            std::string altered = genuine.text;
            altered[at] = static_cast<char>(altered[at] ^ flip);
            accepted += open_receipt(altered, profile) ? 1 : 0;
        }
        accepted += open_receipt(genuine.text.substr(0, at), profile) ? 1 : 0;
    }
    CHECK(accepted == 0);
    CHECK_FALSE(open_receipt(genuine.text.substr(0, 129) + std::string(8000, '['), profile));
}

TEST_CASE("a well-signed receipt is still refused beyond the bounds on value and rate") {
    const Identity issuer = Identity::generate();
    const PublicKey profile = issuer.public_key();
    const auto passes = [&](const std::function<void(Receipt&)>& change) {
        Receipt receipt = sample_receipt(profile, 1, 5);
        change(receipt);
        return open_receipt(sign_receipt(receipt, issuer).text, profile).has_value();
    };
    CHECK(passes([](Receipt& receipt) { receipt.counts["points"] = 150; }));
    CHECK_FALSE(passes([](Receipt& receipt) { receipt.counts["points"] = 151; }));
    CHECK_FALSE(passes([](Receipt& receipt) { receipt.counts["points"] = -1; }));
    CHECK_FALSE(passes([](Receipt& receipt) { receipt.seconds = 9; }));
    CHECK_FALSE(passes([](Receipt& receipt) { receipt.counts["wins"] = 2; }));
    CHECK_FALSE(passes([](Receipt& receipt) { receipt.character = "two\nlines"; }));
    CHECK(passes([](Receipt& receipt) {
        receipt.mode = "a_later_mode";
        receipt.counts["a_later_measure"] = 3;
    }));
}

TEST_CASE("receipts add up to the same in any order, however often they come") {
    const Identity player = Identity::generate();
    const std::array issuers{Identity::generate(), Identity::generate()};
    Random random{6};
    std::vector<std::string> texts;
    std::map<std::pair<std::size_t, int>, int> furthest;
    for (int i = 0; i < 60; ++i) {
        const std::size_t issuer = random.below(2);
        const int run = static_cast<int>(random.below(6));
        const int stages = 1 + static_cast<int>(random.below(9));
        Receipt receipt = sample_receipt(player.public_key(), run, stages);
        receipt.counts["level"] = random.below(30); // a later receipt may have less of something
        texts.push_back(sign_receipt(receipt, issuers[issuer]).text);
        furthest[{issuer, run}] = std::max(furthest[{issuer, run}], stages);
    }
    int points = 0;
    for (const auto& [run, stages] : furthest) points += stages;

    Profile first(player);
    first.keep(texts);
    CHECK(first.career().points == points);
    for (int round = 0; round < 8; ++round) {
        for (std::string& text : texts) std::swap(text, texts[random.below(texts.size())]);
        Profile other(player);
        for (const std::string& text : texts) other.keep({text, text});
        CHECK(other.career() == first.career());
        CHECK(other.digest_for({}) == first.career().digest);
    }
}

TEST_CASE("upgrades cost points, stop at what was earned, and are refunded in full") {
    const auto profile = new_profile();
    profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), 1, 7));
    const DefIndex health = upgrade_called("health");
    CHECK(profile->set_level(health, 2));
    CHECK(profile->unspent_points() == 1);
    CHECK_FALSE(profile->set_level(health, 3));
    CHECK_FALSE(profile->set_level(health, -1));
    CHECK(profile->set_level(health, 0));
    CHECK(profile->unspent_points() == 7);
}

TEST_CASE("no allocation gives more than the points pay for") {
    const Content& content = *built_in_content();
    Random random{3};
    for (int round = 0; round < 300; ++round) {
        Allocation wish{{"no_such_upgrade", 9}};
        for (int i = 0; i < 20; ++i)
            wish.push_back({content.permanents[random.below(content.permanents.size())].id,
                            static_cast<std::uint8_t>(random.below(256))});
        const Career career{.points = random.below(700)};
        const Entitlements entitlements = entitlements_of(content, career, wish);
        REQUIRE(cost_of(content, entitlements.levels) <= career.points);
        for (std::size_t def = 0; def < entitlements.levels.size(); ++def)
            REQUIRE(entitlements.levels[def] <= content.permanents[def].levels);
    }
}

TEST_CASE("each of the first five runs unlocks something, even if it ends in the second wave") {
    const Content& content = *built_in_content();
    CHECK(content.permanents.size() >= 12);
    CHECK(content.challenges.size() >= 40);
    std::vector<Receipt> runs;
    std::size_t locked = entitlements_of(content, {}, {}).locked.size();
    for (int run = 1; run <= 5; ++run) {
        runs.push_back(sample_receipt({}, run, 1));
        const std::size_t left = entitlements_of(content, career_of(content, runs), {}).locked.size();
        CHECK(left < std::exchange(locked, left));
    }
}

TEST_CASE("every challenge can be reached from a new profile") {
    const Content& content = *built_in_content();
    Career career;
    for (std::size_t round = 0; round < content.challenges.size(); ++round) {
        const Entitlements entitlements = entitlements_of(content, career, {});
        for (const ChallengeDef& challenge : content.challenges)
            if (entitlements.allows(UnlockKind::Character, challenge.character) &&
                entitlements.allows(UnlockKind::Modifier, challenge.modifier) &&
                entitlements.allows(UnlockKind::Danger, challenge.danger))
                career.progress[challenge.id] = challenge.goal;
    }
    CHECK(entitlements_of(content, career, {}).locked.empty());
}

TEST_CASE("a challenge counts only the runs that it names, and says which") {
    const Content& content = *built_in_content();
    const ChallengeDef& shave = content.challenges.at(find_def(content.challenges, "close_shave"));
    const ChallengeDef& teeming = content.challenges.at(find_def(content.challenges, "teeming_victor"));
    CHECK(describe_challenge(content, shave) == "Reach stage 12 as Slasher");
    CHECK(describe_challenge(content, teeming) == "Win 1 run on danger 2 or higher");
    Receipt run = sample_receipt({}, 1, 20);
    run.counts["wins"] = 1;
    run.danger = "1";
    CHECK_FALSE(is_done(career_of(content, {run}), shave));
    CHECK_FALSE(is_done(career_of(content, {run}), teeming));
    run.character = "slasher";
    run.danger = "3";
    CHECK(is_done(career_of(content, {run}), shave));
    CHECK(is_done(career_of(content, {run}), teeming));
}

TEST_CASE("rebalancing locks nothing again") {
    const Content& before = *built_in_content();
    Receipt run = sample_receipt({}, 1, 4);
    run.earned = earned_by(before, {}, run, nullptr);
    const SharedContent after =
        with_mod("[challenge.finding_your_feet]\ngoal = 19\nunlocks = { character = 'wraith' }\n"
                 "[challenge.apex]\nunlocks = { character = 'medic' }");
    Career career;
    add_receipt(*after, career, sign_receipt(run, Identity::generate()));
    CHECK(is_done(career, after->challenges.at(find_def(after->challenges, "finding_your_feet"))));
    CHECK(entitlements_of(*after, career, {})
              .allows(UnlockKind::Character, find_def(after->characters, "medic")));
    CHECK(mentions(failure_of([] { with_mod("[challenge.apex]\nunlocks = { character = 'sentinel' }"); }),
                   "mod.toml:2: The first character cannot be locked"));
}

TEST_CASE("personal bests are the furthest unmodded runs, with their versions") {
    std::array runs{sample_receipt({}, 1, 4), sample_receipt({}, 2, 9), sample_receipt({}, 3, 15),
                    sample_receipt({}, 4, 2)};
    runs[1].game_version = "0.0.9";
    runs[2].modded = true;
    runs[3].danger = "1";
    const auto bests = personal_bests({&runs[0], &runs[1], &runs[2], &runs[3]});
    REQUIRE(bests.size() == 2);
    CHECK(bests[0]->game_version == "0.0.9");
    CHECK(bests[1]->run == 4);
}

TEST_CASE("a team starts at its lowest Start Wave, in a shop, and is not paid for what it skipped") {
    const auto with_levels = [](Seat seat, std::uint8_t levels) {
        return Join{.seat = seat,
                    .entitlements = {.levels = levels_of(*built_in_content(), {{"start_wave", levels}})}};
    };
    BotRun run(built_in_content(), {.seed = 1}, {with_levels(0, 3), with_levels(1, 2)});
    run.advance();
    CHECK(run.world.run.phase == Phase::Shop);
    CHECK(run.world.run.level > 1);
    CHECK(run.world.players[0].gold > run.world.rules.shop.start_gold);
    while (run.world.run.phase != Phase::Clear && run.world.run.phase != Phase::Over) run.advance();
    CHECK(run.world.run.stage == 3);
    CHECK(summarise(run.world).players[0].points == 1);
}

TEST_CASE("in Horde, Start Wave leaves a chest within reach for each minute skipped") {
    const SharedContent content = built_in_content();
    for (const int levels : {0, 3}) {
        const Join member{
            .entitlements = {.levels =
                                 levels_of(*content, {{"start_wave", static_cast<std::uint8_t>(levels)}})}};
        BotRun run(content, {.mode = Mode::Horde, .seed = 1}, {member});
        run.advance();
        const auto& fixtures = run.world.fixtures;
        int chests = 0;
        for (std::size_t row = 0; row < fixtures.rows(); ++row)
            if (run.world.fixture_def(row).role == Role::Chest) {
                CHECK(length(fixtures.positions[row]) < 200);
                ++chests;
            }
        CHECK(chests == levels);
    }
}

TEST_CASE("shops never offer what is locked") {
    const SharedContent content = built_in_content();
    const Entitlements fresh = entitlements_of(*content, {}, {});
    const auto locked_offers = [&](const Entitlements& entitlements) {
        int offers = 0;
        Join member{.entitlements = entitlements};
        member.entitlements.levels = levels_of(*content, {{"start_wave", 3}});
        for (std::uint64_t seed = 1; seed <= 200; ++seed) {
            BotRun run(content, {.seed = seed}, {member});
            run.advance();
            for (const Offer& ware : run.world.players[0].kit.shop.offers)
                offers += fresh.allows(ware.kind == OfferKind::Item ? UnlockKind::Item : UnlockKind::Weapon,
                                       ware.def)
                              ? 0
                              : 1;
        }
        return offers;
    };
    CHECK(locked_offers({}) > 0);
    CHECK(locked_offers(fresh) == 0);
}
