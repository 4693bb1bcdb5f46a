/* The functions of web.h that tell JavaScript something, as a library for Emscripten's linker. */
/* global mergeInto, LibraryManager, Module, UTF8ToString, HEAPU8 */

mergeInto(LibraryManager.library, {
    /** @type {(field: number, text: number) => void} */
    tell_text: function (field, text) {
        Module.told[UTF8ToString(field)] = UTF8ToString(text);
    },
    /** @type {(field: number, bytes: number, length: number) => void} */
    tell_bytes: function (field, bytes, length) {
        Module.told[UTF8ToString(field)] = HEAPU8.slice(bytes, bytes + length);
    },
    /** @type {(field: number, number: number) => void} */
    tell_number: function (field, number) {
        Module.told[UTF8ToString(field)] = number;
    },
    /** @type {(field: number, flag: number) => void} */
    tell_flag: function (field, flag) {
        Module.told[UTF8ToString(field)] = flag !== 0;
    },
});
