/** The bundler imports a scene as its text. */
declare module '*.cub' {
  const text: string;
  export default text;
}

/** The bundler copies a picture into the site, and imports its address. */
declare module '*.png' {
  const address: string;
  export default address;
}
