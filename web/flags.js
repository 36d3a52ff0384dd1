// The game's flags, from the page's query. Anyone can write a link, so none of these names a file. Whatever else
// is in a query is ignored, since chats add things of their own to links.

const switches = ["solo", "host", "continue", "autopilot", "spectate", "daily", "weekly"];
const withValues = ["room", "password", "name", "language", "mode", "enemies", "seed", "seats", "wait-for", "net-sim"];

/**
 * @param {URLSearchParams} query
 * @param {URL} page
 * @param {boolean} isHub whether the page came from one
 * @returns {string[]}
 */
export function flagsFrom(query, page, isHub) {
    const given = new Map([...query].map(([key, value]) => [key.trim().toLowerCase(), value.trim()]));
    const isOn = (/** @type {string} */ key) => /^(|1|true|yes|on)$/i.test(given.get(key) ?? "no");
    const flags = switches.filter(isOn).map((key) => `--${key}`);
    for (const key of withValues) if (given.get(key)) flags.push(`--${key}=${given.get(key)}`);
    if (isOn("record")) flags.push("--record=/records");

    const ownServer = `${page.hostname}:${page.port || (page.protocol === "https:" ? 443 : 80)}`;
    const hub = given.get("hub") || (isHub && ownServer);
    if (hub) flags.push(`--hub=${hub}`);

    const hostId = given.get("host") && !isOn("host") ? `${given.get("host")}@` : "";
    if (isOn("connect") || ((given.get("room") || hostId) && !given.has("connect")))
        flags.push(`--connect=${hostId}${ownServer}`);
    else if (given.has("connect")) flags.push(`--connect=${hostId}${given.get("connect")}`);
    return flags;
}
