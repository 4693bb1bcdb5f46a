// The canvas: its size, and places on it.
import {find, byId} from "./dom.js";
import {ask} from "./worker.js";

export const canvas = find("cells", HTMLCanvasElement);

export function stageSize() {
    const {width, height} = canvas.getBoundingClientRect();
    const density = devicePixelRatio;
    return {
        width: Math.max(Math.round(width * density), 1),
        height: Math.max(Math.round(height * density), 1),
        density,
    };
}

/**
 * In canvas pixels.
 * @param {{clientX: number, clientY: number}} event
 */
export function placeOf({clientX, clientY}) {
    const {left, top} = canvas.getBoundingClientRect();
    return {
        x: Math.floor((clientX - left) * devicePixelRatio),
        y: Math.floor((clientY - top) * devicePixelRatio),
    };
}

/**
 * Lays an element over a rectangle of the canvas, or hides it for an empty one.
 * @param {string} id
 * @param {string} rectangle
 * @param {number} slant The pixels that it leans to the left for each pixel down.
 */
export function cover(id, rectangle, slant) {
    const [left, top, width, height] =
        rectangle.split(",").map((pixels) => `${Number(pixels) / devicePixelRatio}px`);
    byId(id).hidden = width === "0px";
    const transform = `skewX(${-Math.atan(slant)}rad)`;
    Object.assign(byId(id).style, {left, top, width, height, transform});
}

export function wireStage() {
    const resize = () => ask("resize", stageSize());
    new ResizeObserver(resize).observe(canvas);
    // A move to another screen may change the pixels alone.
    /** @type {() => void} */
    const watchDensity = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
        .addEventListener("change", () => resize().then(watchDensity), {once: true});
    watchDensity();
    const sendVisibility = () => ask("setHidden", document.hidden);
    document.addEventListener("visibilitychange", sendVisibility);
    sendVisibility();
}
