/** The languages of the page. */
export type Language = 'en' | 'ko';

/** The same words in each language. */
export type Phrase = Record<Language, string>;

/** A phrase, or a string that reads the same in every language. */
export type Words = Phrase | string;

// Weak, so that a node which leaves the page needs no unregistering.
const texts = new WeakMap<Node, Words>();
const attributes = new WeakMap<Node, Record<string, Phrase>>();
let current: Language = 'en';

/** The language on show. */
export const language = (): Language => current;

/** The words in the language on show. */
export const say = (words: Words): string => (typeof words === 'string' ? words : words[current]);

/** Whether a string names one of the page's languages. */
export const isLanguage = (tag: string | null): tag is Language => tag === 'en' || tag === 'ko';

/** The first of the browser's languages that the page speaks. */
export const browserLanguage = (): Language =>
  navigator.languages.map((tag) => tag.split('-')[0].toLowerCase()).find(isLanguage) ?? 'en';

/** A text node that follows the language. */
export function textOf(words: Words): Text {
  const node = new Text(say(words));
  texts.set(node, words);
  return node;
}

/** Sets an attribute that follows the language. */
export function setPhraseAttribute(element: Element, name: string, phrase: Phrase): void {
  element.setAttribute(name, say(phrase));
  attributes.set(element, { ...attributes.get(element), [name]: phrase });
}

/** Brings everything in the document into `next`. Run it again after attaching nodes that were away. */
export function showLanguage(next: Language): void {
  current = next;
  document.documentElement.lang = next;
  const walker = document.createTreeWalker(document.body);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const words = texts.get(node);
    if (words) node.nodeValue = say(words);
    if (!(node instanceof Element)) continue;
    for (const [name, phrase] of Object.entries(attributes.get(node) ?? {})) node.setAttribute(name, say(phrase));
  }
}
