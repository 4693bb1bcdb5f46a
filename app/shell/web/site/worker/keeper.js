// Sends the page the cells as they were just after each edit, for it to keep over a reload.
import {announce, core} from "./core.js";
import {packCells} from "./links.js";

/** Packing may take this share of the time. */
const SHARE = 0.25;
const LEAST_REST_MS = 100;

let isDue = false;
let isBusy = false;

async function send() {
    isBusy = true;
    while (isDue) {
        isDue = false;
        const start = performance.now();
        announce("drawing", await packCells(core._web_tell_drawing));
        const rest = Math.max((performance.now() - start) / SHARE, LEAST_REST_MS);
        await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isBusy = false;
}

/** Call this between an edit and the next step. */
export function keepEdits() {
    if (core._web_catch_drawing()) {
        isDue = true;
        if (!isBusy) {
            send();
        }
    }
}

/** For cells that came from a link or from the keeping itself, and are safe there. */
export function forgetEdits() {
    core._web_catch_drawing();
    isDue = false;
}
