// What Emscripten makes of the C++, as far as the page uses it.

declare global {
    interface GameFiles {
        mkdir(path: string): void;
        readdir(path: string): string[];
        stat(path: string): { mtime: Date; mode: number };
        isFile(mode: number): boolean;
        utime(path: string, accessed: number, changed: number): void;
        readFile(path: string): Uint8Array<ArrayBuffer>;
        writeFile(path: string, bytes: Uint8Array): void;
        unlink(path: string): void;
    }

    interface Game {
        FS: GameFiles;
        SDL2?: { audioContext?: AudioContext };
        callMain(flags: string[]): number;
        frame(): boolean;
        describe(): string;
    }
}

export default function createGame(settings: {
    page: object;
    canvas: HTMLCanvasElement;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}): Promise<Game>;
