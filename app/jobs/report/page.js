// Shows the gallery that page.c wrote into this page. film.h explains the frames.

/**
 * @typedef {{width: number, height: number, period: number, dx: number, dy: number,
 *            stride: number, frames: string, marked: string, outputs: string}} Film
 * @typedef {{texts: string[], keys: number[], rle: string, command?: string, film: Film}} Row
 * @typedef {{name: string, isNumber: boolean, hasKeys: boolean}} Column
 * @typedef {{title: string, notes: string[], columns: Column[], hasChart: boolean,
 *            rows: Row[], filterExample: string, filter: string, sortColumn: number,
 *            isDescending: boolean}} Report
 */

const BASE = 26;
const FIRST_HIGH_DIGIT = "A".charCodeAt(0);
const FIRST_LAST_DIGIT = "a".charCodeAt(0);
const CHART_BARS = 30;
const SHORT_ITEM = 13; // An item of a list with up to this many letters stays on one line.
// Pixels, as little-endian RGBA.
const DEAD = 0xff000000;
const BORN = 0xff70d8ff;
const OLD = 0xffffc862;
const MARKED = 0xff78e068;
const OUTPUT = 0xff3030b0;

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function add(parent, tag, text = "", className = "") {
    const child = document.createElement(tag);
    child.textContent = text;
    child.className = className;
    return parent.appendChild(child);
}

/** @type {Report} */
const report = JSON.parse(byId("report").textContent ?? "");
const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const moving = /** @type {HTMLInputElement} */ (byId("moving"));

/**
 * Lists the cells of a frame, by their places in reading order.
 * @param {string} frame
 */
function cellsOf(frame) {
    const cells = [];
    for (let i = 0, cell = 0, gap = 0; i < frame.length; i++) {
        const digit = frame.charCodeAt(i);
        if (digit < FIRST_LAST_DIGIT) {
            gap = (gap + digit - FIRST_HIGH_DIGIT) * BASE;
            continue;
        }
        cell += gap + digit - FIRST_LAST_DIGIT;
        cells.push(cell++);
        gap = 0;
    }
    return cells;
}

class Projector {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Film} film
     */
    constructor(canvas, film) {
        this.film = film;
        this.frames = film.frames.split(",");
        this.marked = cellsOf(film.marked);
        this.outputs = cellsOf(film.outputs);
        this.frame = -1;
        this.shownAt = 0;
        // Short periods would only flicker at full speed.
        this.interval = Math.max(33, Math.min(400, 1000 / this.frames.length));
        this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        this.image = new ImageData(film.width, film.height);
        this.pixels = new Uint32Array(this.image.data.buffer);
        this.advance();
    }

    /**
     * How far the window moves on reaching this frame.
     * @param {number} distance
     */
    pan(distance) {
        const at = (/** @type {number} */ frame) =>
            Math.trunc((distance * frame * this.film.stride) / this.film.period);
        return at(this.frame) - at(this.frame - 1);
    }

    advance() {
        const { width, height, dx, dy } = this.film;
        this.frame = (this.frame + 1) % this.frames.length;
        const before = this.pixels.map((pixel) => (pixel === OUTPUT ? DEAD : pixel));
        this.pixels.fill(DEAD);
        const right = this.pan(dx);
        const down = this.pan(dy);
        for (let y = Math.max(0, -down); this.frame > 0 && y < height - Math.max(0, down); y++) {
            for (let x = Math.max(0, -right); x < width - Math.max(0, right); x++) {
                if (before[(y + down) * width + x + right] !== DEAD) {
                    this.pixels[y * width + x] = OLD;
                }
            }
        }
        for (const cell of cellsOf(this.frames[this.frame])) {
            this.pixels[cell] = this.pixels[cell] !== DEAD ? DEAD : this.frame > 0 ? BORN : OLD;
        }
        for (const cell of this.marked) {
            this.pixels[cell] = this.pixels[cell] !== DEAD ? MARKED : DEAD;
        }
        for (const cell of this.outputs) {
            this.pixels[cell] = this.pixels[cell] !== DEAD ? this.pixels[cell] : OUTPUT;
        }
        this.context.putImageData(this.image, 0, 0);
    }
}

/** @type {Map<Element, Film>} */
const films = new Map();
// Only the pictures in sight have one.
/** @type {Map<Element, Projector>} */
const projectors = new Map();

const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
        const film = films.get(target);
        if (isIntersecting && film && target instanceof HTMLCanvasElement) {
            projectors.set(target, new Projector(target, film));
        } else {
            projectors.delete(target);
        }
    }
}, { rootMargin: "200px" });

/** @param {number} now */
function animate(now) {
    for (const projector of moving.checked ? projectors.values() : []) {
        if (projector.frames.length > 1 && now - projector.shownAt >= projector.interval) {
            projector.shownAt = now;
            projector.advance();
        }
    }
    requestAnimationFrame(animate);
}

/**
 * By the copy event, since navigator.clipboard is missing on a page served over plain HTTP.
 * @param {HTMLButtonElement} button
 * @param {string} label
 * @param {string} text
 */
function copy(button, label, text) {
    const fill = (/** @type {ClipboardEvent} */ event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
    };
    document.addEventListener("copy", fill);
    button.textContent = document.execCommand("copy") ? "Copied" : "Not allowed";
    document.removeEventListener("copy", fill);
    setTimeout(() => { button.textContent = label; }, 1500);
}

