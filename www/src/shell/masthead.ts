import { button, element, pixelIcon } from './dom';
import { type Language, language } from './language';

const LETTERS: Record<string, string> = {
  r: '...... ...... ##.### ###### ###... ##.... ##.... ##.... ##....',
  e: '....... ....... .#####. ##...## ##...## ####### ##..... ##...## .#####.',
  t: '.##... .##... ###### .##... .##... .##... .##... .##.## ..###.',
  o: '....... ....... .#####. ##...## ##...## ##...## ##...## ##...## .#####.',
  a: '....... ....... .#####. .....## .###### ##...## ##...## ##..### .###.##',
  s: '....... ....... .###### ##..... ##..... .#####. .....## .....## ######.',
};
/** One colour a scanline, as the old machines painted their title screens. */
const SCANLINES = ['#fffbe8', '#fffbe8', '#fff0b3', '#ffd76e', '#ffb454', '#ff8f57', '#ff6f61', '#e8517a', '#c2418f'];

function wordmark(): SVGSVGElement {
  const rows = SCANLINES.map((_, y) =>
    [...'retroraster']
      .map((letter) => LETTERS[letter].split(' ')[y])
      .join('.')
      .replaceAll('#', String(y)),
  );
  return pixelIcon(rows, Object.fromEntries(SCANLINES.entries()));
}

/** The name, what it is, the way to the manual, and the language switch. */
export function masthead(choose: (language: Language) => void): HTMLElement {
  const tagline = {
    en: 'Retro raster tricks for web games, in WebAssembly SIMD',
    ko: '그 시절 래스터 기법을 웹 게임에, WebAssembly SIMD로',
  };
  const other = { en: '한국어', ko: 'English' };
  return element(
    'header',
    { class: 'masthead' },
    element('h1', { 'aria-label': 'retroraster' }, wordmark()),
    element('p', {}, tagline),
    element(
      'div',
      { class: 'links' },
      element(
        'a',
        { class: 'to-manual', href: { en: 'manual/index.html', ko: 'manual/index.ko.html' } },
        { en: 'Manual', ko: '설명서' },
      ),
      button(other, () => choose(language() === 'en' ? 'ko' : 'en'), { lang: { en: 'ko', ko: 'en' } }),
    ),
  );
}
