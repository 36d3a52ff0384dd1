// The figures that docs/performance.md gives for the browser. Each is printed, and held to its limit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Lab, built, root } from "./lab.js";
import { Player, launch } from "./player.js";

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

async function probeInBrowser(lab, browser, words) {
    fs.cpSync(built("wasm/probe"), lab.path("probe"), { recursive: true });
    lab.write("probe/index.html", "<title>Probe</title>");
    // These give the page a clock that is fine enough.
    const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
    const tab = await browser.newPage();
    await tab.goto(await lab.staticHost(lab.path("probe"), isolation));
    const output = await tab.evaluate(async (flags) => {
        const lines = [];
        const { default: create } = await import(`${location.href}throng-probe.js`);
        (await create({ print: (line) => lines.push(line) })).callMain(flags);
        return lines.join("\n");
    }, words);
    await tab.close();
    return JSON.parse(output);
}

for (const firefox of [false, true]) {
    const name = firefox ? "Firefox" : "Chromium";

    test(`the pinned run has the same hash in ${name}`, async (t) => {
        const lab = new Lab(t);
        const [, version] = fs.readFileSync(`${root}shared/sim/step/step.hpp`, "utf8").match(/rules_version = (\d+)/);
        const pinned = fs.readFileSync(`${root}tests/fixtures/pinned-hash-${version}.txt`, "utf8").trim();
        assert.equal((await probeInBrowser(lab, await launch(lab, { firefox }), ["hash"])).hash, pinned);
    });

    test(`the end of a solo Horde run is the same in ${name}, and its tick takes at most 3 times the native time`, async (t) => {
        const lab = new Lab(t);
        const native = JSON.parse(execFileSync(built("probe/throng-probe"), ["finale"]));
        const page = await probeInBrowser(lab, await launch(lab, { firefox }), ["finale"]);
        t.diagnostic(
            `${page.enemies} enemies: ${native.tick_ms.toFixed(2)} ms natively, ${page.tick_ms.toFixed(2)} in ${name}`,
        );
        assert.ok(page.enemies >= 10000);
        assert.equal(page.enemies, native.enemies);
        assert.ok(page.tick_ms <= 3 * native.tick_ms);
    });

    test(`with 10,000 enemies, a tick and the building of a frame take at most 3 times the native time in ${name}`, async (t) => {
        const lab = new Lab(t);
        const browser = await launch(lab, { firefox });
        const rounds = [];
        for (let round = 0; round < 3; ++round)
            rounds.push({
                native: JSON.parse(execFileSync(built("probe/throng-probe"), ["speed", lab.path(`data-${round}`)])),
                page: await probeInBrowser(lab, browser, ["speed", "/data"]),
            });
        assert.ok(rounds.every(({ page }) => page.enemies > 9500 && page.enemies_drawn > 5000));
        for (const key of ["tick_ms", "tick_with_snapshots_ms", "build_ms", "checkpoint_ms"]) {
            const [native, page] = ["native", "page"].map((where) => median(rounds.map((round) => round[where][key])));
            t.diagnostic(
                `${key}: ${native.toFixed(2)} natively, ${page.toFixed(2)} in ${name}, ${(page / native).toFixed(2)} times`,
            );
            assert.ok(page <= 3 * native || key === "checkpoint_ms");
        }
    });
}

