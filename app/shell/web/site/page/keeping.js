// Keeps the last edit over a reload, as a link's fragment in the tab's own storage.
import {settingsFragment} from "../fragment.js";
import {listen, status} from "./engine.js";
import {say} from "./messages.js";

const KEY = "vivace-drawing";

/** @type {string | null} Those that are stored, if they are the ones on show. */
let cells = null;
let isUnkept = false;

export function keptFragment() {
    try {
        return sessionStorage.getItem(KEY);
    } catch (_) { // storage is turned off
        return null;
    }
}

/** @param {string | null} fragment The kept one if that is on show, or else null. */
export function nowShowing(fragment) {
    cells = new URLSearchParams(fragment || "").get("cells");
}

function store() {
    try {
        if (cells !== null && status !== null) {
            sessionStorage.setItem(KEY, `${settingsFragment(status)}&cells=${cells}`);
        }
        return cells !== null;
    } catch (_) { // it is turned off, or full
        return false;
    }
}

function wouldLoseDrawing() {
    return isUnkept && status !== null && status.hasDrawing;
}

export function wireKeeping() {
    let hasWarned = false;
    listen("drawing", (packed) => {
        cells = packed;
        isUnkept = !store();
        // The address no longer describes the cells, and a reload would prefer it to them.
        if (location.hash !== "") {
            history.replaceState(null, "", location.pathname + location.search);
        }
    });
    listen("status", () => {
        if (wouldLoseDrawing() && !hasWarned) {
            say("The browser cannot keep this drawing over a reload. Download it to be safe", true);
        }
        hasWarned = wouldLoseDrawing();
    });
    addEventListener("pagehide", store); // for the view
    addEventListener("beforeunload", (event) => wouldLoseDrawing() && event.preventDefault());
}
