// Someone at a browser, who reads the screen and uses real keys, a pointer or fingers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { built, until } from "./lab.js";

export const desktop = { width: 960, height: 540 };
export const phone = {
    width: 844,
    height: 390,
    deviceScaleFactor: 2,
    isMobile: true,
    hasTouch: true,
    isLandscape: true,
};

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** A program that runs Chromium behind those words, as on another computer. */
function chromiumBehind(lab, prefix) {
    const words = [...prefix, onPath("chromium")].map((word) => `'${word}'`).join(" ");
    const script = lab.write("chromium", `#!/bin/sh\nexec ${words} "$@"\n`);
    fs.chmodSync(script, 0o755);
    return { executablePath: script, pipe: true };
}

/** Two with the same `profile` are one browser, restarted. */
export async function launch(
    lab,
    { firefox = false, profile = "browser", flags = [], viewport = desktop, prefix } = {},
) {
    const common = { userDataDir: lab.path(profile), defaultViewport: viewport, acceptInsecureCerts: true };
    let browser;
    if (firefox) {
        // Without a display it has no WebGL.
        const DISPLAY = await lab.display("1280x800");
        fs.mkdirSync(common.userDataDir, { recursive: true });
        browser = await puppeteer.launch({
            ...common,
            browser: "firefox",
            executablePath: onPath("firefox-esr"),
            headless: false,
            env: { ...process.env, DISPLAY, HOME: lab.folder },
        });
    } else {
        browser = await puppeteer.launch({
            ...common,
            ...(prefix ? chromiumBehind(lab, prefix) : { executablePath: onPath("chromium") }),
            downloadBehavior: { policy: "allow", downloadPath: lab.path("downloads") },
            ignoreDefaultArgs: ["--disable-background-timer-throttling"],
            args: [
                "--enable-unsafe-swiftshader",
                "--use-angle=swiftshader",
                "--disable-quic",
                "--disable-component-update",
                "--no-proxy-server",
                ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
                ...flags,
            ],
        });
    }
    lab.atEnd(() => browser.close());
    return browser;
}

/** What is on the clipboard, as pasting it into a field shows. */
export async function pasted(browser) {
    const tab = await browser.newPage();
    await tab.setContent("<input autofocus>");
    await tab.focus("input");
    await tab.keyboard.down("Control");
    await tab.keyboard.press("v");
    await tab.keyboard.up("Control");
    const text = await tab.$eval("input", (input) => input.value);
    await tab.close();
    return text;
}

/** For `Player.open`. No driver has real pads, so this one is behind the browser's Gamepad API. */
export const withPad = (tab) =>
    tab.evaluateOnNewDocument(() => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        window.pad = {
            id: "Pad",
            index: 0,
            connected: true,
            mapping: "standard",
            timestamp: 1,
            axes: [0, 0, 0, 0],
            buttons,
        };
        navigator.getGamepads = () => (window.isPluggedIn ? [window.pad] : []);
    });

export const padButtons = { a: 0, rightTrigger: 7, start: 9 };

export class Player {
    errors = [];

    /** `prepare` gets the tab before it loads anything. */
    static async open(browser, url, prepare = () => {}) {
        const player = new Player();
        player.tab = await browser.newPage();
        player.touches = player.tab.viewport().hasTouch;
        player.tab.on(
            "pageerror",
            (error) => /^downloadable font/.test(error.message) || player.errors.push(error.message),
        );
        await prepare(player.tab);
        await player.tab.goto(url);
        return player;
    }

    /** What the game shows, or nothing while it loads. */
    async look() {
        const seen = await this.tab.evaluate(() =>
            document.getElementById("cover").hidden ? window.throng.describe() : null,
        );
        assert.deepEqual(this.errors, []);
        return (this.seen = seen && { ...seen, text: seen.texts.map(({ name }) => name).join(" ") });
    }

    async until(what, holds, seconds) {
        await until(
            () => `${what}; the screen is ${this.seen?.view}: ${this.seen?.text}`,
            async () => (await this.look()) && holds(this.seen),
            seconds,
        );
        return this.seen;
    }

    /** Waits for the view, and for the moment in which it ignores presses. */
    reach(view, seconds) {
        return this.until(view, (seen) => seen.view === view && seen.view_age > 0.6, seconds);
    }

