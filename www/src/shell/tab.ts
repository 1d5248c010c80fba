import type { Display } from 'retroraster';
import type { Caption } from './caption';
import type { Controls } from './controls';
import type { DrawerEntry } from './drawers';
import type { Input, Keys } from './input';
import type { Phrase } from './language';
import type { Notices } from './notices';
import type { Opener } from './opener';
import type { Program } from './program';
import type { PadButton } from './touch-pad';

/** One demonstration. A module exports it as `tab`, and `tabs.ts` lists that module. */
export interface Tab {
  /** What the canvas shows, for someone who cannot see it. */
  description: Phrase;
  /** The screen's width over its height, on a wide page and on a phone. A short window makes it wider. */
  shape: { wide: number; narrow: number };
  /** Whether it draws on the display's context, in the screen's own pixels. That makes each frame dearer. */
  drawsFinely?: boolean;
  /** The actions of `Host.input`. */
  keys?: Keys;
  /** The keys as the page lists them under the screen: key caps, and what they do. */
  keyHints?: readonly (readonly [caps: string[], meaning: Phrase])[];
  /** What a touch screen shows in their place. */
  touchHint?: Phrase;
  /** Buttons beside a thumb stick. Without this there is no touch pad. */
  pad?: readonly PadButton[];
  /** What the visitor may bring to `Scene.opener`, and whether a whole folder makes sense. */
  files?: { hint: Phrase; folder: boolean };
  /** Paragraphs on how the trick works. */
  how: readonly Phrase[];
  /** Things to look for. */
  lookFor: readonly Phrase[];
  /** Runs once, after `init()`, when the tab is first shown. */
  start(host: Host): Scene | Promise<Scene>;
}

/** What the page lends a tab. */
export interface Host {
  canvas: HTMLCanvasElement;
  display: Display;
  input: Input;
  /** The panel beside the screen. */
  controls: Controls;
  /** The group that holds the file pickers. It shows if the tab has `files`. */
  files: Controls;
  /** An empty element under the screen, for the tab's own use. */
  below: HTMLElement;
  notices: Notices;
  caption: Caption;
  /** For the start of a game: lets time run, and scrolls to the screen and its pad. */
  play(): void;
  /** Opens one of `Scene.drawers`, or with an empty name shuts the open one. */
  showDrawer(name: string): Promise<void>;
  /** Has `Scene.program` read again. A change of setting does so by itself. */
  refreshCode(): void;
}

/** A running tab. */
export interface Scene {
  /** Moves on by `seconds`, which is 0 while paused, then draws and presents. It runs only while the tab shows. */
  frame(seconds: number): void;
  /** The size of the frame, for the line under the screen. */
  size(): { width: number; height: number };
  /** A program that draws this scene with the present values. */
  program(): Program;
  /** What can be opened beside the picture, by its name in the address. */
  drawers?: Record<string, DrawerEntry>;
  /** Runs before the first frame, and whenever the screen's width over its height changes. */
  reshape?(shape: number): void;
  /** Takes the visitor's files. */
  opener?: Pick<Opener, 'open'>;
}
