const TOKENS =
  /(\/\/.*)|('[^'\n]*')|\b(import|from|const|let|await|async|new|for|of|if|null|true|false)\b|\b(\d[\d.]*)/g;
const KINDS = ['comment', 'string', 'keyword', 'number'];

/** A program in pieces, each with the class that colours it, if any. The manual's samples are cut up by it too. */
export function tokensOf(code: string): { text: string; kind?: string }[] {
  // `split` yields the plain text, then one slot for each of the pattern's groups.
  return code
    .split(TOKENS)
    .flatMap((text, index) => (text ? { text, kind: KINDS[(index % (KINDS.length + 1)) - 1] } : []));
}
