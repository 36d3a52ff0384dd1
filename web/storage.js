// The data directory lives in memory, and is copied to IndexedDB as it changes. docs/storage.md has the format.

import { tr } from "./language.js";

export const dataFolder = "/data";
const format = 1;
const writerRecord = ".writer";
const retryMs = 5000;
/** A page that is being reloaded lets go within this. */
const patienceForTabMs = 1500;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function outcome(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/**
 * A database cannot be deleted while another tab has it open, which makes it a lock. The Web Locks API would do,
 * but a page from a plain http:// address does not have it.
 * @param {() => void} whenWaiting
 * @returns {Promise<IDBDatabase>}
 */
async function takeLock(whenWaiting) {
    const timer = setTimeout(whenWaiting, patienceForTabMs);
    try {
        indexedDB.deleteDatabase("throng-lock");
        return await outcome(indexedDB.open("throng-lock"));
    } finally {
        clearTimeout(timer);
    }
}

export class Storage {
    /** Why what the game writes is not being kept; empty when all is well. */
    trouble = "";
    /** @type {IDBDatabase | undefined} */
    lock;
    /** @type {IDBDatabase | undefined} */
    #database;
    /** @type {{ name: string, bytes: Uint8Array }[]} */
    #loaded = [];
    /** @type {Map<string, number>} for each stored file, a time after its last change that is stored */
    #storedAt = new Map();
    #retryAt = 0;

    /** Tells this tab's records from another's. */
    #writer = "";

    /**
     * It never fails: without storage the game plays on, and says so.
     * @param {() => void} whenWaiting for another tab
     */
    static async open(whenWaiting) {
        const storage = new Storage();
        try {
            storage.#loaded = await storage.#connect(whenWaiting);
        } catch (error) {
            storage.trouble =
                error instanceof DOMException && error.name === "VersionError"
                    ? tr(
                          "A newer version of Throng has stored your progress here, so this one saves nothing. Reload the page, or use that version.",
                      )
                    : tr(
                          "This browser does not let the page store anything, so your progress ends with this tab. Allow site data and reload, or export your profile under Settings before you leave.",
                      );
        }
        return storage;
    }

    /**
     * Returns the files. It keeps the database only if nobody else has written to it since this tab did.
     * @param {() => void} whenWaiting
     * @returns {Promise<{ name: string, bytes: Uint8Array }[]>}
     */
    async #connect(whenWaiting) {
        this.lock?.close();
        this.lock = await takeLock(whenWaiting);
        const opening = indexedDB.open("throng", format);
        opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
        const database = await outcome(opening);
        const records = await outcome(database.transaction("files").objectStore("files").getAll());
        const writer = records.find(({ name }) => name === writerRecord)?.writer;
        if (this.#writer && writer && writer !== this.#writer) throw new Error("another tab has written");
        this.#writer ||= `${crypto.getRandomValues(new Uint32Array(2))}`;
        this.#database = database;
        return records.filter(({ name }) => name !== writerRecord);
    }

    /** Browsers close a database when site data is cleared, and some while the tab is in the background. */
    async #reopen() {
        const giveUp = () => {
            this.trouble = tr(
                "This tab has lost its storage, perhaps to another. Export your profile under Settings, and then reload the page.",
            );
        };
        this.#database?.close();
        this.#database = undefined;
        await this.#connect(giveUp).catch(giveUp);
        for (const name of this.#storedAt.keys()) this.#storedAt.set(name, 0);
    }

    /** @param {GameFiles} files */
    unpack(files) {
        files.mkdir(dataFolder);
        this.#storedAt.set(writerRecord, 0); // so that the first frame stores this tab's mark
        for (const { name, bytes } of this.#loaded.splice(0)) {
            files.writeFile(`${dataFolder}/${name}`, bytes);
            files.utime(`${dataFolder}/${name}`, 0, 0);
            this.#storedAt.set(name, 1);
        }
    }

    /** Firefox asks the player, so this waits until there is something to lose. */
    askToKeep() {
        navigator.storage?.persist?.().catch(console.warn);
    }

    /**
     * Call between frames. All changes go in one transaction, so what is stored is always a state that there was.
     * @param {GameFiles} files
     */
    store(files) {
        const now = Date.now();
        if (!this.#database || now < this.#retryAt) return;
        const present = files.readdir(dataFolder).filter((name) => !name.startsWith("."));
        const gone = [...this.#storedAt.keys()].filter((name) => !present.includes(name));
        const changed = present.filter((name) => {
            const { mtime, mode } = files.stat(`${dataFolder}/${name}`);
            const storedAt = this.#storedAt.get(name) ?? 0;
            // The second test is for a clock that has been set back.
            return files.isFile(mode) && (mtime.getTime() >= storedAt || now < storedAt);
        });
        if (changed.length + gone.length === 0) return;

        const fail = () => {
            for (const name of [...changed, ...gone]) this.#storedAt.set(name, 0);
            for (const name of this.#storedAt.keys()) this.#storedAt.set(name, 0);
            this.#retryAt = Date.now() + retryMs;
            this.trouble = tr(
                "The browser has refused to store your progress. Free some space on this device, or export your profile under Settings before you leave.",
            );
        };
        try {
            const transaction = this.#database.transaction("files", "readwrite");
            transaction.onabort = fail;
            transaction.oncomplete = () => {
                if (Date.now() >= this.#retryAt) this.trouble = "";
            };
            const store = transaction.objectStore("files");
            for (const name of gone) {
                store.delete(name);
                this.#storedAt.delete(name);
            }
            store.put({ name: writerRecord, writer: this.#writer });
            for (const name of changed) {
                store.put({ name, bytes: files.readFile(`${dataFolder}/${name}`) });
                this.#storedAt.set(name, now);
            }
            // Without this, a tab that is closing would lose it.
            transaction.commit();
        } catch (error) {
            if (error instanceof DOMException && error.name === "InvalidStateError") this.#reopen();
            else fail();
        }
    }
}
