// The page: it shows the tab that the address names, keeps the address up to date, and runs the loop.
import { init, loop } from 'retroraster';
import { formatAddress, parseAddress } from './shell/address';
import { element, fill, pixelIcon } from './shell/dom';
import { droppedFiles, unpacked } from './shell/files';
import { listenToKeys } from './shell/keyboard';
import { browserLanguage, isLanguage, type Language, say, showLanguage } from './shell/language';
import { UNREADABLE } from './shell/late-opener';
import { downloaded, reloadIfReachable } from './shell/lazy';
import { masthead } from './shell/masthead';
import { Notices } from './shell/notices';
import { Playback } from './shell/playback';
import { TabView } from './shell/tab-view';
import { ICON_COLORS, TABS, type TabEntry, tabForFiles } from './tabs';

// Safari throws when the address is replaced over 100 times in 30 seconds.
const MILLISECONDS_BETWEEN_ADDRESSES = 350;
/** The state of a history entry that the page has shown. */
const VISITED = 'visited';

const playback = new Playback();
const views = new Map<TabEntry, TabView>();
const starts = new Map<TabEntry, Promise<void>>();
const main = element('main');
const links = TABS.map(({ id, icon, title, subtitle }) =>
  element(
    'a',
    { href: `#${id}` },
    pixelIcon(icon, ICON_COLORS),
    element('b', {}, title),
    element('small', {}, subtitle),
  ),
);
let entry = TABS[0];
let view: TabView | undefined;
let chosenLanguage: Language | undefined;
let hasFailed = false;
let knownHash = '';
let isAddressResting = false;

function addressOf(tab: TabEntry): string {
  const settings = views.get(tab)?.settings.parameters ?? new URLSearchParams();
  if (chosenLanguage) settings.set('lang', chosenLanguage);
  return formatAddress({ tab: tab.id, settings });
}

function writeAddress(): void {
  for (const [index, tab] of TABS.entries()) links[index].href = addressOf(tab);
  // An address that the visitor has just changed is theirs, until `followAddress` has read it.
  if (!view || isAddressResting || location.hash !== knownHash) return;
  if (addressOf(entry) === (knownHash || `#${TABS[0].id}`)) return;
  history.replaceState(VISITED, '', addressOf(entry));
  knownHash = location.hash;
  isAddressResting = true;
  setTimeout(() => {
    isAddressResting = false;
    writeAddress();
  }, MILLISECONDS_BETWEEN_ADDRESSES);
}

function translate(): void {
  showLanguage(chosenLanguage ?? browserLanguage());
  document.title = `${say(entry.title)} · retroraster`;
}

function showFailure(fault: unknown): void {
  const notices = new Notices();
  notices.failed({ en: 'The demo could not start', ko: '데모를 시작하지 못했습니다' }, fault, retry);
  fill(main, notices.element);
  view = undefined;
  hasFailed = true;
}

async function retry(): Promise<void> {
  await followAddress();
  if (hasFailed) await reloadIfReachable();
}

/** A new address may name a language. One that Back or Forward returns to only tells what the language was then. */
function takeLanguage(asked: string | null): void {
  const isReturn = history.state === VISITED;
  if (isLanguage(asked) && !(isReturn && chosenLanguage)) chosenLanguage = asked;
  if (!isReturn) history.replaceState(VISITED, '');
}

async function followAddress(): Promise<void> {
  knownHash = location.hash;
  const { tab: id, settings } = parseAddress(knownHash);
  const wanted = TABS.find((tab) => tab.id === id) ?? TABS[0];
  takeLanguage(settings.get('lang'));
  settings.delete('lang');
  view?.input.releaseAll();
  view = undefined;
  hasFailed = false;
  entry = wanted;
  for (const [index, tab] of TABS.entries()) links[index].ariaCurrent = tab === wanted ? 'page' : null;
  translate();
  try {
    const [{ tab }] = await Promise.all([downloaded(wanted.load()), init()]);
    if (entry !== wanted) return;
    view = views.get(wanted) ?? new TabView(tab, playback, settings, writeAddress);
    views.set(wanted, view);
    if (view.element.parentNode !== main) fill(main, view.element);
    view.settings.parameters = settings;
    translate();
    writeAddress();
    if (!starts.has(wanted)) starts.set(wanted, view.start());
    await starts.get(wanted);
  } catch (fault) {
    views.delete(wanted);
    starts.delete(wanted);
    if (entry === wanted) showFailure(fault);
  }
}

async function takeDrop(transfer: DataTransfer): Promise<void> {
  try {
    const files = await unpacked(await droppedFiles(transfer));
    const taker = await tabForFiles(files, entry);
    if (taker !== entry) history.pushState(null, '', addressOf(taker));
    if (taker !== entry || !view) await followAddress();
    await starts.get(taker);
    await views.get(taker)?.open(files);
  } catch (fault) {
    view?.notices.failed(UNREADABLE, fault);
  }
}

function listenToDrops(): void {
  const markDragging = (isDragging: boolean) => document.body.classList.toggle('dragging', isDragging);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    markDragging(true);
  });
  addEventListener('dragleave', () => markDragging(false));
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    markDragging(false);
    takeDrop(event.dataTransfer);
  });
}

document.body.append(
  masthead((language) => {
    chosenLanguage = language;
    translate();
    writeAddress();
  }),
  element('nav', { 'aria-label': { en: 'Demos', ko: '데모' } }, ...links),
  main,
  element(
    'footer',
    {},
    {
      en: 'Every picture here is drawn by code. Your files never leave this browser. MIT OR Apache-2.0.',
      ko: '이 페이지의 그림은 모두 코드로 그렸습니다. 불러온 파일은 브라우저 밖으로 나가지 않습니다. MIT OR Apache-2.0.',
    },
    element('br'),
    {
      en: 'The games’ Korean is set in Galmuri, by Lee Minseo: ',
      ko: '게임 속 한글은 Lee Minseo 님의 갈무리(Galmuri) 글꼴입니다: ',
    },
    element('a', { href: 'font-licence.txt' }, 'SIL Open Font License 1.1'),
  ),
);
addEventListener('hashchange', followAddress);
// A link to the address on show changes nothing by itself.
for (const link of links) link.addEventListener('click', () => hasFailed && link.hash === location.hash && retry());
listenToKeys(
  () => view?.player,
  () => [...views.values()].map(({ input }) => input),
);
listenToDrops();
followAddress();
loop((seconds) => view?.frame(playback.paused ? 0 : seconds));
