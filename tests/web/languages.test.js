import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, root, until } from "./lab.js";
import { Player, launch } from "./player.js";

/** A player whose browser prefers that language, and the catalogues and fonts that it has fetched. */
async function openIn(lab, language, url) {
    const fetched = [];
    const browser = await launch(lab, { profile: language, flags: [`--accept-lang=${language}`] });
    const player = await Player.open(browser, url, (tab) =>
        tab.on("request", (request) => fetched.push(...(request.url().match(/[^/]*\.(po|ttc)$/g) ?? []))),
    );
    return Object.assign(player, { fetched });
}

async function say(player, text) {
    await player.press("chat");
    await player.tab.waitForSelector("#typed", { visible: true });
    const devtools = await player.tab.createCDPSession();
    await devtools.send("Input.imeSetComposition", { text: "ni hao", selectionStart: 6, selectionEnd: 6 });
    await devtools.send("Input.insertText", { text });
    await player.frames();
    await player.key("Enter");
}

test("the page follows the browser's language, changes it at once, and fetches only what it needs", async (t) => {
    const lab = new Lab(t);
    const player = await openIn(lab, "en-GB", await lab.staticHost());
    await player.press("Settings");
    await player.reach("settings");
    assert.deepEqual(player.fetched, []);
    await player.press("language");
    await player.press("language");
    await player.reads(/Einstellungen/);
    assert.deepEqual(player.fetched, ["de.po"]);
    await player.until("the settings to be saved", (seen) => seen.view_age > 5);
    await player.tab.reload();
    await player.reads(/Solo/);
    await player.reads(/Einstellungen/);
    assert.equal(await player.tab.$eval("html", (page) => page.lang), "de");

    const second = await Player.open(player.tab.browser(), player.tab.url());
    await second.isTold(/anderen Tab/);
});

test("players in three languages share a room, and each reads all but the chat in their own", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server(["--content", `${root}assets/mods/night_owl`]);
    const link = `${server.url}?connect`;
    const german = await openIn(lab, "de-AT", link);
    await german.reach("lobby");
    const russian = await openIn(lab, "en-US", `${link}&language=ru`);
    await russian.reach("lobby");
    const chinese = await openIn(lab, "zh-CN", link);
    await chinese.reach("lobby");
    assert.deepEqual(
        [german.fetched, russian.fetched, chinese.fetched],
        [["de.po"], ["ru.po"], ["zh_CN.po", "wqy-microhei.ttc"]],
    );

    await say(chinese, "你好");
    const readers = [
        [german, /Spieler ist /, /Wachposten/],
        [russian, /Игрок присоединяется/, /Часовой/],
        [chinese, /玩家: /, /哨兵/],
    ];
    for (const [player, news, character] of readers) {
        const { text } = await player.until(
            "the chat, with every letter",
            (seen) => /你好/.test(seen.text) && seen.letters_missing === 0,
        );
        assert.match(text, news);
        assert.match(text, character);
        assert.doesNotMatch(text, /Player|joined|Sentinel|Ready/);
        await player.picture(`lobby-${player.fetched[0].slice(0, 2)}`);
    }
    assert.deepEqual(german.fetched, ["de.po", "wqy-microhei.ttc"]);

    for (const [player] of readers) await player.press("ready");
    for (const [player, stage] of [
        [german, /Welle 1 von 20/],
        [russian, /Волна 1 из 20/],
        [chinese, /第1\/20波/],
    ])
        await until(`${stage}`, async () => stage.test((await player.look()).text), 60);
});
