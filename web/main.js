// Loads the game and starts it.
import { addProgress, showCover } from "./cover.js";
import { flagsFrom } from "./flags.js";
import { fetchFontIfNeeded, guessLanguage, tr } from "./language.js";
import { Page } from "./page.js";
import { Storage, dataFolder } from "./storage.js";
import createGame from "./throng.js";

/** An error whose message is fit for the player. */
class Refusal extends Error {}

function requireWebGl() {
    const probe = document.createElement("canvas").getContext("webgl2");
    if (!probe) {
        throw new Refusal(
            tr(
                "Throng needs WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration in its settings, or open this link in a current Chrome, Edge, Firefox or Safari.",
            ),
        );
    }
    probe.getExtension("WEBGL_lose_context")?.loseContext();
}

/** @returns {Promise<WebAssembly.Module>} */
async function fetchProgram() {
    const oldBrowser = new Refusal(
        tr(
            "This browser cannot run Throng, which needs WebAssembly with SIMD. Update it, or open this link in a current Chrome, Edge, Firefox or Safari.",
        ),
    );
    if (typeof WebAssembly === "undefined" || !("Tag" in WebAssembly)) throw oldBrowser;
    try {
        const { ok, body } = await fetch(new URL("throng.wasm", import.meta.url));
        if (!ok || !body) throw new Error("no program");
        const counter = new TransformStream({
            /** @param {Uint8Array} chunk */
            transform(chunk, next) {
                addProgress(chunk.length);
                next.enqueue(chunk);
            },
        });
        // The type is given here, since many static hosts do not know it.
        const headers = { "Content-Type": "application/wasm" };
        return await WebAssembly.compileStreaming(new Response(body.pipeThrough(counter), { headers }));
    } catch (error) {
        if (error instanceof WebAssembly.CompileError) throw oldBrowser;
        throw new Refusal(tr("The game did not arrive whole. Check your connection, and reload."));
    }
}

/** @returns {Promise<{ name?: string, isHub: boolean }>} */
async function fetchServer() {
    try {
        const { name, hub } = await (await fetch("server.json")).json();
        return { name: typeof name === "string" ? name : undefined, isHub: hub === true };
    } catch {
        return { isHub: false };
    }
}

async function start() {
    const query = new URLSearchParams(location.search);
    await guessLanguage(query.get("language"));
    showCover(tr("Loading…"), { isLoading: true });
    requireWebGl();
    const [program, server] = await Promise.all([fetchProgram(), fetchServer(), fetchFontIfNeeded()]);
    if (history.state?.password) query.set("password", history.state.password);
    const storage = await Storage.open(() =>
        showCover(tr("Throng is open in another tab, which has your profile. Close that tab, and this one goes on.")),
    );
    showCover(tr("Starting…"), { isLoading: true });
    await new Promise((painted) => setTimeout(painted, 30));

    const page = new Page(storage, server.name);
    const game = await createGame({
        page,
        canvas: page.canvas,
        instantiateWasm(imports, receive) {
            WebAssembly.instantiate(program, imports).then(receive, report);
        },
    });
    storage.unpack(game.FS);
    page.attach(game);
    game.callMain([`--data-dir=${dataFolder}`, ...flagsFrom(query, page.folderUrl, server.isHub)]);
}

/** @param {unknown} error */
function report(error) {
    console.error(error);
    const sentence =
        error instanceof Refusal ? error.message : tr("Throng could not start ({error}). Try reloading.", { error });
    showCover(sentence, { offersReload: true });
}

start().catch(report);
