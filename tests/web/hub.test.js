import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { Lab, built, root } from "./lab.js";
import { Player, launch, pasted } from "./player.js";

const hubFlags = ["hub", "--port", "27415", "--web-port", "27415"];

/**
 * A hub on the internet of tools/nat-lab, and a game that is hosted behind a router which picks its ports at random.
 * The browser is in a second home.
 */
async function hostBehindRouter(lab, flags) {
    const script = [path.join(root, "tools/nat-lab"), `web-${process.pid}`];
    const order = (...words) => execFileSync(script[0], [script[1], ...words], { stdio: "pipe" });
    order("up");
    lab.atEnd(() => order("down"));
    order("home", "host", "randomising");
    order("home", "guest", "ordinary");
    const inside = (name) => [...script, "run", name];
    const startHub = async () => {
        const program = lab.start([...inside("hub"), built("bin/throng-server"), ...hubFlags]);
        await program.says(/listening/);
        return program;
    };
    const hub = await startHub();
    const host = await lab.window(
        [
            "--host",
            "--hub",
            "hub.test",
            "--name",
            "Nat",
            "--autopilot",
            "--wait-for",
            "2",
            "--content",
            lab.gentleMod(30),
            ...flags,
        ],
        inside("host"),
    );
    const link = await host.says(/Browsers can join at (\S+)/);
    const room = await host.says(/"Nat" \S+ joins room (\w+)/);
    const browser = await launch(lab, { prefix: inside("guest") });
    return { hub, startHub, host, link, room, browser, guestAddress: `${order("address", "guest")}`.trim() };
}

test("a browser joins, through the hub, a game hosted behind a port-randomising router", async (t) => {
    const lab = new Lab(t);
    const { hub, startHub, host, link, room, browser, guestAddress } = await hostBehindRouter(lab, []);
    const player = await Player.open(browser, `${link}&room=${room}`);
    const { visit: joined } = await player.reach("lobby");
    assert.deepEqual([joined.room, joined.names[0], joined.route], [room, "Nat", "relayed"]);
    assert.equal(await host.says(/"Player" \S+ joins room \w+ from (.*)/), `${guestAddress} (browser, relayed)`);
    await player.press("Copy invitation");
    await player.picture("hub-lobby");
    const id = new URL(link).searchParams.get("host");
    assert.equal(await pasted(browser), `${link}&room=${room} or, in the game, throng://${id}@hub.test:27415/${room}`);
    await player.tab.bringToFront();

    await player.press(/^Ready( |$)/);
    const { visit: start } = await player.reach("combat");
    await player.hold("d", 700);
    await player.until("a step to the right", ({ visit }) => visit.x > start.x + 50);

    await hub.stop("SIGKILL");
    await startHub();
    const { visit: back } = await player.until("the seat", ({ visit }) => visit.reconnects === 1, 10);
    assert.deepEqual([back.run, back.seat], [start.run, start.seat]);

    await player.tab.reload();
    const { visit: reloaded } = await player.until("the run", ({ visit }) => visit?.run);
    assert.deepEqual([reloaded.run, reloaded.seat], [start.run, start.seat]);
});

test("the hub's own page has its public list, and quick play", async (t) => {
    const lab = new Lab(t);
    const { room, browser } = await hostBehindRouter(lab, ["--public"]);
    const player = await Player.open(browser, "http://hub.test:27415/");
    await player.reach("title");
    await player.press("Join a game");
    await player.reads(/Nat's game/);
    await player.picture("hub-list");
    await player.press("Back");
    await player.reach("title");
    await player.press("Play online");
    assert.equal((await player.reach("lobby")).visit.room, room);
});
