import type { Words } from '../../bindings/index.js';
import { make } from '../markup.js';
import { type Finger, TRAVEL } from './fingers.js';
import { WAYS, type WidgetPlan } from './widgets.js';

const CROSS =
  'M39 1h22q6 0 6 6v26h26q6 0 6 6v22q0 6-6 6h-26v26q0 6-6 6h-22q-6 0-6-6v-26h-26q-6 0-6-6v-22q0-6 6-6h26v-26q0-6 6-6z';
/** In the order of `WAYS`. */
const TURNS = [270, 90, 0, 180];

const setPart = (element: Element, name: string, pressed: unknown): void =>
  element.setAttribute('part', pressed ? `${name} pressed` : name);

const makeArm = (turn: number): SVGElement =>
  make<SVGElement>(
    'g',
    { transform: `rotate(${turn} 50 50)` },
    make('rect', { class: 'arm', x: '35', y: '3', width: '30', height: '32', rx: '4' }),
    make('path', { class: 'tip', d: 'M43 21l7-7l7 7' }),
  );

/** A widget's elements. They last as long as the widget, since a finger belongs to the element that it came down on. */
export class WidgetView {
  plan: WidgetPlan;
  readonly element: HTMLElement;
  /** A floating stick's zone, and then the widget. */
  readonly elements: readonly HTMLElement[];
  readonly #text = new Text();
  readonly #knob = make('div', { part: 'knob', class: 'knob' });
  readonly #arms = TURNS.map(makeArm);

  constructor(plan: WidgetPlan) {
    const { kind, floating, targets } = plan;
    const cross = make('svg', { viewBox: '0 0 100 100' }, make('path', { class: 'cross', d: CROSS }), ...this.#arms);
    const facts = {
      role: kind === 'button' ? 'button' : 'img',
      'data-action': targets.find(Boolean)?.action.name ?? '',
    };
    const content = { button: this.#text, stick: this.#knob, dpad: cross }[kind];
    this.plan = plan;
    this.element = make('div', { class: `widget ${kind}`, ...facts }, content);
    this.elements = floating ? [make('div', { part: 'zone', class: 'zone' }), this.element] : [this.element];
  }

  /** Some of a widget's actions may be off, so its plan changes while it lasts. */
  update(plan: WidgetPlan, words: Words): this {
    const label = [...new Set(plan.targets.flatMap((target) => (target ? words.name(target.action.name) : [])))];
    this.plan = plan;
    this.#text.data = label.join(', ');
    this.element.setAttribute('aria-label', this.#text.data);
    for (const [index, arm] of this.#arms.entries()) arm.style.display = plan.targets[index] ? '' : 'none';
    return this;
  }

  press(finger: Finger | undefined): void {
    const { kind, targets, floating } = this.plan;
    const radius = (finger?.box.width ?? 0) / 2;
    const [left, right, up, down] = WAYS.map((_, index) => (targets[index] && finger?.amounts[index]) || 0);
    setPart(this.element, kind, finger);
    this.element.style.translate =
      floating && finger ? finger.middle.map((part) => `${part * radius}px`).join(' ') : '';
    this.#knob.style.translate = `${(right - left) * radius * TRAVEL}px ${(down - up) * radius * TRAVEL}px`;
    for (const [index, arm] of this.#arms.entries()) setPart(arm, WAYS[index], finger?.amounts[index]);
  }
}
