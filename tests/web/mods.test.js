import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { Lab, tool, until } from "./lab.js";
import { Player, desktop, launch } from "./player.js";

const hz = 7000;

function whistle() {
    const rate = 22050;
    const samples = Int16Array.from({ length: rate * 0.4 }, (_, i) => 20000 * Math.sin((2 * Math.PI * hz * i) / rate));
    const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const parts = [
        "RIFF",
        numbers(36 + samples.byteLength),
        "WAVEfmt ",
        numbers(16, 0x10001, rate, 2 * rate, 0x100002),
    ];
    return Buffer.concat(
        [...parts, "data", numbers(samples.byteLength), samples.buffer].map((part) => Buffer.from(part)),
    );
}

/** What `mod new` writes, with a hero who is a white square and a weapon that whistles. */
function zippedMod(lab, hasFolder) {
    tool("mod", "new", lab.path("comet"));
    const art = fs.readFileSync(lab.path("comet/art.toml"), "utf8");
    lab.write("comet/art.toml", art.replace(/^(draw|voices) = .* # or: /gm, ""));
    lab.write("comet/chime.wav", whistle());
    execFileSync("convert", ["-size", "64x64", "xc:white", lab.path("comet/hero.png")]);
    execFileSync("zip", ["-r", lab.path("comet.zip"), hasFolder ? "comet" : "."], {
        cwd: lab.path(hasFolder ? "" : "comet"),
    });
    return lab.path("comet.zip");
}

/** Keeps the loudest that the page has played that pitch, in decibels. */
const listening = (tab) =>
    tab.evaluateOnNewDocument((pitch) => {
        window.loudest = -Infinity;
        const connect = AudioNode.prototype.connect;
        AudioNode.prototype.connect = function (target) {
            const analyser = connect.call(this, new AnalyserNode(this.context, { smoothingTimeConstant: 0 }));
            const bins = new Float32Array(analyser.frequencyBinCount);
            setInterval(() => {
                analyser.getFloatFrequencyData(bins);
                window.loudest = Math.max(
                    window.loudest,
                    bins[Math.round((pitch / this.context.sampleRate) * analyser.fftSize)],
                );
            }, 20);
            return connect.call(this, target);
        };
    }, hz);

async function isWhiteInTheMiddle(player) {
    const clip = { x: desktop.width / 2 - 4, y: desktop.height / 2 - 4, width: 8, height: 8 };
    const input = await player.tab.screenshot({ clip, captureBeyondViewport: false });
    return Math.min(...execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input })) > 210;
}

async function playAsHero(player) {
    await player.press("character sentinel");
    await player.tab.mouse.wheel({ deltaY: 2000 });
    await player.frames(30);
    await player.press("character comet_hero");
    assert.ok((await player.tab.evaluate(() => window.loudest)) < -55);
    await player.press(/^Start/);
    await player.reach("combat");
    await player.picture("mod-hero");
    await until("the hero's picture", () => isWhiteInTheMiddle(player), 5);
    await until("the whistle", () => player.tab.evaluate(() => window.loudest > -42));
}

for (const hasFolder of [true, false])
    test(`a guest sees and hears a mod that was zipped ${hasFolder ? "with" : "without"} its folder, and keeps it`, async (t) => {
        const lab = new Lab(t);
        const server = await lab.server(["--content", zippedMod(lab, hasFolder)]);
        const player = await Player.open(await launch(lab), `${server.url}?connect`, listening);
        await player.reach("lobby");
        await playAsHero(player);
        const stored = await player.tab.evaluate(async () => {
            const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            return outcome(
                (await outcome(indexedDB.open("throng"))).transaction("files").objectStore("files").getAllKeys(),
            );
        });
        assert.equal(stored.filter((name) => name.endsWith(".content")).length, 1);
    });

test("a zip that is opened in the page is still there after a reload, and is played solo", async (t) => {
    const lab = new Lab(t);
    const player = await Player.open(await launch(lab), await lab.staticHost(), listening);
    await player.press("Mods");
    await player.press("Add the examples");
    await player.reads(/The Fen 1\.0/);
    const [chooser] = await Promise.all([player.tab.waitForFileChooser(), player.press("Open a zip")]);
    await chooser.accept([zippedMod(lab, true)]);
    await player.reads(/comet 0\.1/);
    await player.picture("mods");
    await player.press("Back");
    await player.until("the settings to be saved", (seen) => seen.view === "title" && seen.view_age > 2);
    await player.tab.reload();
    await player.reads(/Mods · 1 on/);
    await player.press("Play solo");
    await player.reach("set-up");
    await playAsHero(player);
});
