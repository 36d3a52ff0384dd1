import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Lab, root, tool, until } from "./lab.js";
import { Player, launch, padButtons, withPad } from "./player.js";

async function downloaded(lab, ending) {
    const folder = lab.path("downloads");
    const name = await until(
        `a ${ending} file`,
        () => fs.existsSync(folder) && fs.readdirSync(folder).find((file) => file.endsWith(ending)),
    );
    return `${folder}/${name}`;
}

async function pick(player, file) {
    const [picker] = await Promise.all([player.tab.waitForFileChooser(), player.press("Choose a file")]);
    await picker.accept([file]);
}

test("from a static host: a suspended run, settings and points outlast the browser, and a profile moves both ways", async (t) => {
    const lab = new Lab(t);
    const url = await lab.staticHost();
    let browser = await launch(lab);
    let player = await Player.open(browser, url);
    await player.press("Settings");
    await player.press("Accessibility");
    await player.press("Damage numbers");
    const settings = (await player.reads(/Damage numbers Off/)).text;
    await player.press("Back");
    await player.press("Play solo");
    await player.reach("set-up");
    await player.press("Start");
    await player.play("wave 2", ({ view, visit }) => view === "combat" && visit.stage === 2);

    // A hidden tab stands still for longer than any connection would last.
    await (await browser.newPage()).bringToFront();
    const { visit: hidden } = await player.until("the pause", ({ view }) => view === "pause");
    await sleep(12000);
    await player.tab.bringToFront();
    const paused = await player.until("the paused run", ({ visit }) => visit.paused);
    assert.ok(paused.visit.time < hidden.time + 60, `${paused.visit.time - hidden.time} ticks passed`);
    assert.equal(paused.visit.reconnects, 0);
    assert.ok(paused.points > 0);

    await browser.close();
    browser = await launch(lab);
    player = await Player.open(browser, url);
    assert.equal((await player.reach("title")).points, paused.points);
    await player.press("Continue stage 2");
    const resumed = await player.reach("pause");
    assert.deepEqual([resumed.visit.run, resumed.visit.gold], [paused.visit.run, paused.visit.gold]);
    await player.press("Save and quit");
    await player.press("Settings");
    await player.press("Accessibility");
    await player.press("Damage numbers");
    await player.press("Damage numbers");
    assert.equal((await player.look()).text, settings);

    await player.press("Profile");
    await player.press("Export");
    const native = tool("profile", "import", await downloaded(lab, ".json"), "--data-dir", lab.path("native"));
    assert.deepEqual([native.profile_id, native.points], [paused.profile, paused.points]);

    await pick(player, lab.write("notes.json", "{}"));
    await player.reads(/Cannot import/);
    const other = tool("profile", "export", lab.path("Профиль 2.json"), "--data-dir", lab.path("other"));
    await pick(player, lab.path("Профиль 2.json"));
    await player.until("the other profile", ({ profile, points }) => profile === other.profile_id && points === 0);
    await player.picture("profile");
    await player.tab.reload();
    assert.equal((await player.reach("title")).profile, other.profile_id);
    await player.press("Settings");
    await player.press("Profile");
    await player.press("Was in use here before");
    await player.until(
        "the first profile",
        ({ profile, points }) => profile === paused.profile && points === paused.points,
    );
});

test("every mode plays, and its input log replays natively", async (t) => {
    const lab = new Lab(t);
    const url = await lab.staticHost();
    const browser = await launch(lab);
    for (const mode of ["waves", "horde", "bastion", "sandbox"]) {
        const player = await Player.open(browser, `${url}?Solo&mode=${mode}&enemies=300&seed=5&record`);
        await player.reach("combat");
        const seen = await player.play(
            `a fight in ${mode}`,
            ({ view, visit }) => view === "combat" && visit.time > 700,
        );
        await player.picture(mode);
        assert.equal(player.tab.url(), url);
        await player.key("Escape");
        await player.press(/Save and quit|Leave the game/);
        if (mode === "sandbox") await player.press("Leave");
        const log = await downloaded(lab, ".replay");
        const replayed = tool("replay", log);
        assert.ok(replayed.exact && replayed.ticks >= seen.visit.time - 10, JSON.stringify(replayed));
        fs.rmSync(log);
        await player.tab.close();
    }
});

test("sound starts at the first click", async (t) => {
    const lab = new Lab(t);
    const browser = await launch(lab, { flags: ["--autoplay-policy=document-user-activation-required"] });
    const tab = await browser.newPage();
    // The driver's own way of asking would count as a click.
    const session = await tab.createCDPSession();
    const ask = async (expression) => (await session.send("Runtime.evaluate", { expression })).result.value;
    await tab.goto(await lab.staticHost());
    await until("the game", () => ask("document.getElementById('cover').hidden"));
    assert.equal(await ask("throng.game.SDL2.audioContext.state"), "suspended");
    await ask(`window.ear = throng.game.SDL2.audioContext.createAnalyser();
        throng.game.SDL2.audio.scriptProcessorNode.connect(ear)`);
    await tab.mouse.click(900, 20);
    const peak = await until("music", async () => {
        const loudest = await ask(
            "{ const wave = new Float32Array(2048); ear.getFloatTimeDomainData(wave); Math.max(...wave) }",
        );
        return loudest > 0.02 && loudest;
    });
    assert.ok(peak < 1);
});

