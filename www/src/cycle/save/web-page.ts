// One HTML file that plays a picture. It is built as a document, so that the artist's title can only be text.
import type { IndexedBitmap } from 'retroraster';
import { base64Of } from '../../shell/base64';
import { element } from '../../shell/dom';
import type { Saved } from './player';
import player from './player.ts?standalone';

const STYLE = 'html,body,canvas{display:block;width:100%;height:100%;margin:0}html{background:#0d0a15}';
const EMBEDDED_WIDTH = 640;

export function webPage(
  { width, height, indices, palette, ranges }: IndexedBitmap,
  title: string,
  blend: boolean,
): Uint8Array {
  const saved: Saved = { width, height, ranges, blend, indices: base64Of(indices), palette: base64Of(palette) };
  const page = document.implementation.createHTMLDocument(title);
  page.head.prepend(element('meta', { charset: 'utf-8' }));
  page.head.append(
    element('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    element('link', { rel: 'icon', href: 'data:,' }),
    element('style', {}, STYLE),
  );
  page.body.append(
    element('canvas', { role: 'img', 'aria-label': title }),
    element('script', { type: 'application/json' }, JSON.stringify(saved)),
    element('script', { type: 'module' }, player),
  );
  return new TextEncoder().encode(`<!doctype html>\n${page.documentElement.outerHTML}\n`);
}

/** The line that puts the saved page into another, at a whole-number size where it is enlarged. */
export function embedLine(picture: IndexedBitmap, title: string, file: string): string {
  const scale = Math.floor(EMBEDDED_WIDTH / picture.width) || EMBEDDED_WIDTH / picture.width;
  const [width, height] = [picture.width, picture.height].map((side) => Math.round(side * scale));
  return element('iframe', { src: encodeURIComponent(file), title, width, height, style: 'border:0' }).outerHTML;
}
