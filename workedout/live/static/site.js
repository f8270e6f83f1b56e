/** The root of the site, under whatever path it is hosted. */
export const SITE = new URL("../../../", import.meta.url);

/** Which kernel this host offers. */
export const SETTINGS = new URL("_static/live/kernel.json", SITE);

/** How to start the local server, with make or without it. */
export const SERVE = "“make serve” or “python -m hosting.serve”";

export const isSavingData = () => Boolean(Reflect.get(navigator, "connection")?.saveData);