/** A TCP relay that counts what goes down, and can delay, narrow and stall both directions. */
async function relay(lab, target, { delayMs = 0, bytesPerSecond = Infinity } = {}) {
    const link = { bytesDown: 0, stalledUntil: 0 };
    const carry = async (from, to) => {
        let last = Promise.resolve();
        from.setNoDelay().on("error", () => to.destroy());
        from.on("close", () => last.then(() => to.destroy()));
        let freeAt = 0;
        from.on("data", (bytes) => {
            const due = Date.now() + delayMs;
            last = last.then(async () => {
                for (let wait; (wait = Math.max(due, link.stalledUntil, freeAt) - Date.now()) > 0;) await sleep(wait);
                freeAt = Math.max(freeAt, Date.now() - 1) + (1000 * bytes.length) / bytesPerSecond;
                to.write(bytes);
            });
        });
    };
    const [host, port] = target.split(":");
    const server = net.createServer((near) => {
        const far = net.connect(port, host).on("data", (bytes) => (link.bytesDown += bytes.length));
        carry(near, far);
        carry(far, near);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    lab.atEnd(() => server.close());
    return Object.assign(link, { address: `127.0.0.1:${server.address().port}` });
}

test("the first load is at most 4 MB, and the second next to nothing", async (t) => {
    const lab = new Lab(t);
    const link = await relay(lab, (await lab.server()).webAddress);
    const player = await Player.open(await launch(lab), `http://${link.address}/`);
    await player.reach("title");
    const first = link.bytesDown;
    await player.tab.reload();
    await player.reach("title");
    t.diagnostic(`${first} bytes, and then ${link.bytesDown - first}`);
    assert.ok(first <= 4e6 && link.bytesDown - first < 5000);
});

/** Drawing a large crowd in software takes a second a frame, so the draw calls wait for `window.draws`. */
const leaveOutDrawing = (tab) =>
    tab.evaluateOnNewDocument(() => {
        const calls = WebGL2RenderingContext.prototype;
        for (const name of ["drawArrays", "drawArraysInstanced", "drawElements"]) {
            const draw = calls[name];
            calls[name] = function (...given) {
                if (window.draws) draw.apply(this, given);
            };
        }
    });

test("a sandbox of 50,000 plays in a page, on at most 64 kB/s", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server(["--cheats"]);
    const link = await relay(lab, server.webAddress, { delayMs: 25 });
    const url = `${server.url}?connect=${link.address}&mode=sandbox&enemies=50000&autopilot`;
    const player = await Player.open(await launch(lab), url, leaveOutDrawing);
    const hasCrowd = ({ visit }) => visit?.enemies > 50000 / 3;
    const { visit: start } = await player.until("the crowd", (seen) => hasCrowd(seen) && seen.visit.time > 300);
    const [startedAt, bytesBefore] = [Date.now(), link.bytesDown];
    await sleep(15000);
    const end = await player.look();
    const seconds = (Date.now() - startedAt) / 1000;
    const rate = (link.bytesDown - bytesBefore) / seconds;
    const ticks = (end.visit.time - start.time) / seconds;
    t.diagnostic(`${end.visit.enemies} in view, ${rate.toFixed(0)} bytes and ${ticks.toFixed(1)} ticks a second`);
    assert.ok(hasCrowd(end) && rate <= 64000 && ticks > 55 && end.visit.reconnects === 0);
    await player.tab.evaluate(() => (window.draws = true));
    await player.frames(2);
    await player.picture("fifty-thousand");
});

test("with TCP stalled for 300 ms every 2 s, a player stays in and is current within 250 ms of each stall", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server(["--cheats"]);
    const link = await relay(lab, server.webAddress, { delayMs: 25, bytesPerSecond: 250000 });
    const url = `${server.url}?connect=${link.address}&mode=sandbox&enemies=10000&autopilot`;
    const player = await Player.open(
        await launch(lab, { viewport: { width: 320, height: 180 } }),
        url,
        leaveOutDrawing,
    );
    await player.until("the crowd", ({ visit }) => visit?.enemies > 5000 && visit.time > 300);
    await player.tab.evaluate(() => {
        window.samples = [];
        const sample = () => {
            const { snapshot_tick: tick, time, enemies } = window.throng.describe().visit;
            window.samples.push({ at: Date.now(), tick, time, enemies });
            requestAnimationFrame(sample);
        };
        sample();
    });
    await sleep(2000);
    // A shared machine can stop everything for a while, which would look like a slow recovery.
    const pauses = monitorEventLoopDelay();
    pauses.enable();
    const ends = [];
    for (let stall = 0; stall < 20; ++stall) {
        ends.push((link.stalledUntil = Date.now() + 300));
        await sleep(2000);
    }
    pauses.disable();

    // Current: the newest snapshot, and the moment that is drawn, are within 100 ms of the freshest ever seen.
    const samples = await player.tab.evaluate(() => window.samples);
    const lag = (sample, key) => sample.at - (sample[key] * 1000) / 60;
    const least = Math.min(...samples.map((sample) => lag(sample, "tick")));
    const isCurrent = (sample) => Math.max(lag(sample, "tick"), lag(sample, "time")) - least <= 100;
    const recoveries = ends.map((end) => {
        assert.ok(!isCurrent(samples.findLast(({ at }) => at < end)), "The stall had no effect.");
        const lastBehind = samples.findLast((sample) => sample.at < end + 500 && !isCurrent(sample));
        return (samples.find((sample) => sample.at > lastBehind.at && isCurrent(sample))?.at ?? Infinity) - end;
    });
    const fewest = Math.min(...samples.map(({ enemies }) => enemies));
    t.diagnostic(
        `current again after ${median(recoveries)} ms at the median and ${Math.max(...recoveries)} ms at most, with at least ${fewest} enemies in view`,
    );
    t.diagnostic(`the relay itself was held up for at most ${(pauses.max / 1e6).toFixed(0)} ms`);
    assert.ok(
        recoveries.every((ms) => ms <= 250),
        `${recoveries}`,
    );
    assert.ok(fewest > 5000);
    const { visit } = await player.look();
    assert.deepEqual([visit.reconnects, visit.voter], [0, true]);
});

