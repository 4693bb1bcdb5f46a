// The part of a link's fragment that comes before its cells.

/** @param {import("./news").Status} status */
export function settingsFragment(status) {
    const {view, rate, theme, running} = status;
    return `v=1&view=${view}&theme=${theme}&rate=${rate}${running ? "" : "&paused"}`;
}
