/** A tab's actions, each with its keys as `KeyboardEvent.code`, which no layout or input method changes. */
export type Keys = Record<string, readonly string[]>;

/** What the player is asking for, from the keyboard, the thumb stick and the touch buttons. */
export class Input {
  /** The thumb stick, from −1 to 1 each way. x grows to the right and y downward. */
  readonly stick = { x: 0, y: 0 };
  readonly #actionOfKey = new Map<string, string>();
  /** The keys and buttons that hold each action down. */
  readonly #holders = new Map<string, Set<string>>();
  readonly #fresh = new Set<string>();
  readonly #latched = new Set<string>();
  readonly #onUse: () => void;

  constructor(keys: Keys, onUse: () => void) {
    this.#onUse = onUse;
    for (const [action, codes] of Object.entries(keys)) {
      this.#holders.set(action, new Set());
      for (const code of codes) this.#actionOfKey.set(code, action);
    }
  }

  /** Whether an action is down. A tap shorter than a frame counts for that frame. */
  held(action: string): boolean {
    return this.pressed(action) || this.#latched.has(action) || (this.#holders.get(action)?.size ?? 0) > 0;
  }

  /** Whether an action went down since the last frame. */
  pressed(action: string): boolean {
    return this.#fresh.has(action);
  }

  /** −1, 0 or 1 from two opposite actions. */
  axis(negative: string, positive: string): number {
    return Number(this.held(positive)) - Number(this.held(negative));
  }

  /** The action that a key stands for. */
  actionOf(code: string): string | undefined {
    return this.#actionOfKey.get(code);
  }

  press(action: string, holder: string): void {
    const holders = this.#holders.get(action);
    if (!holders || holders.has(holder)) return;
    holders.add(holder);
    this.#fresh.add(action);
    this.#onUse();
  }

  release(holder: string): void {
    for (const holders of this.#holders.values()) holders.delete(holder);
  }

  /** Holds an action down with no finger on it, or lets it up again. Tells which. */
  toggle(action: string): boolean {
    this.#onUse();
    if (!this.#latched.delete(action)) this.#latched.add(action);
    return this.#latched.has(action);
  }

  tilt(x: number, y: number): void {
    this.stick.x = x;
    this.stick.y = y;
    if (x !== 0 || y !== 0) this.#onUse();
  }

  releaseAll(): void {
    for (const holders of this.#holders.values()) holders.clear();
    this.tilt(0, 0);
  }

  endFrame(): void {
    // Clearing allocates a new table, even for an empty set.
    if (this.#fresh.size > 0) this.#fresh.clear();
  }
}
