/** The bundler imports a scene as its text. */
declare module '*.cub' {
  const text: string;
  export default text;
}
