import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { Lab, tool, until } from "./lab.js";
import { Player, launch } from "./player.js";
import { Windows, packaged } from "./wine.js";

const handler = "HKCU\\Software\\Classes\\throng";

const succeeds = async (promise) => (await Promise.allSettled([promise]))[0].status === "fulfilled";

function setUpGame(windows) {
    fs.mkdirSync(windows.data, { recursive: true });
    // As Notepad saves it.
    fs.writeFileSync(
        path.join(windows.data, "settings.toml"),
        '\ufeffname = "Зоя"\r\nframe_cap = 15\r\nlow_effects = true\r\nwindow = "borderless"\r\n',
    );
}

test("the installed game follows an invitation to a Linux server, and uninstalling keeps the profile", async (t) => {
    const lab = new Lab(t);
    const windows = await Windows.start(lab);
    await windows.install();
    for (const file of ["web/index.html", "licences/libsdl2.txt", "licences/font-play.txt", "docs/playing.md"])
        assert.ok(fs.existsSync(path.join(windows.installed, file)), file);
    assert.ok(fs.existsSync(windows.shortcut));
    setUpGame(windows);

    const server = await lab.server(["--content", lab.gentleMod(20)]);
    await lab.window(["--name", "Nat", "--autopilot", "--wait-for", "3", "--connect", server.address]);
    const room = await server.says(/"Nat" \S+ joins room (\w+)/);
    const player = await Player.open(await launch(lab), `${server.url}?connect&room=${room}`);
    await player.reach("lobby");
    // Windows merges a user's handlers with the machine's, and Wine does not.
    await windows.run("reg", "copy", handler, "HKCR\\throng", "/s", "/f");
    windows.open("start", `throng://${server.address}/${room}/`);
    await player.until("the Windows game", ({ visit }) => visit.names[2] === "Зоя");
    await player.press(/^Ready( |$)/);
    await windows.picture("windows-lobby");
    await windows.keys("key", "Return");
    await player.reach("combat");
    await sleep(2000);
    await windows.keys("keydown", "d", "sleep", "1", "keyup", "d", "key", "Return", "sleep", "1");
    await windows.keys("type", "--delay", "150", "from windows");
    await windows.keys("sleep", "1", "key", "Return");
    await player.reads(/Зоя: +from windows/);
    await windows.picture("windows-fight");
    await player.play("the first wave's points", ({ points }) => points > 0);
    await until("the same on Windows", async () => (await windows.tool("profile", "show")).points > 0);

    const uninstaller = path.join(windows.installed, "uninstall.exe");
    await assert.rejects(windows.install(), "Nothing is replaced while the game runs.");
    await windows.run("taskkill", "/im", "throng.exe");
    await until("an upgrade once the game has closed", () => succeeds(windows.install()));
    const profile = await windows.tool("profile", "show");
    fs.writeFileSync(path.join(windows.installed, "docs/mine.txt"), "not the installer's");

    await windows.run(uninstaller, "/S");
    await until("the shortcut to go", () => !fs.existsSync(windows.shortcut));
    await until("the handler to go", async () => !(await succeeds(windows.run("reg", "query", handler))));
    assert.deepEqual(fs.readdirSync(windows.installed), ["docs"]);
    assert.deepEqual(fs.readdirSync(path.join(windows.installed, "docs")), ["mine.txt"]);
    assert.deepEqual(tool("profile", "show", "--data-dir", windows.data), profile);
});

