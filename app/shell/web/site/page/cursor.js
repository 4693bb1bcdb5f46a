// Drawing from the keyboard: D brings up a cursor, which the arrows move a cell at a time.
import {chosen} from "./dom.js";
import {ask, status} from "./worker.js";
import {say} from "./messages.js";
import {canvas, stageSize} from "./stage.js";

/** @type {Record<string, [number, number]>} */
const MOVES = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/** @type {{x: number, y: number} | null} In canvas pixels. */
let place = null;

/** @param {{x: number, y: number} | null} next */
function put(next) {
    place = next;
    document.body.classList.toggle("keying", place !== null);
    if (place !== null) {
        // This turns the wheel by nothing, as a pointer that only moves brings no new frame.
        ask("point", [{kind: "wheel", ...place}]);
    }
}

/**
 * Gives true if the key was the cursor's.
 * @param {string} key
 * @param {boolean} shift
 * @param {boolean} toggles The key is the one that brings the cursor up and takes it away.
 */
export function handleCursorKey(key, shift, toggles) {
    const {width, height} = stageSize();
    if (place === null || status === null) {
        if (toggles) {
            put({x: width >> 1, y: height >> 1});
            say("Arrows move, Enter draws, Delete erases, Esc ends");
        }
        return toggles;
    }
    if (toggles || key === "Escape") {
        put(null);
    } else if (key in MOVES && !shift) {
        const down = MOVES[key][1] * status.rowHeight;
        const x = place.x + MOVES[key][0] * status.scale - down * status.slant;
        const y = place.y + down;
        put({x: Math.min(Math.max(x, 0), width - 1), y: Math.min(Math.max(y, 0), height - 1)});
    } else if (key === "Enter" || key === "Delete" || key === "Backspace") {
        const tool = key !== "Enter" || (chosen("tool") === "erase" && !status.hasPaste)
            ? "erase" : "draw";
        ask("point", [{kind: "press", tool, ...place}, {kind: "release", ...place}]);
    } else {
        return false;
    }
    return true;
}

export function wireCursor() {
    canvas.addEventListener("pointerdown", () => put(null));
}
