import { element } from './dom';
import type { Input } from './input';
import type { Phrase } from './language';
import { followPointers } from './pointers';

/** A round button beside the thumb stick, which holds an action down. */
export interface PadButton {
  action: string;
  label: Phrase;
  /** One tap holds the action down until the next, which leaves the thumb free. */
  latches?: boolean;
}

const DEAD_ZONE = 0.15;

function thumbStick(input: Input): HTMLElement {
  const knob = element('div', { class: 'knob' });
  const label = { en: 'Thumb stick', ko: '조이스틱' };
  const stick = element('div', { class: 'stick', role: 'img', 'aria-label': label }, knob);
  const tilt = (x: number, y: number) => {
    const length = Math.hypot(x, y);
    const scale = length < DEAD_ZONE ? 0 : 1 / Math.max(1, length);
    input.tilt(x * scale, y * scale);
    knob.style.translate = `${x * scale * 60}% ${y * scale * 60}%`;
  };
  const move = ({ offsetX, offsetY }: PointerEvent) => {
    const radius = stick.clientWidth / 2;
    tilt((offsetX - radius) / (radius * 0.75), (offsetY - radius) / (radius * 0.75));
  };
  followPointers(stick, move, () => tilt(0, 0));
  return stick;
}

function padButton(input: Input, { action, label, latches }: PadButton): HTMLElement {
  const holder = `pad ${action}`;
  const made = element('button', { type: 'button', class: 'pad-button', 'aria-pressed': latches && 'false' }, label);
  const press = () => {
    if (latches) made.ariaPressed = String(input.toggle(action));
    else input.press(action, holder);
  };
  const release = () => input.release(holder);
  // Not at the click, which a second finger never makes.
  followPointers(made, (_, last) => last || press(), release);
  // A click with no pointer comes from a keyboard or a screen reader.
  made.addEventListener('click', ({ detail }) => {
    if (detail !== 0) return;
    press();
    release();
  });
  return made;
}

/** The thumb stick and buttons under the screen. The style sheet shows them on narrow and touch screens. */
export function touchPad(input: Input, buttons: readonly PadButton[]): HTMLElement {
  const right = element('div', { class: 'pad-buttons' }, ...buttons.map((each) => padButton(input, each)));
  return element('div', { class: 'pad' }, thumbStick(input), right);
}
