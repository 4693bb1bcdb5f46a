// Gzip, by the browser's own zlib.
import {Refusal} from "./core.js";

/** @param {Uint8Array} bytes */
export function isZipped(bytes) {
    return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/**
 * @param {Uint8Array} bytes
 * @param {TransformStream<Uint8Array, Uint8Array>[]} stages
 */
async function pipe(bytes, ...stages) {
    const stream = stages.reduce((from, stage) => from.pipeThrough(stage),
        new Blob([bytes]).stream());
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Uint8Array} bytes */
export function zip(bytes) {
    return pipe(bytes, new CompressionStream("gzip"));
}

/**
 * @param {Uint8Array} bytes
 * @param {number} mostBytes
 * @param {string} name For messages.
 */
export async function unzip(bytes, mostBytes, name) {
    let length = 0;
    const counter = new TransformStream({
        transform(chunk, output) {
            length += chunk.length;
            length > mostBytes ? output.error() : output.enqueue(chunk);
        },
    });
    try {
        return await pipe(bytes, new DecompressionStream("gzip"), counter);
    } catch (_) {
        throw new Refusal(length > mostBytes
            ? `${name} unzips to over ${mostBytes >> 20} MiB, which is too large for this page`
            : `${name} is damaged or cut short`);
    }
}
