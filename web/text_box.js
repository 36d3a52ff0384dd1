// The field that takes all typing, laid over the one that the game draws.
import { element } from "./cover.js";
import { withGesture } from "./gesture.js";

const keysThatLeave = ["Escape", "Tab", "ArrowUp", "ArrowDown"];

export class TextBox {
    isEntered = false;
    #form = element("typing", HTMLFormElement);
    #input = element("typed", HTMLInputElement);
    #id = "";
    #wasShown = false;

    constructor() {
        this.#input.maxLength = 4000;
        this.#form.addEventListener("submit", (event) => {
            event.preventDefault();
            this.isEntered = true;
        });
        // The game listens further up, and would keep the keys from the field.
        this.#form.addEventListener("keypress", (event) => event.stopPropagation());
        this.#form.addEventListener("keydown", (event) => {
            if (event.key === "Enter" && event.repeat) event.preventDefault();
            if (event.isComposing || !keysThatLeave.includes(event.key)) event.stopPropagation();
        });
        this.#form.addEventListener("mouseup", (event) => {
            if (this.#form.classList.contains("docked")) event.stopPropagation();
        });
    }

    get text() {
        return this.#input.value;
    }

    /**
     * @param {string} id
     * @param {string} label
     * @param {string} text
     * @param {boolean} isSecret
     * @param {boolean} isDocked
     */
    show(id, label, text, isSecret, isDocked) {
        this.#wasShown = true;
        if (!this.#form.hidden && id === this.#id) {
            if (!isDocked && document.activeElement !== this.#input) this.#input.focus();
            return;
        }
        this.#id = id;
        this.isEntered = false;
        element("typing-label", HTMLLabelElement).textContent = label;
        this.#input.type = isSecret ? "password" : "text";
        this.#input.value = text;
        this.#form.classList.toggle("docked", isDocked);
        this.#form.hidden = false;
        const begin = () => {
            this.#input.focus();
            this.#input.select();
        };
        if (isDocked) withGesture(begin);
        else begin();
    }

    /** @param {number[]} measures the left, top, width, height and size of the letters, in the canvas's pixels */
    place(...measures) {
        const isDocked = this.#form.classList.contains("docked");
        ["left", "top", "width", "height", "font-size"].forEach((name, i) =>
            this.#form.style.setProperty(name, isDocked ? "" : `${(measures[i] ?? 0) / devicePixelRatio}px`),
        );
    }

    /** Hides it, unless the game has shown it in this frame. */
    endFrame() {
        if (!this.#wasShown && !this.#form.hidden) {
            this.#input.blur();
            this.#input.value = "";
            this.#form.hidden = true;
        }
        this.#wasShown = false;
    }
}
