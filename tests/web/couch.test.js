import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Lab, built, root, tool, until } from "./lab.js";
import { Player, launch, padButtons, withPad } from "./player.js";

test("a pad joins a browser's keyboard in an online room, and keeps its points", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server(["--content", lab.gentleMod()]);
    const player = await Player.open(await launch(lab), `${server.url}?connect`, withPad);
    const join = async () => {
        await player.key("ArrowUp");
        await player.plugInPad();
        await player.pressOnPad(padButtons.a);
        await player.reads(/Player 2/);
    };
    await player.reach("lobby");
    await join();
    await player.reads(/Profile/);
    await player.frames(10);
    await player.pressOnPad(padButtons.start);
    await player.pressAt((await player.look()).widgets.find(({ name }) => name === "ready"));
    const { visit: start } = await player.reach("combat");
    await player.lean(-1, 0);
    await player.hold("d", 1000);
    await player.until("two walks", ({ visit }) => visit.x > start.x + 50 && visit.couch[0].x < start.couch[0].x - 50);
    await player.picture("couch");
    await player.until("points for both", ({ visit, points }) => points === 1 && visit.couch[0].points === 1);

    await player.frames(10);
    await player.tab.reload();
    await player.until("the run", ({ visit }) => visit?.stage >= 1);
    await join();
    await player.until("the same profile", ({ visit }) => visit.couch?.[0].points >= 1);
    assert.deepEqual(player.seen.visit.names, ["Player", "Player 2", "", ""]);
});

test("a browser watches a native run exactly", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server();
    lab.start([built("bin/throng-tool"), "bots", "--connect", server.address, "--mode", "horde", "--seconds", "600"]);
    await server.says(/(starts a run)/);
    const player = await Player.open(await launch(lab), `${server.url}?connect&spectate`);
    const { visit: first } = await player.reach("watch");
    const { visit } = await player.until("ten seconds", (seen) => seen.visit.watched_step > first.watched_step + 600);
    assert.equal(visit.is_exact, true);
    await player.picture("spectator");
});

test("a daily run from a browser is taken by a native server's board, and its replay plays", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server();
    const player = await Player.open(await launch(lab), `${server.url}?solo&daily`);
    await player.reach("combat");
    await player.key("n");
    await player.play(
        "fifteen seconds",
        ({ view, visit }) => view === "results" || (view === "combat" && visit.time > 900),
    );
    if (player.seen.view !== "results") {
        await player.key("p");
        await player.press("retire");
        await player.press("yes");
    }
    await player.press("See the board");
    await player.reach("contests");
    await player.key("ArrowRight");
    await player.reads(/Nobody has a score yet/);
    await player.press("Send it");
    await until("the score", () => tool("boards", "--connect", server.address).boards[0].scores.length === 1);
    await player.until("the verdict", ({ text }) => !/Nobody has|your run/.test(text));
    await player.picture("board");

    await player.press("Watch");
    await player.reach("replay");
    for (let i = 0; i < 4; ++i) await player.key("ArrowRight");
    assert.doesNotMatch((await player.reads(/The end/)).text, /approximate/);

    const page = await player.tab.browser().newPage();
    await page.goto(`${server.url}boards`);
    assert.match(await page.$eval("table", (table) => table.innerText), /Player/);
    await page.screenshot({ path: built("web-pictures/boards-page.png") });
});

test("a browser opens a replay from a file, and saves one", async (t) => {
    const lab = new Lab(t);
    const player = await Player.open(await launch(lab), `${await lab.staticHost()}?solo`);
    await player.reach("combat");
    await player.key("p");
    for (const label of ["retire", "yes", "Main menu", "Replays", "save 0"]) await player.press(label);
    const isReplay = (name) => name.endsWith(".replay");
    const saved = await until(
        "the download",
        () => fs.existsSync(lab.path("downloads")) && fs.readdirSync(lab.path("downloads")).find(isReplay),
    );
    assert.equal(tool("replay", path.join(lab.path("downloads"), saved)).exact, true);

    const [chooser] = await Promise.all([player.tab.waitForFileChooser(), player.press("Open a file")]);
    await chooser.accept([path.join(root, "tests/saves/fixtures/input-log-4.replay")]);
    await player.reads(/1:56/);
});
