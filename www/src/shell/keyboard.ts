// Decides who gets a key: the game on show, or the control that has the focus.
import type { Input } from './input';

/** A game that is in sight. */
export interface Player {
  input: Input;
  canvas: HTMLCanvasElement;
}

/** Whether a control has a use of its own for a key. */
function usesKey(control: Element, code: string): boolean {
  if (control.matches('select')) return true;
  if (code.startsWith('Arrow')) return control.matches('input[type=range], input[type=radio], pre, .board');
  if (code === 'Enter') return control.matches('input, button, a, .board');
  return code === 'Space' && control.matches('input, button, .board');
}

/**
 * Sends keys to the game that `playing` gives. While it gives none, they work the page as usual.
 * A control that was reached by Tab keeps the keys that it uses. One that a pointer used keeps none, unless it is for typing in.
 */
export function listenToKeys(playing: () => Player | undefined, all: () => Input[]): void {
  let hasPointed = false;
  const releaseAll = () => {
    for (const input of all()) input.releaseAll();
  };
  addEventListener('pointerdown', () => (hasPointed = true), { capture: true });
  addEventListener('keydown', (event) => {
    const { code, target } = event;
    if (code === 'Tab') {
      hasPointed = false;
      document.body.classList.remove('playing');
    }
    const player = playing();
    if (!player || !(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches('textarea') || (!hasPointed && usesKey(target, code))) return;
    const action = player.input.actionOf(code);
    // The focus moves now and not at the click, so that Tab still goes on from the control, and an open list stays open.
    const startsPlaying = hasPointed ? !code.startsWith('Shift') : action && !target.matches('input, pre');
    if (startsPlaying) {
      document.body.classList.add('playing');
      player.canvas.focus({ preventScroll: true });
    }
    // Players press Space even where it does nothing, and it must not scroll the game away.
    if (action || (code === 'Space' && document.activeElement === player.canvas)) event.preventDefault();
    if (action) player.input.press(action, code);
  });
  addEventListener('keyup', (event) => {
    // macOS sends no keyup for a key that is let go under Command.
    if (event.key === 'Meta') releaseAll();
    for (const input of all()) input.release(event.code);
  });
  addEventListener('blur', releaseAll);
}
