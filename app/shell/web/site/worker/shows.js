// The camera and the critters.
import {core, withCopy, newSeed, resultOf} from "./core.js";
import {canvas} from "./display.js";

/** @typedef {"camera" | "critters"} Show */

/** @type {Show | null} */
export let show = null;
/** @type {CanvasRenderingContext2D | null} */
let context = null;

/** @param {Show | null} kind Null goes back to the player. */
export function setShow(kind) {
    core._web_stop_show();
    const started = kind !== null &&
        core._web_start_show(kind === "camera", canvas.width, canvas.height, newSeed()) > 0;
    show = started ? kind : null;
    return started;
}

/** @param {ImageBitmap} picture The camera's newest. */
export function see(picture) {
    const {width, height} = picture;
    if (context === null || context.canvas.width !== width || context.canvas.height !== height) {
        context = new OffscreenCanvas(width, height).getContext("2d", {willReadFrequently: true});
    }
    if (show === "camera" && context !== null) {
        context.drawImage(picture, 0, 0);
        const pixels = context.getImageData(0, 0, width, height).data;
        withCopy(pixels, (at) => core._web_see(at, width, height));
    }
    picture.close();
}

/** Gives the name of the camera's new way to make cells. */
export function nextMethod() {
    return show === "camera" ? String(resultOf(core._web_next_method).name) : "";
}

/** Gives the name of the show's new rule. */
export function nextRule() {
    return show !== null ? String(resultOf(core._web_next_rule).name) : "";
}

/**
 * @param {string} key As in a show's settings file.
 * @param {string} value
 */
export function setShowSetting(key, value) {
    if (show !== null) {
        withCopy(key, (a) => withCopy(value, (b) => core._web_set_show_setting(a, b)));
    }
}

export function clearShow() {
    if (show !== null) {
        core._web_clear_show();
    }
}