/** The columns that some row fills. */
const columns = report.columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ index }) => report.rows.some((row) => row.texts[index] !== ""));

const lines = report.rows.map((row) => {
    const line = add(byId("rows"), "tr");
    const picture = add(line, "td");
    const canvas = add(picture, "canvas");
    canvas.width = row.film.width;
    canvas.height = row.film.height;
    const zoom = Math.max(report.hasChart ? 1 : 2, Math.floor(96 / canvas.height));
    canvas.style.width = `${zoom * canvas.width}px`;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `Row ${row.texts[0]}`);
    films.set(canvas, row.film);
    watcher.observe(canvas);
    for (const { index, isNumber } of columns) {
        const cell = add(line, "td", "", isNumber ? "number" : "");
        // A list wraps between its items, and a place such as (3, -4) never does.
        for (const item of row.texts[index].split(/(?<=, )(?!-?\d+\))|(?<= \+ )/)) {
            const box = add(cell, "span", "", item.length <= SHORT_ITEM ? "item whole" : "item");
            item.split(/(\(-?\d+, -?\d+\))/)
                .forEach((piece, at) => add(box, "span", piece, at % 2 ? "whole" : ""));
        }
    }
    // A hunt has too many columns to spare one for the button.
    const buttons = report.hasChart ? add(line, "td", "", "buttons") : picture;
    const copies = { "Copy RLE": row.rle, "Copy command": row.command };
    for (const [label, text] of Object.entries(copies)) {
        if (text !== undefined) {
            const button = add(buttons, "button", label);
            button.addEventListener("click", () => copy(button, label, text));
        }
    }
    return { row, line };
});

/**
 * Only A to Z change, as in the printed table's filter.
 * @param {string} text
 */
function lowerCase(text) {
    return text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/**
 * A word must be in the row, or after a '-' must not; "score>10" compares a column.
 * select.c does the same for the printed table.
 * @param {Row} row
 * @param {string} word
 */
function matches(row, word) {
    const [, name, sign, number] = /^([a-z]+)([<>]=?|=)([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)$/
        .exec(word) ?? [];
    const at = report.columns.findIndex((each) => each.hasKeys && lowerCase(each.name) === name);
    if (at >= 0) {
        const found = "<=>"[Math.sign(row.keys[at] - Number(number)) + 1];
        return row.texts[at] !== "" && sign.includes(found);
    }
    const text = lowerCase(row.texts.join("\n"));
    return /^-\D/.test(word) ? !text.includes(word.slice(1)) : word === "-" || text.includes(word);
}

function applyFilter() {
    const words = lowerCase(filter.value).split(/\s+/);
    for (const { row, line } of lines) {
        line.hidden = !words.every((word) => matches(row, word));
    }
    const shown = lines.filter(({ line }) => !line.hidden).length;
    byId("shown").textContent = `${shown} of ${lines.length} rows`;
}

/**
 * The keys of a column of texts are their ranks, so all columns sort alike.
 * @param {number} index
 * @param {HTMLElement} header
 */
function sortBy(index, header, isDescending = header.getAttribute("aria-sort") === "ascending") {
    const sign = isDescending ? -1 : 1;
    byId("names").querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const isBlank = (/** @type {Row} */ row) => Number(row.texts[index] === "");
    const sorted = [...lines].sort(({ row: a }, { row: b }) =>
        isBlank(a) - isBlank(b) || sign * (a.keys[index] - b.keys[index]));
    byId("rows").append(...sorted.map(({ line }) => line));
}

function drawChart() {
    const [count, share, name, code] = ["Count", "Share", "Name", "Apgcode"].map((wanted) =>
        report.columns.findIndex((column) => column.name === wanted));
    const objects = report.rows.filter((row) => row.keys[share] > 0)
        .sort((a, b) => b.keys[count] - a.keys[count]).slice(0, CHART_BARS);
    byId("chart").hidden = objects.length === 0;
    for (const { texts, keys } of objects) {
        const line = add(byId("chart"), "div");
        add(line, "span", texts[name] || texts[code], "name");
        const plot = add(line, "span");
        const length = Math.log1p(keys[count]) / Math.log1p(objects[0].keys[count]);
        add(plot, "span", "", "bar").style.width = `${75 * length}%`;
        add(plot, "span", `${texts[count]} (${texts[share]})`);
    }
}

document.title = byId("title").textContent = report.title;
for (const note of report.notes) {
    add(byId("notes"), "p", note);
}
add(byId("names"), "th", "Picture");
for (const column of columns) {
    const header = add(byId("names"), "th", "", column.isNumber ? "number" : "");
    add(header, "button", column.name)
        .addEventListener("click", () => sortBy(column.index, header));
    if (column.index === report.sortColumn) {
        sortBy(column.index, header, report.isDescending);
    }
}
if (report.hasChart) {
    add(byId("names"), "th");
    drawChart();
}
filter.placeholder = `Filter, such as: ${report.filterExample}`;
filter.value = report.filter;
filter.addEventListener("input", applyFilter);
applyFilter();
moving.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
requestAnimationFrame(animate);
