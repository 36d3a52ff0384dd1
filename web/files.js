// Files to and from the player's own computer.
import { element } from "./cover.js";
import { withGesture } from "./gesture.js";

/** One byte more than this is read, so that the game can say that the file is too large. */
const largestBytes = 128 << 20;

export class Files {
    #picker = element("picker", HTMLInputElement);
    #gameFiles;
    /** @type {string | undefined} */
    #arrived;

    /** @param {GameFiles} gameFiles */
    constructor(gameFiles) {
        this.#gameFiles = gameFiles;
        gameFiles.mkdir("/picked");
        this.#picker.addEventListener("change", () => this.#read(this.#picker.files?.[0]));
        addEventListener("dragover", (event) => event.preventDefault());
        addEventListener("drop", (event) => {
            event.preventDefault();
            this.#read(event.dataTransfer?.files[0]);
        });
    }

    /** @param {File | undefined} file */
    async #read(file) {
        if (!file) return;
        const path = `/picked/${file.name.replaceAll("/", "-")}`;
        try {
            this.#gameFiles.writeFile(path, new Uint8Array(await file.slice(0, largestBytes + 1).arrayBuffer()));
        } catch (error) {
            console.warn(error); // the game finds no file, and says that it cannot be read
        }
        this.#picker.value = "";
        this.#arrived = path;
    }

    ask() {
        withGesture(() => this.#picker.click());
    }

    take() {
        const path = this.#arrived;
        this.#arrived = undefined;
        return path;
    }

    /** @param {string} path which is then removed */
    download(path) {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([this.#gameFiles.readFile(path)]));
        link.download = path.slice(path.lastIndexOf("/") + 1);
        this.#gameFiles.unlink(path);
        withGesture(() => link.click());
    }
}
