import { followPointers, isPointedAt } from '../shell/pointers';

/** A locked pointer turns the view as far in this many pixels as a drag across the whole screen does. */
const LOCKED_WIDTH = 1000;

/** Reports drags on the canvas, in widths of it. A click of the mouse locks the pointer, which then needs no drag. */
export function listenToLooking(canvas: HTMLCanvasElement, look: (right: number, down: number) => void): void {
  let dragged = 0;
  const isLocked = () => document.pointerLockElement === canvas;
  followPointers(canvas, (event, last) => {
    if (!last) {
      dragged = 0;
      return;
    }
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    dragged += Math.abs(right) + Math.abs(down);
    look(right / canvas.clientWidth, down / canvas.clientWidth);
  });
  canvas.classList.add('looks');
  canvas.addEventListener('pointerup', async ({ pointerType }) => {
    if (pointerType !== 'mouse' || dragged > 4 || isLocked() || isPointedAt(canvas)) return;
    try {
      await canvas.requestPointerLock();
    } catch {
      // Browsers refuse for a moment after Esc. Dragging still works.
    }
  });
  canvas.addEventListener('mousemove', ({ movementX, movementY }) => {
    if (isLocked()) look(movementX / LOCKED_WIDTH, movementY / LOCKED_WIDTH);
  });
}