test("slow, silent and oversized connections delay no tick", async (t) => {
    const lab = new Lab(t);
    const server = await lab.server(["--http-port", "0"]);
    const metricsAt = `http://${await server.says(/HTTP is on (\S+)/)}/metrics`;
    lab.start([built("bin/throng-tool"), "bots", "--connect", server.address, "--seconds", "600"]);
    await server.says(/starts a run/);
    const read = async () => {
        const text = await (await fetch(metricsAt)).text();
        const sum = (name) =>
            [...text.matchAll(new RegExp(`^throng_${name}\\S* (.*)`, "gm"))].reduce(
                (all, [, value]) => all + Number(value),
                0,
            );
        return ["tick_duration_seconds_sum", "tick_duration_seconds_count", "late_ticks_total", "web_cuts_total"].map(
            sum,
        );
    };
    const measure = async () => {
        const before = await read();
        await sleep(17000);
        const [seconds, ticks, late, cuts] = (await read()).map((value, i) => value - before[i]);
        return { tick_ms: ((1000 * seconds) / ticks).toFixed(3), ticks, late, cuts };
    };
    const quiet = await measure();

    const program = fs.readdirSync(built("web")).find((name) => name.length === 16);
    const upgrade =
        "GET /play HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
    const openings = ["GET / HT", `GET /${program}/throng.wasm HTTP/1.1\r\n\r\n`, upgrade, `GET /${"x".repeat(20000)}`];
    const sockets = [];
    lab.atEnd(() => sockets.forEach((socket) => socket.destroy()));
    const newcomers = setInterval(() => {
        const socket = net
            .connect(server.webAddress.split(":")[1], "127.0.0.1")
            .on("error", () => {})
            .pause();
        socket.write(openings[sockets.push(socket) % openings.length]);
    }, 20);
    const beset = await measure().finally(() => clearInterval(newcomers));
    t.diagnostic(`quiet: ${JSON.stringify(quiet)}; with ${sockets.length} such connections: ${JSON.stringify(beset)}`);
    assert.ok(beset.cuts > 400 && beset.late <= quiet.late + 5 && beset.ticks > 1000);
});