test("a gamepad alone starts a run, moves, dashes and pauses", async (t) => {
    const lab = new Lab(t);
    const player = await Player.open(await launch(lab), await lab.staticHost(), withPad);
    const press = (button) => player.pressOnPad(button);
    const { a, rightTrigger, start } = padButtons;
    await player.reach("title");
    await player.plugInPad();
    await press(a);
    await player.reach("set-up");
    await press(a);
    await player.reach("combat");
    await player.lean(0, -1);
    await player.until("a walk upward", ({ visit }) => visit.y < -100);
    await press(rightTrigger);
    await player.until("a dash", ({ visit }) => visit.dash_cooldown > 0);
    await press(start);
    await player.reach("pause");
});

test("the picture fills the window at its pixel ratio, and comes back after a lost context", async (t) => {
    const lab = new Lab(t);
    const player = await Player.open(await launch(lab), `${await lab.staticHost()}?solo`);
    await player.reach("combat");
    await player.tab.setViewport({ width: 700, height: 520, deviceScaleFactor: 2 });
    await until("the new size", () =>
        player.tab.$eval("canvas", ({ width, height }) => width === 1400 && height === 1040),
    );

    // The health bar is Dear ImGui's, and the player the renderer's.
    const colours = () =>
        player.tab.evaluate(async () => {
            await new Promise(requestAnimationFrame);
            const copy = new OffscreenCanvas(350, 260).getContext("2d");
            copy.drawImage(document.querySelector("canvas"), 0, 0, 350, 260);
            const count = (box, holds) =>
                copy
                    .getImageData(...box)
                    .data.filter((red, i, all) => i % 4 === 0 && holds(red, all[i + 1], all[i + 2])).length;
            return {
                green: count([0, 0, 100, 30], (r, g, b) => g > 150 && b < 120 && r < g),
                blue: count([150, 105, 50, 50], (r, g, b) => b > 150 && r < 90),
            };
        });
    const isDrawn = async () => Object.values(await colours()).every((pixels) => pixels > 5);
    await until("the picture", isDrawn);
    await player.tab.$eval("canvas", (canvas) =>
        (window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext(),
    );
    await player.isTold(/taken the graphics away/);
    await player.tab.evaluate(() => window.loser.restoreContext());
    await player.reach("pause");
    await player.press("Resume");
    await until("the picture again", isDrawn);
    await player.picture("restored");
});

test("what format 1 stored opens whole", async (t) => {
    const lab = new Lab(t);
    const url = await lab.staticHost();
    const folder = `${root}tests/web/fixtures/storage-1`;
    const files = fs.readdirSync(folder).map((name) => [name, [...fs.readFileSync(`${folder}/${name}`)]]);
    const player = await Player.open(await launch(lab), url, async (tab) => {
        await tab.goto(`${url}server.json`);
        await tab.evaluate(
            (stored) =>
                new Promise((done) => {
                    const opening = indexedDB.open("throng", 1);
                    opening.onupgradeneeded = () => {
                        const store = opening.result.createObjectStore("files", { keyPath: "name" });
                        for (const [name, bytes] of stored) store.put({ name, bytes: Uint8Array.from(bytes) });
                    };
                    opening.onsuccess = () => done(opening.result.close());
                }),
            files,
        );
    });
    const { profile, points } = await player.reach("title");
    assert.deepEqual([profile.slice(0, 16), points], ["605362d19f9dab99", 1]);
    await player.press("Continue stage 2");
    await player.reach("pause");
    await player.press("Settings");
    await player.press("Accessibility");
    await player.reads(/Damage numbers Off/);
});

test("typing works under a frame cap that is below the display's rate", async (t) => {
    const lab = new Lab(t);
    const player = await Player.open(
        await launch(lab, { viewport: { width: 480, height: 270 } }),
        await lab.staticHost(),
    );
    await player.reach("title");
    await player.tab.evaluate(() =>
        window.throng.game.FS.writeFile("/data/settings.toml", "frame_cap = 10\nlow_effects = true"),
    );
    await sleep(500);
    await player.tab.reload();
    await player.press("Join a game");
    await player.tab.waitForSelector("#typed:focus");
    await player.tab.keyboard.type("127.0.0.1:4000", { delay: 60 });
    await player.tab.keyboard.press("Enter");
    await player.until("the whole address", ({ text }) => /answers at 127.0.0.1:4000/.test(text), 10);
});
