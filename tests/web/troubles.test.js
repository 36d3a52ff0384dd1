import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Lab, built } from "./lab.js";
import { Player, launch } from "./player.js";

test("a browser without WebGL 2 is told what to do", async (t) => {
    const lab = new Lab(t);
    const player = await Player.open(await launch(lab, { flags: ["--disable-3d-apis"] }), await lab.staticHost());
    await player.isTold(/needs WebGL 2.*Turn on hardware acceleration/);
    await player.picture("no-webgl");
});

test("a page that is opened as a file, has lost its program or has a bad link says so", async (t) => {
    const lab = new Lab(t);
    const browser = await launch(lab);
    await (await Player.open(browser, `file://${built("web/index.html")}`)).isTold(/Put this folder on a web server/);
    fs.cpSync(built("web"), lab.path("partial"), { recursive: true, filter: (file) => !file.endsWith(".wasm") });
    await (await Player.open(browser, await lab.staticHost(lab.path("partial")))).isTold(/did not arrive whole/);

    const url = await lab.staticHost();
    const player = await Player.open(browser, `${url}?solo&mode=<img src=x>`);
    await player.isTold(/no mode named '<img src=x>'; choose one of waves/);
    await player.tab.goto(`${url}?host`);
    await player.isTold(/A browser cannot host/);
});

test("with storage refused the game says so, and plays", async (t) => {
    const lab = new Lab(t);
    lab.write(
        "browser/Default/Preferences",
        JSON.stringify({ profile: { default_content_setting_values: { cookies: 2 } } }),
    );
    const player = await Player.open(await launch(lab), await lab.staticHost());
    await player.reach("notice");
    await player.reads(/does not let the page store anything.*export your profile/);
    await player.picture("no-storage");
    await player.press("Continue");
    await player.press("Play solo");
    await player.reach("set-up");
    await player.press("Start");
    await player.reach("combat");
});

test("a full store is mentioned, and what it refused is stored once there is room", async (t) => {
    const lab = new Lab(t);
    const url = await lab.staticHost();
    let limitTo;
    const player = await Player.open(await launch(lab), url, async (tab) => {
        const session = await tab.createCDPSession();
        limitTo = (quotaSize) =>
            session.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize });
        await limitTo(1);
    });
    await player.reach("notice");
    const { profile } = await player.reads(/refused to store your progress/);
    await limitTo(undefined);
    await player.tab.waitForFunction(() => window.throng.game.page.storage.trouble === "");
    await player.tab.reload();
    assert.equal((await player.reach("title")).profile, profile);
});

test("a second tab waits for the first to close", async (t) => {
    const lab = new Lab(t);
    const url = await lab.staticHost();
    const browser = await launch(lab);
    const first = await Player.open(browser, url);
    const { profile } = await first.reach("title");
    const second = await Player.open(browser, url);
    await second.isTold(/open in another tab/);
    await first.tab.close();
    assert.equal((await second.reach("title")).profile, profile);
});

test("a closed socket, a wrong room and another version each get a sentence and a next step", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server();
    const browser = await launch(lab);
    const player = await Player.open(browser, `${server.url}?connect=127.0.0.1:4000`);
    await player.reads(/No Throng server answers at 127.0.0.1:4000; check that it is running.*Try again/);
    await player.tab.goto(`${server.url}?connect&room=ABCD2345`);
    await player.reads(/No room on this server has that code/);

    await player.tab.goto(`${server.url}?connect`);
    const { visit } = await player.reach("lobby");
    await player.tab.reload();
    assert.equal((await player.reach("lobby")).visit.room, visit.room);
    server.process.kill("SIGKILL");
    await player.reads(/Reconnecting.*The server has stopped answering/);
    await player.picture("closed");
    await player.tab.close();

    // The version is the last four bytes of ENet's first datagram, which is 52 bytes long.
    const next = await lab.server();
    const older = await Player.open(browser, `${next.url}?connect`, (tab) =>
        tab.evaluateOnNewDocument(() => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (bytes) {
                if (bytes.length === 52 && !this.hasConnected) --bytes[51];
                this.hasConnected ||= bytes.length !== 52;
                send.call(this, bytes);
            };
        }),
    );
    await older.reads(/another version of Throng\. Reload this page/);
    await older.picture("other-version");
    await next.says(/\(browser\) speaks protocol \d+ and this server \d+/);
});

test("storage that the browser has closed is opened again, with everything in it", async (t) => {
    const lab = new Lab(t);
    const url = await lab.staticHost();
    const player = await Player.open(await launch(lab), url);
    const { profile } = await player.reach("title");
    const session = await player.tab.createCDPSession();
    await session.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "indexeddb" });
    await player.press("Settings");
    await player.press("Low effects");
    await sleep(3000);
    await player.tab.reload();
    assert.equal((await player.reach("title")).profile, profile);
});
