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

/** The bundler makes a module a program of its own, with all that it imports, and gives its text. */
declare module '*?standalone' {
  const program: string;
  export default program;
}
