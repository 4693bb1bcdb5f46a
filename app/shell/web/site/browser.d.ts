/* What browsers have, but TypeScript 4.8 does not know. */
interface OffscreenCanvas extends EventTarget {
    width: number;
    height: number;
    getContext(kind: "2d", options?: object): CanvasRenderingContext2D | null;
    getContext(kind: "webgl2", options?: WebGLContextAttributes): WebGL2RenderingContext | null;
    convertToBlob(): Promise<Blob>;
}
declare const OffscreenCanvas: new (width: number, height: number) => OffscreenCanvas;

interface HTMLCanvasElement {
    transferControlToOffscreen(): OffscreenCanvas;
}

declare const CompressionStream: new (format: "gzip") => TransformStream<Uint8Array, Uint8Array>;
declare const DecompressionStream: typeof CompressionStream;

/* Workers alone have this. */
declare const FileReaderSync: new () => {readAsDataURL(blob: Blob): string};
