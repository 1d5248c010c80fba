import { parseNumber } from './address';
import { type Attributes, button, element, fill } from './dom';
import type { Phrase, Words } from './language';
import type { Setting, SettingOptions, Settings } from './settings';

interface ControlOptions<Value> extends SettingOptions<Value> {
  label: Phrase;
}

interface SliderOptions extends ControlOptions<number> {
  min: number;
  max: number;
  step: number;
  /** How the value reads beside the label. */
  format?: (value: number) => string;
}

interface ChoiceOptions<Value> extends ControlOptions<Value> {
  choices: readonly (readonly [value: Value, label: Words])[];
}

/** A setting, with the row of the panel that holds its control. */
export type Control<Value> = Setting<Value> & { readonly row: HTMLElement };

export type Counter = Control<number> & { setEnd(end: number): void };

let idCount = 0;

/** Adds native, labelled controls to one part of a tab's panel. */
export class Controls {
  /** Where the controls go. Other elements may be appended too. */
  readonly element: HTMLElement;
  readonly #settings: Settings;

  constructor(parent: HTMLElement, settings: Settings) {
    this.element = parent;
    this.#settings = settings;
  }

  /** Starts a titled group, here or in `parent`. */
  group(title: Phrase, parent = this.element): Controls {
    return new Controls(parent.appendChild(element('fieldset', {}, element('legend', {}, title))), this.#settings);
  }

  slider(options: SliderOptions): Control<number> {
    const { min, max, step, format = String } = options;
    const input = element('input', { type: 'range', min, max, step });
    const reading = element('span', { class: 'reading', 'aria-hidden': 'true' });
    const row = this.#row('slider', options.label, input, reading);
    const show = (value: number) => {
      input.value = String(value);
      input.setAttribute('aria-valuetext', format(value));
      input.style.setProperty('--filled', `${(100 * (value - min)) / (options.max - min || 1)}%`);
      fill(reading, format(value));
    };
    const setting = this.#settings.add(options, { parse: (text) => parseNumber(text, options), format: String, show });
    input.addEventListener('input', () => {
      setting.value = input.valueAsNumber;
    });
    return Object.assign(setting, { row });
  }

  /** A slider over the whole numbers up to an end that moves, such as a frame's rows. */
  counter(label: Phrase, value: number): Counter {
    const options = { label, value, min: 0, max: Math.max(1, value), step: 1 };
    const control = this.slider(options);
    const input = control.row.querySelector('input') as HTMLInputElement;
    return Object.assign(control, {
      setEnd(end: number) {
        if (end === options.max) return;
        options.max = end;
        input.max = String(end);
        const kept = Math.min(control.value, end);
        // By way of another value, so that the control is drawn again.
        control.value = -1;
        control.value = kept;
      },
    });
  }

  toggle(options: ControlOptions<boolean>): Control<boolean> {
    const input = element('input', { type: 'checkbox', role: 'switch' });
    const row = this.#row('toggle', options.label, input);
    const setting = this.#settings.add(options, {
      parse: (text) => (text === '1' || text === '0' ? text === '1' : undefined),
      format: (value) => (value ? '1' : '0'),
      show(value) {
        input.checked = value;
      },
    });
    input.addEventListener('change', () => {
      setting.value = input.checked;
    });
    return Object.assign(setting, { row });
  }

  /** Puts two switches with short labels on one line, where the first now is. */
  pair({ row: left }: Control<boolean>, { row: right }: Control<boolean>): void {
    const line = element('div', { class: 'pair' });
    left.before(line);
    line.append(left, right);
  }

  choice<Value extends string | number>(options: ChoiceOptions<Value>): Control<Value> {
    const parse = (text: string) => options.choices.find(([value]) => String(value) === text)?.[0];
    const items = options.choices.map(([value, label]) => element('option', { value }, label));
    const select = element('select', {}, ...items);
    const row = this.#row('choice', options.label, select);
    const show = (value: Value) => {
      select.value = String(value);
    };
    const setting = this.#settings.add(options, { parse, format: String, show });
    select.addEventListener('change', () => {
      setting.value = parse(select.value) ?? options.value;
    });
    return Object.assign(setting, { row });
  }

  /** A list whose choices come and go, and so are its owner's to fill. */
  list(label: Phrase): { row: HTMLElement; select: HTMLSelectElement } {
    const select = element('select');
    return { row: this.#row('choice', label, select), select };
  }

  /** A field for text or a colour, which is its owner's to fill and to read. */
  field(label: Phrase, attributes: Attributes): { row: HTMLElement; input: HTMLInputElement } {
    const input = element('input', attributes);
    return { row: this.#row('choice', label, input), input };
  }

  /** A setting of the address that has no control of its own. */
  unseen<Value extends string>(options: SettingOptions<Value>, values: readonly Value[]): Setting<Value> {
    const parse = (text: string) => values.find((value) => value === text);
    return this.#settings.add(options, { parse, format: String, show() {} });
  }

  /** A line of explanation. */
  note(text: Phrase): void {
    this.element.append(element('p', {}, text));
  }

  /** A button that asks for files. */
  picker(label: Phrase, attributes: Attributes, take: (files: File[]) => void): HTMLButtonElement {
    const input = element('input', { type: 'file', hidden: true, ...attributes });
    input.addEventListener('change', () => {
      if (input.files?.length) take([...input.files]);
      // So that the same file, once mended, can be picked again.
      input.value = '';
    });
    const opener = this.button(label, () => input.click());
    opener.after(input);
    return opener;
  }

  /** Buttons that follow one another share a row. */
  button(label: Phrase | Node, action: () => void): HTMLButtonElement {
    const last = this.element.lastElementChild;
    const row = last?.className === 'buttons' ? last : this.element.appendChild(element('div', { class: 'buttons' }));
    return row.appendChild(button(label, action));
  }

  #row(kind: string, label: Phrase, control: HTMLElement, ...between: HTMLElement[]): HTMLElement {
    control.id = `control-${idCount++}`;
    const row = element('div', { class: `control ${kind}` }, element('label', { for: control.id }, label));
    row.append(...between, control);
    return this.element.appendChild(row);
  }
}

/** Labels that more than one tab uses. */
export const LABELS = {
  view: { en: 'View', ko: '화면' },
  speed: { en: 'Speed', ko: '속도' },
  minimap: { en: 'Minimap', ko: '미니맵' },
  resolution: { en: 'Resolution', ko: '해상도' },
  fog: { en: 'Fog', ko: '안개' },
  restart: { en: 'Restart', ko: '다시 시작' },
} satisfies Record<string, Phrase>;

/** The choices of a 3D view's "Resolution" control. */
export const WIDTHS = [160, 320, 640, 1280].map(
  (width) => [width, { en: `${width} wide`, ko: `가로 ${width}` }] as const,
);

/** How a speed reads. */
export const times = (factor: number): string => `${factor.toFixed(1)}×`;
