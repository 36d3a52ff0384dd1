import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, built, root, tool, until } from "./lab.js";
import { Player, launch, pasted } from "./player.js";

/**
 * A newcomer follows a link to a room that has a native window and two bots in it, and plays three waves.
 * `isSecure` is what the browser should make of `pageUrl`.
 */
async function followLink(lab, { server, pageUrl, isSecure, picture }) {
    const room = await server.says(/"Nat" \S+ joins room (\w+)/);
    const bot = [built("bin/throng-tool"), "bots", "--connect", server.address, "--room", room, "--count", "1"];
    const addBot = (name) => lab.start([...bot, "--name", name, "--seconds", "600", "--wait-for", "4"]);
    addBot("Early");
    await until("the first bot", () => server.output.match(/joins room/g).length === 2);

    const link = `${pageUrl}?connect&room=${room}`;
    let browser = await launch(lab);
    const player = await Player.open(browser, `${link}&utm_source=chat`);
    const { visit: joined, profile } = await player.reach("lobby");
    assert.equal(await player.tab.evaluate(() => isSecureContext), isSecure);
    assert.equal(joined.room, room);
    assert.equal(joined.names[0], "Nat");

    await player.press("Rename");
    await player.type("Зоя <b>");
    await player.reads(/Player is now Зоя <b>\./);
    await player.press("Say something");
    await player.type("hello from a browser");
    await player.reads(/Зоя <b>: +hello from a browser/);
    await player.press("Copy invitation");
    await player.picture(`${picture}-lobby`);
    assert.equal(await pasted(browser), `${link} or, in the game, throng://${server.address}/${room}`);
    await player.tab.bringToFront();

    await player.press(/^Ready( |$)/);
    // A full room readies up, and its countdown would not have waited for the steps above.
    addBot("Late");
    const { visit: start } = await player.reach("combat");
    assert.ok(start.gold >= 200, "The host's mod gives gold.");
    await player.hold("d", 700);
    await player.until("a step to the right", ({ visit }) => visit.x > start.x + 50);
    await player.key("Space");
    await player.until("a dash", ({ visit }) => visit.dash_cooldown > 0);
    await player.key("Enter");
    await player.type("wasd in a fight");
    await player.reads(/Зоя <b>: +wasd in a fight/);
    await player.picture(`${picture}-fight`);

    let hasBought = false;
    const inShop = async (seen) => {
        if (hasBought) return; // the gold may not run to a second
        await player.pressAt(seen.widgets.find(({ name }) => name === "ware 0"));
        await player.until("a purchase", ({ visit }) => visit.gold < seen.visit.gold);
        hasBought = true;
        await player.picture(`${picture}-shop`);
    };
    const before = await player.play("wave 2", ({ view, visit }) => view === "combat" && visit.stage === 2, { inShop });
    assert.ok(hasBought);

    await player.tab.reload();
    const after = await player.until("the run", ({ visit }) => visit?.stage >= 2);
    assert.deepEqual([after.visit.run, after.visit.seat, after.profile], [before.visit.run, joined.seat, profile]);
    assert.equal(after.visit.names[joined.seat], "Зоя <b>");

    const { points } = await player.play("wave 4", ({ visit, points }) => visit.stage === 4 && points > before.points);
    await player.frames(10);
    await browser.close();
    browser = await launch(lab);
    const again = await (await Player.open(browser, pageUrl)).reach("title");
    assert.equal(again.profile, profile);
    assert.ok(points > 0 && again.points >= points, `${again.points} of ${points} points are left`);
}

const waitsForFour = ["--name", "Nat", "--autopilot", "--wait-for", "4"];

test("a link leads into a hosting game, with its mod", async (t) => {
    const lab = new Lab(t);
    const server = await lab.window([
        ...waitsForFour,
        "--host",
        "--bind",
        "127.0.0.1",
        "--port",
        "0",
        "--web-port",
        "0",
        "--content",
        lab.gentleMod(),
    ]);
    server.address = await server.says(/listening on (\S+)/);
    const pageUrl = `http://${await server.says(/web port is on (\S+)/)}/`;
    await followLink(lab, { server, pageUrl, isSecure: true, picture: "hosted" });
});

test("the same from another computer, over plain http", async (t) => {
    const lab = new Lab(t);
    const other = await lab.otherComputer();
    const server = await lab.server(["--content", lab.gentleMod()], other);
    await lab.window([...waitsForFour, "--connect", server.address]);
    await followLink(lab, { server, pageUrl: server.url, isSecure: false, picture: "plain" });
});

