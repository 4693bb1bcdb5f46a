// Keys and pointers, in the terms of app/scene/player.h.
import {core} from "./core.js";
import {setStroking} from "./frames.js";
import {keepEdits} from "./keeper.js";

/** @type {Record<string, number>} */
const NAMED_KEYS = {
    Tab: 9, Enter: 13, Escape: 27, Backspace: 127, Delete: 256,
    ArrowUp: 257, ArrowDown: 258, ArrowLeft: 259, ArrowRight: 260,
};
const KINDS = {press: 1, release: 2, move: 3, wheel: 4};
const BUTTONS = {none: 0, draw: 1, pan: 2, erase: 3};

/**
 * @typedef {object} Pointing
 * @property {keyof KINDS} kind
 * @property {number} x In canvas pixels.
 * @property {number} y
 * @property {keyof BUTTONS} [tool]
 * @property {number} [steps] Of the wheel; positive is closer.
 * @property {boolean} [selects]
 * @property {boolean} [putsGlider]
 */

/**
 * @param {string} name A character, or one of NAMED_KEYS.
 * @param {{control?: boolean, shift?: boolean}} held
 */
export function key(name, {control = false, shift = false}) {
    keepEdits();
    core._web_key(NAMED_KEYS[name] || name.charCodeAt(0), control, shift);
    keepEdits();
}

/** @param {Pointing[]} events */
export function point(events) {
    for (const {kind, x, y, tool, steps, selects, putsGlider} of events) {
        core._web_pointer(KINDS[kind], BUTTONS[tool || "none"], x, y, steps || 0, Boolean(selects),
            Boolean(putsGlider));
        if (kind === "press" || kind === "release") {
            setStroking(kind === "press" && tool !== "pan");
        }
        if (kind === "release") {
            keepEdits();
        }
    }
}
