import { type Phrase, setPhraseAttribute, textOf, type Words } from './language';

/** What an element may hold. Strings and phrases always stay text. */
export type Child = Node | Words;

/** `true` sets an attribute with no value, and `false` or `undefined` leaves it out. */
export type Attributes = Record<string, Phrase | string | number | boolean | undefined>;

/** Replaces what an element holds. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.map((child) => (child instanceof Node ? child : textOf(child))));
}

/** Makes an element. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (typeof value === 'object') setPhraseAttribute(made, name, value);
    else made.setAttribute(name, value === true ? '' : String(value));
  }
  fill(made, ...children);
  return made;
}

/** Makes a button that runs `action`. */
export function button(label: Child, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', action);
  return made;
}

/** A decorative picture from rows of characters. A character with no colour is left clear. */
export function pixelIcon(rows: string[], colors: Record<string, string> = { '#': 'currentColor' }): SVGSVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const icon = document.createElementNS(namespace, 'svg');
  icon.setAttribute('viewBox', `0 0 ${rows[0].length} ${rows.length}`);
  icon.setAttribute('aria-hidden', 'true');
  icon.style.setProperty('--columns', String(rows[0].length));
  icon.classList.add('pixel-icon');
  for (const [character, color] of Object.entries(colors)) {
    const squares = rows.flatMap((row, y) => [...row].map((at, x) => (at === character ? `M${x} ${y}h1v1h-1z` : '')));
    const path = icon.appendChild(document.createElementNS(namespace, 'path'));
    path.setAttribute('d', squares.join(''));
    path.setAttribute('fill', color);
  }
  return icon;
}

/** Hands the visitor a file to save. */
export function download(name: string, bytes: Uint8Array, type: string): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