test("the server from the zip takes a Linux window and a browser, and saves on Ctrl+C", async (t) => {
    const lab = new Lab(t);
    const windows = await Windows.start(lab);
    const folder = lab.path("wine/drive_c/Мои игры 游戏");
    await windows.beside("unzip", "-q", packaged(".zip"), "-d", folder);
    const command = [
        path.join(folder, path.basename(packaged(".zip"), ".zip"), "throng-server.exe"),
        ...["--bind", "127.0.0.1", "--port", "0", "--web-port", "0", "--content", lab.gentleMod()],
    ];
    const server = windows.open(...command);
    const address = await server.says(/listening on (\S+) .* data in C:\\users\\Зоя 李 O'Neil\\AppData\\Roaming/);
    await lab.window(["--name", "Nat", "--autopilot", "--wait-for", "2", "--connect", address]);
    const room = await server.says(/"Nat" \S+ joins room (\w+)/);
    const page = `http://${await server.says(/web port is on (\S+)/)}/?connect&room=${room}`;
    const player = await Player.open(await launch(lab), page);
    await player.press(/^Ready( |$)/);
    await player.play("wave 2", ({ view, visit }) => view === "combat" && visit.stage === 2);
    assert.ok(tool("profile", "show", "--data-dir", lab.path("native")).points > 0);

    assert.equal(await server.stop("SIGINT"), 0);
    await windows.open(...command).says(new RegExp(`Room ${room} resumes its run at stage 2`));
});

test("a profile and a suspended run go from Linux to Windows and back", async (t) => {
    const lab = new Lab(t);
    const windows = await Windows.start(lab);
    await windows.install();
    const flags = (leg) => ["--autopilot", "--record", lab.path(leg), "--screenshot", lab.path("end.png"), "--after"];
    const logOf = (leg) => path.join(lab.path(leg), fs.readdirSync(lab.path(leg))[0]);
    const startsFrom = (leg, legBefore) => {
        const [log, before] = [leg, legBefore].map((each) => gunzipSync(fs.readFileSync(logOf(each))));
        const mark = Buffer.from("\x89TPK", "latin1");
        return log.indexOf(before.subarray(before.lastIndexOf(mark))) === log.indexOf(mark);
    };
    const playOnLinux = async (...words) => assert.equal((await (await lab.window(words)).ended)[0], 0);
    const linux = ["profile", "show", "--data-dir", lab.path("native")];

    await playOnLinux("--solo", "--content", lab.gentleMod(6), ...flags("first"), "14");
    const before = tool(...linux);
    assert.ok(before.points > 0);
    fs.cpSync(lab.path("native"), windows.data, { recursive: true });
    assert.deepEqual(await windows.tool("profile", "show"), before);

    await windows.run(path.join(windows.installed, "throng.exe"), "--continue", ...flags("second"), "20");
    const after = await windows.tool("profile", "show");
    assert.ok(after.points > before.points);
    assert.equal(tool("replay", logOf("second")).exact, true);
    fs.rmSync(lab.path("native"), { recursive: true });
    fs.cpSync(windows.data, lab.path("native"), { recursive: true });
    assert.deepEqual(tool(...linux), after);

    await playOnLinux("--continue", ...flags("third"), "3");
    // Each leg starts from the very world with which the one before ended.
    assert.ok(startsFrom("second", "first") && startsFrom("third", "second"));
    assert.ok(!startsFrom("third", "first"));

    // An export does the same for the profile alone.
    await windows.tool("profile", "export", "C:\\мой профиль.json");
    tool("profile", "import", lab.path("wine/drive_c/мой профиль.json"), "--data-dir", lab.path("other"));
    assert.deepEqual(tool("profile", "show", "--data-dir", lab.path("other")), after);
});

test("a daily run from Windows is taken by a Linux server's board", async (t) => {
    const lab = new Lab(t);
    const windows = await Windows.start(lab);
    await windows.install();
    setUpGame(windows);
    const game = windows.open(path.join(windows.installed, "throng.exe"), "--solo", "--daily");
    await game.says(/(starts a run)/);
    await sleep(2000);
    // Whatever the day's mode is, N gets it going and 1 takes a card.
    for (const way of "dsawdsawdsawdsaw")
        await windows.keys("key", "n", "keydown", way, "sleep", "1", "keyup", way, "key", "1");
    for (const key of ["p", "Down", "Down", "Down", "Down", "Return", "Left", "Return"])
        await windows.keys("sleep", "0.8", "key", key);
    const folder = path.join(windows.data, "replays");
    const find = () => fs.existsSync(folder) && fs.readdirSync(folder).find((name) => name.endsWith(".replay"));
    const replay = path.join(folder, await until("the replay", find));
    await windows.picture("windows-daily");

    const server = await lab.server();
    const { verdict, boards } = await windows.tool("boards", "--connect", server.address, "--send", replay);
    assert.equal(verdict, "accepted");
    assert.deepEqual(boards[0].scores[0].players, ["Зоя"]);
    assert.ok(boards[0].scores[0].seconds >= 5);
});