test("the same through Caddy with TLS, which passes the player's address on", async (t) => {
    const lab = new Lab(t);
    const other = await lab.otherComputer();
    const pageUrl = `https://${other.address}/`;
    const server = await lab.server(
        [
            "--content",
            lab.gentleMod(),
            "--web-bind",
            "127.0.0.1",
            "--trusted-proxies",
            "127.0.0.1",
            "--web-url",
            pageUrl,
        ],
        { ...other, webPort: 27415 },
    );
    // It signs its own certificate, and leaves this system's list of authorities alone.
    const config = lab.write(
        "Caddyfile",
        `{\n admin off\n local_certs\n skip_install_trust\n}\nimport "${root}deploy/Caddyfile"\n`,
    );
    const caddy = lab.start([...other.prefix, built("peers/caddy"), "run", "--config", config], {
        THRONG_SITE: other.address,
        HOME: lab.folder,
        XDG_DATA_HOME: lab.folder,
        XDG_CONFIG_HOME: lab.folder,
    });
    await caddy.says(/certificate obtained successfully/);
    await lab.window([...waitsForFour, "--connect", server.address]);
    await followLink(lab, { server, pageUrl, isSecure: true, picture: "tls" });
    assert.match(server.output, new RegExp(`joins room \\w+ from ${other.ownAddress} \\(browser\\)`));
});

test("Firefox plays solo, and joins through the menus", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server(["--content", lab.gentleMod(), "--password", "open sesame"]);
    const player = await Player.open(await launch(lab, { firefox: true }), server.url);
    await player.press("Play solo");
    await player.reach("set-up");
    await player.press("Start");
    await player.play("the first shop", ({ view, points }) => view === "shop" && points > 0);
    await player.picture("firefox-solo");

    await player.tab.reload();
    await player.reads(/Continue stage 1/);
    await player.press("Play online");
    await player.type("open sesame");
    await player.reach("rooms");
    await player.press("Quick join");
    const { visit } = await player.reach("lobby");
    assert.equal(tool("rooms", "--connect", server.address, "--password", "open sesame").rooms[0].code, visit.room);
    await player.press("Start alone");
    await player.play("wave 2", (seen) => seen.visit.stage === 2);
    await player.picture("firefox-online");
    await player.tab.reload();
    await player.until("the run, without the password", (seen) => seen.visit?.stage >= 2);
    assert.doesNotMatch(player.tab.url(), /sesame/);
});

test("a page on a static host joins a server by a pasted invitation, and a hidden tab leaves its seat to the autopilot", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server(["--content", lab.gentleMod()]);
    lab.start([
        built("bin/throng-tool"),
        "bots",
        "--connect",
        server.address,
        "--count",
        "1",
        "--seconds",
        "600",
        "--wait-for",
        "2",
    ]);
    const room = await server.says(/joins room (\w+)/);
    const browser = await launch(lab);
    const player = await Player.open(browser, await lab.staticHost());
    assert.doesNotMatch((await player.reach("title")).text, /Play online/);
    await player.press("Join a game");
    await player.tab.waitForSelector("#typed:focus");
    await player.tab.keyboard.sendCharacter(
        `come! <${server.url}?connect&room=${room}> or, in the game, throng://${server.address}/${room}`,
    );
    await player.key("Enter");
    await player.reach("lobby");
    await player.press(/^Ready( |$)/);
    await player.reach("combat");
    assert.ok(player.tab.url().endsWith(`?connect=${server.webAddress}&room=${room}`));

    await (await browser.newPage()).bringToFront();
    const { visit: left } = await player.until("the autopilot", ({ visit }) => !visit.voter);
    // Without the player's word, the shop would stay open for a minute.
    await player.until("the next wave", ({ visit }) => visit.stage === 2 && visit.x !== left.x, 30);
    await player.tab.bringToFront();
    const { visit: back } = await player.until("the seat", ({ visit }) => visit.voter);
    assert.equal(back.reconnects, 0);

    await server.stop();
    await player.reads(/The server has shut down/);
    await lab.server(["--content", lab.gentleMod()], { webPort: server.webAddress.split(":")[1] });
    await player.until("the same run", ({ visit }) => visit.reconnects === 1 && visit.run === back.run);
});
