// The game's WebSockets, each a way for datagrams.

/** Past this, inputs would only arrive late. ENet sends again whatever must arrive. */
const mostUnsentBytes = 96 << 10;
const mostWaitingMessages = 4096;
const mostBeforeOpening = 4;

/** @typedef {{ socket?: WebSocket, early: Uint8Array<ArrayBuffer>[], incoming: Uint8Array[] }} Link */

export class Sockets {
    /** @type {Map<number, Link>} */
    #links = new Map();
    #lastId = 0;
    #whenHeard;

    /** @param {() => void} whenHeard */
    constructor(whenHeard) {
        this.#whenHeard = whenHeard;
    }

    /** @param {string} url */
    open(url) {
        /** @type {Link} */
        const link = { early: [], incoming: [] };
        const end = () => link.incoming.push(new Uint8Array());
        try {
            const socket = (link.socket = new WebSocket(url));
            socket.binaryType = "arraybuffer";
            socket.onopen = () => link.early.splice(0).forEach((bytes) => socket.send(bytes));
            socket.onclose = end;
            socket.onmessage = ({ data }) => {
                if (data instanceof ArrayBuffer && data.byteLength > 0 && link.incoming.length < mostWaitingMessages)
                    link.incoming.push(new Uint8Array(data));
                this.#whenHeard();
            };
        } catch {
            end();
        }
        this.#links.set(++this.#lastId, link);
        return this.#lastId;
    }

    /**
     * @param {number} id
     * @param {Uint8Array} view into the game's memory
     */
    send(id, view) {
        const link = this.#links.get(id);
        if (link?.socket?.readyState === WebSocket.CONNECTING && link.early.length < mostBeforeOpening)
            link.early.push(view.slice());
        if (link?.socket?.readyState === WebSocket.OPEN && link.socket.bufferedAmount < mostUnsentBytes)
            link.socket.send(view.slice());
    }

    /** @param {number} id */
    receive(id) {
        return this.#links.get(id)?.incoming.shift();
    }

    /** @param {number} id */
    close(id) {
        this.#links.get(id)?.socket?.close();
        this.#links.delete(id);
    }
}
