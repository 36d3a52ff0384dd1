// The page's own few texts, from the same catalogues as the game's, and the files that only some players need.

const storedLanguage = "throng-language";
const largeFont = "wqy-microhei.ttc";
const retryMs = 10000;
const shipped = (document.documentElement.dataset.languages ?? "").split(" ");

/** @type {Map<string, Promise<void>>} */
const fetching = new Map();
/** @type {Map<string, Uint8Array>} */
const arrived = new Map();
/** @type {Map<string, string>} */
let translations = new Map();
let wanted = "";

/** @param {string} name */
function fetchOnce(name) {
    const load = async () => {
        try {
            const response = await fetch(new URL(name, import.meta.url));
            if (!response.ok) throw new Error(`${name}: ${response.status}`);
            arrived.set(name, new Uint8Array(await response.arrayBuffer()));
        } catch (error) {
            console.warn(error);
            setTimeout(() => fetching.delete(name), retryMs);
        }
    };
    if (!fetching.has(name)) fetching.set(name, load());
    return fetching.get(name);
}

/**
 * Nothing until it has arrived.
 * @param {string} name
 */
export function fetched(name) {
    fetchOnce(name);
    return arrived.get(name);
}

/**
 * @param {string} english
 * @param {Record<string, unknown>} [values]
 */
export function tr(english, values = {}) {
    return (translations.get(english) ?? english).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

function translateMarkup() {
    const texts = { sideways: tr("Turn your phone sideways to play."), reload: tr("Reload"), entered: tr("OK") };
    for (const [id, text] of Object.entries(texts)) document.getElementById(id)?.replaceChildren(text);
    document.getElementById("canvas")?.setAttribute("aria-label", tr("The game"));
    document.getElementById("progress")?.setAttribute("aria-label", tr("Loading…"));
}

/** @param {string} code */
async function speak(code) {
    wanted = code;
    if (shipped.includes(code)) await fetchOnce(`${code}.po`);
    if (wanted !== code) return;
    // tools/messages keeps each text on one line, where its escapes are JSON's.
    const entries = new TextDecoder()
        .decode(arrived.get(`${code}.po`))
        .matchAll(/(msgctxt .*\n)?msgid (".+")\nmsgstr (".+")/g);
    translations = new Map(
        [...entries]
            .filter(([, context]) => !context)
            .map(([, , id, text]) => [JSON.parse(id ?? ""), JSON.parse(text ?? "")]),
    );
    document.documentElement.lang = code.replace("_", "-");
    translateMarkup();
}

/**
 * The game makes the choice, but only once it has loaded.
 * @param {string | null} asked in the query
 */
export async function guessLanguage(asked) {
    let stored = null;
    try {
        stored = localStorage.getItem(storedLanguage);
    } catch (error) {
        console.warn(error);
    }
    const languageOf = (/** @type {string} */ code) => code.trim().toLowerCase().split(/[-_.]/)[0];
    const known = [asked, stored, ...navigator.languages].map((code) =>
        ["en", "qps", ...shipped].find((any) => languageOf(any) === languageOf(code ?? "")),
    );
    await speak(known.find(Boolean) ?? "en");
}

/** So that the game's first frame is in the language that has been guessed. */
export async function fetchFontIfNeeded() {
    if (/^(ja|zh)/.test(wanted)) await fetchOnce(largeFont);
}

/** @param {string} code */
export function setLanguage(code) {
    speak(code);
    try {
        localStorage.setItem(storedLanguage, code);
    } catch (error) {
        console.warn(error);
    }
}