    reads(pattern) {
        return this.until(pattern, (seen) => pattern.test(seen.text));
    }

    /** The page's own sentence, in the game's place. */
    async isTold(pattern) {
        const sentence = () => this.tab.$eval("#cover", (cover) => (cover.hidden ? "" : cover.innerText));
        await until(`the page to say ${pattern}`, async () => pattern.test(await sentence()));
    }

    async frames(count = 2) {
        for (let i = 0; i < count; ++i) await this.tab.evaluate(() => new Promise(requestAnimationFrame));
    }

    async pressAt({ x, y }) {
        await (this.touches ? this.tab.touchscreen.tap(x, y) : this.tab.mouse.click(x, y, { delay: 20 }));
        await this.frames(3);
    }

    /** Clicks or taps the last thing on the screen with that label, or else the widget with that id. */
    async press(label) {
        const fits = ({ name }) => (label instanceof RegExp ? label.test(name) : name === label);
        // A screen slides into place.
        const find = (seen) => seen.view_age > 0.8 && (seen.texts.findLast(fits) ?? seen.widgets.find(fits));
        await this.pressAt(find(await this.until(label, find)));
    }

    async key(name) {
        await this.tab.keyboard.press(name);
        await this.frames();
    }

    async hold(name, ms) {
        await this.tab.keyboard.down(name);
        await sleep(ms);
        await this.tab.keyboard.up(name);
    }

    async plugInPad() {
        await this.tab.evaluate(() => {
            window.isPluggedIn = true;
            dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: window.pad }));
        });
        await this.frames();
    }

    async pressOnPad(button) {
        for (const pressed of [true, false]) {
            await this.tab.evaluate(
                (index, down) => {
                    window.pad.buttons[index] = { pressed: down, value: Number(down) };
                    window.pad.timestamp++;
                },
                button,
                pressed,
            );
            await this.frames();
        }
    }

    /** In steps, as a thumb does. SDL ignores a stick whose first move is a jump. */
    async lean(x, y) {
        for (const share of [0.1, 0.5, 1]) {
            const axes = [x * share, y * share, 0, 0];
            await this.tab.evaluate(
                (to) => Object.assign(window.pad, { axes: to, timestamp: window.pad.timestamp + 1 }),
                axes,
            );
            await this.frames();
        }
    }

    /** Into the field that has just been opened, and then Enter. */
    async type(text) {
        await this.tab.waitForSelector("#typed:focus");
        await this.tab.keyboard.type(text);
        await this.key("Enter");
    }

    /** Walks round, takes cards and goes through shops, until `isDone`. */
    async play(what, isDone, { seconds = 240, inShop = () => {} } = {}) {
        let steps = 0;
        await until(
            () => `${what}; the screen is ${this.seen.view}: ${this.seen.text}`,
            async () => {
                const seen = await this.look();
                if (isDone(seen)) return true;
                const isSettled = seen.view_age > 0.7;
                if (seen.view === "level-up" && isSettled)
                    await this.pressAt(seen.widgets.find(({ name }) => name === "card 0"));
                else if (seen.view === "shop" && isSettled && !/Waiting/.test(seen.text)) {
                    await inShop(seen);
                    await this.pressAt(seen.widgets.find(({ name }) => name === "ready"));
                    await sleep(500);
                } else if (seen.view === "combat") await this.#step(steps++, seen);
                return false;
            },
            seconds,
        );
        return this.seen;
    }

    async #step(count, seen) {
        if (!this.touches) {
            if (seen.visit.cards > 0) await this.key("1");
            return this.hold(["d", "s", "a", "w"][count % 4], 500);
        }
        const thumb = await this.tab.touchscreen.touchStart(60, 200);
        await thumb.move(60 + 50 * Math.cos(count * 1.2), 200 + 50 * Math.sin(count * 1.2));
        await sleep(600);
        await thumb.end();
    }

    /** For people to look at, in build/web-pictures/. */
    async picture(name) {
        fs.mkdirSync(built("web-pictures"), { recursive: true });
        await this.tab.screenshot({ path: built("web-pictures", `${name}.png`) });
    }
}
