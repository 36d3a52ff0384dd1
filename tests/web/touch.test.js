import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab } from "./lab.js";
import { Player, launch, phone } from "./player.js";

const pauseButton = { x: phone.width - 34, y: 22 };
const dashButton = { x: phone.width - 56, y: phone.height - 51 };
const buildButton = { x: dashButton.x - 65, y: dashButton.y - 71 };

async function startPhone(t, server) {
    const lab = new Lab(t);
    const url = server ? (await server(lab)).url : await lab.staticHost();
    const player = await Player.open(await launch(lab, { viewport: phone }), url);
    await player.reach("title");
    player.show = async (view, name = view) => {
        const { text } = await player.reach(view);
        await player.picture(`phone-${name}`);
        assert.doesNotMatch(text, /\b(Esc|Enter|Space|WASD)\b|(?<!server|Waiting|ready)…/);
    };
    return player;
}

test("a solo run by touch alone, on a phone", async (t) => {
    const player = await startPhone(t);
    await player.show("title");
    for (const screen of ["Upgrades", "Collection", "Records", "Settings"]) {
        await player.press(screen);
        await player.show(screen.toLowerCase());
        await player.press("Back");
        await player.reach("title");
    }
    await player.press("Play solo");
    await player.reach("set-up");
    await player.press("Warden");
    await player.show("set-up");
    await player.press("Start");
    await player.reach("combat");
    await player.reads(/Drag anywhere to move/);

    const thumb = await player.tab.touchscreen.touchStart(150, 260);
    await thumb.move(110, 240);
    await player.until("a walk to the left", ({ visit }) => visit.x < -150);
    await player.pressAt(dashButton);
    const dashed = await player.until("a dash", ({ visit }) => visit.dash_cooldown > 0);
    await player.until("the walk to go on", ({ visit }) => visit.x < dashed.visit.x - 100);
    await player.show("combat");
    await thumb.end();

    await player.play("a level", ({ view }) => view === "level-up");
    await player.show("level-up");
    await player.play("the shop", ({ view }) => view === "shop");
    await player.show("shop");
    await player.press("Lock");
    await player.reads(/Locked/);
    await player.press("Menu");
    await player.show("pause");
    await player.press("Resume");
    await player.play("wave 3", ({ view, visit }) => view === "combat" && visit.stage === 3 && visit.enemies > 5);
    await player.show("combat", "wave-3");
    await player.pressAt(pauseButton);
    await player.press("Retire");
    await player.picture("phone-question");
    await player.press("Retire");
    await player.until("the results", ({ view, view_age: age }) => view === "results" && age > 2);
    await player.show("results");
    assert.ok(player.seen.points > 0);
    await player.press(/Play again|Continue/);
});

test("building by touch", async (t) => {
    const player = await startPhone(t);
    await player.press("Play solo");
    await player.reach("set-up");
    const { widgets } = await player.look();
    for (const mode of [/Horde/, /Bastion/]) {
        await player.pressAt({ ...widgets.find(({ name }) => name === "mode"), x: 735 });
        await player.reads(mode);
    }
    await player.press("Start");
    const { visit: before } = await player.reach("combat");
    await player.show("combat", "bastion");
    await player.tab.setViewport({ ...phone, width: phone.height, height: phone.width, isLandscape: false });
    await player.until("a pause while it is upright", ({ visit }) => visit.paused);
    await player.picture("phone-upright");
    await player.tab.setViewport(phone);
    await player.frames(5);
    await player.press("Resume");
    await player.reach("combat");
    await player.pressAt(buildButton);
    await player.until("a turret", ({ visit }) => visit.fixtures === before.fixtures + 1 && visit.gold < before.gold);
});

test("joining, typing and picking a card while moving, by touch", async (t) => {
    const player = await startPhone(t, (lab) => lab.server(["--content", lab.gentleMod(60)]));
    await player.press("Join a game");
    await player.show("join");
    await player.press("The server that this page came from");
    await player.show("rooms");
    await player.press("Quick join");
    await player.reach("lobby");
    await player.press("Rename");
    await player.tab.waitForSelector("#typed:focus");
    await player.tab.keyboard.sendCharacter("Thumbs");
    await player.show("lobby", "typing");
    await player.tab.tap("#typing button");
    await player.until("the name", ({ visit }) => visit.names[0] === "Thumbs");
    await player.show("lobby");

    const friend = await Player.open(
        await player.tab.browser().createBrowserContext(),
        `${player.tab.url()}&autopilot`,
        (tab) => tab.setViewport({ width: 160, height: 90 }),
    );
    await friend.until("the friend", ({ visit }) => visit?.room);
    await player.press(/^Ready( |$)/);
    await player.play("cards", ({ view, visit }) => view === "combat" && visit.cards > 0);
    const thumb = await player.tab.touchscreen.touchStart(60, 200);
    await thumb.move(60, 170);
    await player.frames(20);
    await player.show("combat", "cards");
    const held = (await player.look()).visit.cards_dealt;
    await player.pressAt({ x: 290, y: 350 });
    await player.until("the card to be taken", ({ visit }) => visit.cards === 0 || visit.cards_dealt !== held);
    await thumb.end();
});

test("the minimap and the controls share the screen in Horde, also at 16:9", async (t) => {
    const lab = new Lab(t);
    const player = await Player.open(
        await launch(lab, { viewport: { ...phone, width: 667, height: 375 } }),
        `${await lab.staticHost()}?solo&mode=horde&seed=2`,
    );
    await player.reach("combat");
    await player.play("a crowd", ({ view, visit }) => view === "combat" && visit.time > 1200);
    await player.picture("phone-horde");
    await player.pressAt({ x: 667 - 125, y: 375 - 137 });
    await player.until("a dash", ({ visit }) => visit.dash_cooldown > 0);
});
