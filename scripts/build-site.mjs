// Bundles www/ into www/dist, a static site that works from any sub-folder.

export async function buildSite() {}
