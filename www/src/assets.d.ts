/** The bundler copies a picture into the site, and imports its address. */
declare module '*.png' {
  const address: string;
  export default address;
}

/** The bundler cuts a font to the characters of `hudPhrase`'s Korean. Its ink is rows of `#` and space. */
declare module '*.bdf' {
  const cut: Pick<import('retroraster').Font, 'lineHeight' | 'glyphs'> & { rows: string[] };
  export default cut;
}
