/** The value of one control. Assigning to it moves the control and applies the value. */
export interface Setting<Value> {
  value: Value;
}

/** What every setting is made from. */
export interface SettingOptions<Value> {
  /** Its name in the address, which is a promise. Without one it stays out of the address. */
  key?: string;
  /** The default. */
  value: Value;
  /** Runs at once with the first value, and again at each change. */
  apply?: (value: Value) => void;
}

/** How a setting reads in the address, and how it shows on the page. */
export interface Binding<Value> {
  parse(text: string): Value | undefined;
  format(value: Value): string;
  show(value: Value): void;
}

/** One tab's settings, as the address holds them: only those that differ from their defaults. */
export class Settings {
  readonly #readers: (() => void)[] = [];
  readonly #onChange: () => void;
  #parameters: URLSearchParams;

  constructor(parameters: URLSearchParams, onChange: () => void) {
    this.#parameters = new URLSearchParams(parameters);
    this.#onChange = onChange;
  }

  get parameters(): URLSearchParams {
    return new URLSearchParams(this.#parameters);
  }

  set parameters(parameters: URLSearchParams) {
    this.#parameters = new URLSearchParams(parameters);
    for (const read of this.#readers) read();
  }

  add<Value>({ key, value: standard, apply }: SettingOptions<Value>, binding: Binding<Value>): Setting<Value> {
    const read = (): Value => {
      const text = key ? this.#parameters.get(key) : null;
      return (text === null ? undefined : binding.parse(text)) ?? standard;
    };
    let current = read();
    const take = (value: Value) => {
      current = value;
      if (key && value === standard) this.#parameters.delete(key);
      else if (key) this.#parameters.set(key, binding.format(value));
      binding.show(value);
      apply?.(value);
      // One that is not in the address changes neither it nor the program.
      if (key) this.#onChange();
    };
    take(current);
    if (key) this.#readers.push(() => read() === current || take(read()));
    return {
      get value() {
        return current;
      },
      set value(value) {
        if (value !== current) take(value);
      },
    };
  }
}
