// The part of a link's fragment that comes before its cells.

/** @param {import("./news").Status} status */
export function settingsFragment(status) {
    return `v=1&view=${status.view}&rate=${status.rate}${status.running ? "" : "&paused"}`;
}
