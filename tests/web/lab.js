// The programs, folders and networks of one test. Everything ends with the test.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const built = (...parts) => path.join(root, "build", ...parts);

/** Waits until `look` returns something true, and returns that. */
export async function until(what, look, seconds = 40) {
    for (const deadline = Date.now() + seconds * 1000; ; await sleep(50)) {
        const seen = await look();
        if (seen) return seen;
        assert.ok(Date.now() < deadline, `Gave up waiting for ${typeof what === "function" ? what() : what}.`);
    }
}

export function tool(...words) {
    return JSON.parse(execFileSync(built("bin/throng-tool"), [...words, "--json"], { stdio: "pipe" }));
}

class Program {
    output = "";

    constructor(words, variables) {
        this.process = spawn(words[0], words.slice(1), { env: { ...process.env, ...variables } });
        for (const stream of [this.process.stdout, this.process.stderr])
            stream.on("data", (text) => (this.output += text));
        this.ended = once(this.process, "exit");
    }

    /** The first group of the pattern, once that is in the output. */
    async says(pattern) {
        const found = await until(
            () => `${pattern} in:\n${this.output}`,
            () => this.output.match(pattern),
        );
        return found[1];
    }

    async stop(signal = "SIGTERM") {
        this.process.kill(signal);
        return (await this.ended)[0];
    }
}

/** Short waves that nobody loses, gold for the shop, and a weapon with a name of its own. */
const gentleMod = (seconds) => `format = 1
[rules]
combat_seconds_first = ${seconds}
combat_seconds_last = ${seconds}
start_gold = 200
marked_chance = 0
[enemy.walker]
name = "Walker"
hp = 1
speed = 200
damage = 0.1
xp = 2
weight = 100
`;

export class Lab {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), "throng-web-"));
    #cleanups = [];

    constructor(test) {
        assert.deepEqual(
            Object.keys(os.networkInterfaces()).filter((name) => !/^(lo|near)/.test(name)),
            [],
            "Run these tests through tools/check-ports, which gives them a network of their own.",
        );
        test.after(async () => {
            for (const cleanup of this.#cleanups.reverse()) await cleanup();
            fs.rmSync(this.folder, { recursive: true, force: true });
        });
    }

    atEnd(cleanup) {
        this.#cleanups.push(cleanup);
    }

    path(name) {
        return path.join(this.folder, name);
    }

    write(name, text) {
        fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
        fs.writeFileSync(this.path(name), text);
        return this.path(name);
    }

    start(words, variables = {}) {
        const program = new Program(words, variables);
        this.atEnd(() => program.stop());
        return program;
    }

    gentleMod(waveSeconds = 8) {
        return path.dirname(this.write("mod/gentle.toml", gentleMod(waveSeconds)));
    }

    /** Another computer, at `address`. Put `prefix` before a command to run it there. */
    async otherComputer() {
        const holder = this.start(["unshare", "--net", "sh", "-c", "echo ready; exec sleep infinity"]);
        await holder.says(/ready/);
        const prefix = ["nsenter", "--target", `${holder.process.pid}`, "--net"];
        const run = (before, line) => execFileSync("env", [...before, ...line.split(" ")]);
        run([], `ip link add near type veth peer name far netns ${holder.process.pid}`);
        this.atEnd(() => run([], "ip link delete near"));
        for (const line of ["ip address add 10.77.0.2/24 dev near", "ip link set near up"]) run([], line);
        for (const line of ["ip address add 10.77.0.1/24 dev far", "ip link set far up", "ip link set lo up"])
            run(prefix, line);
        return { address: "10.77.0.1", ownAddress: "10.77.0.2", prefix };
    }

    async server(flags = [], { prefix = [], address = "127.0.0.1", port = 0, webPort = 0 } = {}) {
        const server = this.start([
            ...prefix,
            built("bin/throng-server"),
            "--bind",
            address,
            "--port",
            `${port}`,
            "--web-port",
            `${webPort}`,
            "--data-dir",
            this.path("server"),
            ...flags,
        ]);
        server.address = await server.says(/listening on (\S+)/);
        server.webAddress = await server.says(/web port is on (\S+)/);
        server.url = `http://${server.webAddress}/`;
        return server;
    }

    /** A value for DISPLAY. */
    async display(size) {
        const options = ["-screen", "0", `${size}x24`, "-nolisten", "tcp", "-noreset"];
        const server = this.start(["Xvfb", "-displayfd", "1", ...options]);
        return `:${await server.says(/^(\d+)$/m)}`;
    }

    /** The native game, in a window on a display of its own. */
    async window(flags, prefix = []) {
        const DISPLAY = await this.display("640x360");
        this.write("native/settings.toml", "frame_cap = 10\nlow_effects = true\n");
        return this.start(
            [...prefix, built("bin/throng"), "--size", "640x360", "--data-dir", this.path("native"), ...flags],
            { DISPLAY, SDL_AUDIODRIVER: "none" },
        );
    }

    /** As plain as a static host gets: no compression, and no type for WebAssembly. It serves under /games/throng@1+2/. */
    async staticHost(folder = built("web"), headers = {}) {
        const types = {
            ".html": "text/html",
            ".js": "text/javascript",
            ".css": "text/css",
            ".svg": "image/svg+xml",
            ".json": "application/json",
        };
        const host = http.createServer((request, response) => {
            const name = new URL(request.url, "http://host").pathname.replace("/games/throng@1+2/", "") || "index.html";
            fs.readFile(path.join(folder, name), (error, bytes) =>
                response
                    .writeHead(error ? 404 : 200, {
                        "Content-Type": types[path.extname(name)] ?? "application/octet-stream",
                        ...headers,
                    })
                    .end(bytes),
            );
        });
        await once(host.listen(0, "127.0.0.1"), "listening");
        this.atEnd(() => {
            host.closeAllConnections();
            host.close();
        });
        return `http://127.0.0.1:${host.address().port}/games/throng@1+2/`;
    }
}
