/**
 * Follows each pointer from when it goes down on `target` until it lifts, wherever it strays.
 * `move` also gets the same pointer's last event, unless it has just gone down. `end` runs when none is left.
 */
export function followPointers(
  target: HTMLElement,
  move: (event: PointerEvent, last?: PointerEvent) => void,
  end?: () => void,
): void {
  const lastEvents = new Map<number, PointerEvent>();
  const follow = (event: PointerEvent, last?: PointerEvent) => {
    lastEvents.set(event.pointerId, event);
    move(event, last);
  };
  target.addEventListener('pointerdown', (event) => {
    // Capturing a locked pointer throws.
    if (document.pointerLockElement) return;
    target.setPointerCapture(event.pointerId);
    follow(event);
  });
  target.addEventListener('pointermove', (event) => {
    if (target.hasPointerCapture(event.pointerId)) follow(event, lastEvents.get(event.pointerId));
  });
  target.addEventListener('lostpointercapture', () => {
    // Asking again also forgets a pointer that lifted while the tab was away.
    for (const id of lastEvents.keys()) if (!target.hasPointerCapture(id)) lastEvents.delete(id);
    if (lastEvents.size === 0) end?.();
  });
  target.addEventListener('contextmenu', (event) => event.preventDefault());
}

/** Whether an explanation has the picture's clicks. */
export const isPointedAt = (canvas: HTMLElement): boolean => canvas.classList.contains('pointed-at');
