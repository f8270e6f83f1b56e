// The site serves a feature's scripts without `static/` in their path.
declare module "*/live/site.js" {
  const site: typeof import("../../live/static/site.js");
  export = site;
}
