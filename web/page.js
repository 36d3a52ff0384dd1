// All that the game asks of the page. shared/platform/page.hpp describes each part.
import { element, hideCover, showCover } from "./cover.js";
import { Files } from "./files.js";
import { withGesture } from "./gesture.js";
import { fetched, setLanguage, tr } from "./language.js";
import { Sockets } from "./sockets.js";
import { TextBox } from "./text_box.js";

/** While hidden. Browsers slow a hidden tab's timers down, but not its messages. */
const hiddenTimerMs = 500;
const leastHiddenFrameMs = 40;

/** @param {KeyboardEvent} event */
function belongsToBrowser(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && !/^(Control|Meta)/.test(event.code);
    return isShortcut || ["F5", "F11", "F12"].includes(event.code);
}

export class Page {
    canvas = element("canvas", HTMLCanvasElement);
    folderUrl = new URL(".", location.href);
    hasOwnQuery = history.state?.isOwnQuery === true;
    graphicsGeneration = 1;
    fetched = fetched;
    setLanguage = setLanguage;
    textBox = new TextBox();
    sockets = new Sockets(() => this.#playHidden());
    /** @type {Files | undefined} */
    files;
    /** @type {Game | undefined} */
    #game;
    #isRunning = false;
    #playedAt = 0;

    /**
     * @param {import("./storage.js").Storage} storage
     * @param {string | undefined} serverName
     */
    constructor(storage, serverName) {
        this.storage = storage;
        this.serverName = serverName;
        this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        // SDL would swallow these too.
        addEventListener("keydown", (event) => belongsToBrowser(event) && event.stopImmediatePropagation(), true);
    }

    /** @param {Game} game */
    attach(game) {
        this.#game = game;
        this.files = new Files(game.FS);
        Object.assign(window, { throng: { game, describe: () => JSON.parse(game.describe()) } });
    }

    run() {
        this.#isRunning = true;
        hideCover();
        this.#watchGraphics();
        for (const name of ["mouseup", "touchend", "keydown"]) addEventListener(name, () => this.#setSound(), true);
        document.addEventListener("visibilitychange", () => {
            this.#setSound();
            // This may be the last that is heard before the tab closes, so the game saves now.
            if (document.hidden) this.#play();
        });
        setInterval(() => this.#playHidden(), hiddenTimerMs);
        const repaint = () => {
            requestAnimationFrame(repaint);
            this.#play();
        };
        requestAnimationFrame(repaint);
    }

    #play() {
        if (!this.#isRunning || !this.#game) return;
        try {
            if (!this.#game.frame()) return;
            this.textBox.endFrame();
            this.storage.store(this.#game.FS);
        } catch (error) {
            console.error(error);
            this.fail(tr("Throng has stopped ({error}). Reload the page to go on from what was saved.", { error }));
        }
        this.#playedAt = performance.now();
    }

    #playHidden() {
        if (document.hidden && performance.now() - this.#playedAt > leastHiddenFrameMs) this.#play();
    }

    #setSound() {
        const sound = this.#game?.SDL2?.audioContext;
        if (document.hidden || !this.#isRunning) sound?.suspend();
        else if (sound?.state !== "running") sound?.resume();
    }

    #watchGraphics() {
        let generations = this.graphicsGeneration;
        this.canvas.addEventListener("webglcontextlost", (event) => {
            event.preventDefault(); // or it would never be restored
            this.graphicsGeneration = 0;
            showCover(
                tr("The browser has taken the graphics away. The game goes on when they are back, or if you reload."),
                {
                    offersReload: true,
                },
            );
        });
        this.canvas.addEventListener("webglcontextrestored", () => {
            this.graphicsGeneration = ++generations;
            if (this.#isRunning) hideCover();
        });
    }

    /** @param {string} sentence */
    fail(sentence) {
        this.#isRunning = false;
        this.#setSound();
        showCover(sentence, { offersReload: true });
    }

    /**
     * @param {string} query
     * @param {string} password
     */
    setQuery(query, password) {
        history.replaceState({ isOwnQuery: true, password }, "", location.pathname + (query && `?${query}`));
    }

    isHidden() {
        return document.hidden || getComputedStyle(element("sideways", HTMLElement)).display !== "none";
    }

    isFullScreen() {
        return Boolean(document.fullscreenElement);
    }

    canFillScreen() {
        return Boolean(document.fullscreenEnabled);
    }

    /** @param {boolean} wanted */
    setFullScreen(wanted) {
        withGesture(() =>
            (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(console.warn),
        );
    }

    /**
     * The newer way is not there on a plain http:// page.
     * @param {string} text
     */
    copyText(text) {
        withGesture(() => {
            const field = document.body.appendChild(document.createElement("textarea"));
            field.readOnly = true;
            field.value = text;
            field.select();
            document.execCommand("copy");
            field.remove();
        });
    }
}
