// Browsers allow the clipboard, a file picker and full screen only in answer to the player. The game acts on a
// press, but to a browser a touch counts only once the finger lifts.

let isPressed = false;
/** @type {(() => void)[]} */
const waiting = [];

function release() {
    isPressed = false;
    for (const action of waiting.splice(0)) action();
}

for (const name of ["mousedown", "touchstart"]) addEventListener(name, () => (isPressed = true), true);
for (const name of ["mouseup", "touchend", "touchcancel", "keydown"]) addEventListener(name, release, true);

/** @param {() => void} action */
export function withGesture(action) {
    if (isPressed) waiting.push(action);
    else action();
}
