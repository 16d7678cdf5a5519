import { make } from '../markup.js';
import { amountsOf, TRAVEL, type WidgetFinger } from './fingers.js';
import { WAYS, type WidgetPlan } from './widgets.js';

const CROSS =
  'M39 1h22q6 0 6 6v26h26q6 0 6 6v22q0 6-6 6h-26v26q0 6-6 6h-22q-6 0-6-6v-26h-26q-6 0-6-6v-22q0-6 6-6h26v-26q0-6 6-6z';
/** In the order of `WAYS`. */
const TURNS = [270, 90, 0, 180];

/** A widget's elements. They last as long as the widget, since a finger belongs to the element that it came down on. */
export interface WidgetView {
  /** A floating stick's zone, and then the widget. */
  readonly elements: readonly HTMLElement[];
  draw(plan: WidgetPlan, finger: WidgetFinger | undefined, label: string): void;
}

const setPart = (element: Element, name: string, pressed: unknown): void =>
  element.setAttribute('part', pressed ? `${name} pressed` : name);

const makeArm = (turn: number): SVGElement =>
  make<SVGElement>(
    'g',
    { transform: `rotate(${turn} 50 50)` },
    make('rect', { class: 'arm', x: '35', y: '3', width: '30', height: '32', rx: '4' }),
    make('path', { class: 'tip', d: 'M43 21l7-7l7 7' }),
  );

export function createWidgetView({ key, kind, floating, targets }: WidgetPlan): WidgetView {
  const arms = kind === 'dpad' ? TURNS.map(makeArm) : [];
  const knob = make('div', { part: 'knob', class: 'knob' });
  const text = new Text();
  const cross = make('svg', { viewBox: '0 0 100 100' }, make('path', { class: 'cross', d: CROSS }), ...arms);
  const facts = { 'data-key': key, 'data-action': targets.find(Boolean)?.action.name ?? '' };
  const role = kind === 'button' ? 'button' : 'img';
  const widget = make(
    'div',
    { class: `widget ${kind}`, role, ...facts },
    { button: text, stick: knob, dpad: cross }[kind],
  );

  return {
    elements: floating ? [make('div', { part: 'zone', class: 'zone', 'data-key': key }), widget] : [widget],
    draw(plan, finger, label) {
      const amounts = finger ? amountsOf(finger) : [];
      const reach = ((finger?.home.box.width ?? 0) / 2) * TRAVEL;
      const along = (tilt = 0, lane: number): number => (plan.targets[lane + +(tilt > 0)] ? tilt * reach : 0);
      if (text.data !== label) widget.setAttribute('aria-label', label);
      if (text.data !== label) text.data = label;
      setPart(widget, kind, finger);
      widget.style.translate = floating && finger ? `${finger.shiftX}px ${finger.shiftY}px` : '';
      knob.style.translate = `${along(finger?.x, 0)}px ${along(finger?.y, 2)}px`;
      for (const [index, arm] of arms.entries()) {
        setPart(arm, WAYS[index], amounts[index]);
        arm.style.display = plan.targets[index] ? '' : 'none';
      }
    },
  };
}
