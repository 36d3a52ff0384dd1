// What the page shows in the game's place: the loading bar, or a sentence.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function element(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
    return found;
}

const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const reload = element("reload", HTMLButtonElement);
reload.addEventListener("click", () => location.reload());

/** @param {number} bytes */
export function addProgress(bytes) {
    progress.value += bytes;
}

/**
 * @param {string} sentence
 * @param {{ isLoading?: boolean, offersReload?: boolean }} [options]
 */
export function showCover(sentence, { isLoading = false, offersReload = false } = {}) {
    element("sentence", HTMLElement).textContent = sentence;
    progress.hidden = !isLoading;
    reload.hidden = !offersReload;
    cover.hidden = false;
}

export function hideCover() {
    cover.hidden = true;
}
