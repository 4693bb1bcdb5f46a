// The canvas and its WebGL2 context, which may be missing, get lost, and come back.
import {announce, core} from "./core.js";

/** @type {OffscreenCanvas} */
export let canvas;
export let hasDisplay = false;

function openRenderer() {
    hasDisplay = core._web_open_display() > 0;
    announce("display", hasDisplay ? "working" : "missing");
}

/**
 * @param {OffscreenCanvas} surface
 * @param {() => void} restored
 */
export function openDisplay(surface, restored) {
    canvas = surface;
    const context = canvas.getContext("webgl2", {alpha: false, antialias: false, depth: false});
    if (context === null) {
        announce("display", "missing");
        return;
    }
    core.GL.makeContextCurrent(core.GL.registerContext(context, {majorVersion: 2}));
    canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // or it would never be restored
        hasDisplay = false;
        core._web_close_display();
        announce("display", "lost");
    });
    canvas.addEventListener("webglcontextrestored", () => {
        openRenderer();
        restored();
    });
    openRenderer();
}
