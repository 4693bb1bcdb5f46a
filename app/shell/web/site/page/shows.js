// Going to the camera or the critters, and back to the player.
import {openCamera} from "./camera.js";
import {find, onClick, byId} from "./dom.js";
import {ask} from "./worker.js";
import {hideMessage, say} from "./messages.js";

/** @type {Record<string, string>} */
const METHODS = {
    sharpen: "Edges come alive",
    threshold: "What is bright comes alive",
    motion: "What moves comes alive",
};
/** @type {Record<string, string>} */
const BUTTON_KEYS = {Escape: "leave-show", m: "method", r: "show-rule", c: "clear-show"};

let closeCamera = () => {};

export function isShowing() {
    return "show" in document.body.dataset;
}

export function leaveShow() {
    closeCamera();
    closeCamera = () => {};
    if (isShowing()) {
        const button = byId(String(document.body.dataset.show));
        delete document.body.dataset.show;
        ask("setShow", null);
        button.focus();
    }
}

/** @param {"camera" | "critters"} show */
async function enter(show) {
    hideMessage();
    document.body.dataset.show = show;
    byId("leave-show").focus();
    if (!await ask("setShow", show)) {
        leaveShow();
    }
}

async function enterCamera() {
    try {
        const close = await openCamera(() => {
            leaveShow();
            say("The camera has stopped", true);
        });
        closeCamera(); // of a second click, while the browser was asking
        closeCamera = close;
        enter("camera");
        say("The camera's pictures never leave this page");
    } catch (error) {
        say(/** @type {Error} */ (error).message, true);
    }
}

/**
 * Gives true if the key was the show's.
 * @param {string} key
 */
export function handleShowKey(key) {
    if (key in BUTTON_KEYS) {
        byId(BUTTON_KEYS[key]).click();
    }
    return key in BUTTON_KEYS;
}

/** @param {Event} event */
function setCritters({target}) {
    const input = /** @type {HTMLInputElement} */ (target);
    const values = () => new FormData(find("critter-form", HTMLFormElement)).getAll(input.name);
    // The last shape cannot be turned off.
    input.checked = input.checked || values().length === 0;
    ask("setShowSetting", input.name, values().join(","));
}

export function wireShows() {
    byId("critter-form").addEventListener("input", setCritters);
    onClick("camera", enterCamera);
    onClick("critters", () => enter("critters"));
    onClick("leave-show", leaveShow);
    onClick("clear-show", () => ask("clearShow"));
    onClick("show-rule", async () => {
        const rule = await ask("nextRule");
        if (rule) {
            say(`The rule is ${rule}`);
        }
    });
    onClick("method", async () => {
        const method = await ask("nextMethod");
        if (method) {
            say(METHODS[method]);
        }
    });
}
