import { html, nothing, type PropertyDeclarations } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { list, oneOf } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import { create, InputElement, PROPERTY } from '../element.js';
import { onPress } from '../presses.js';
import { type TextOptions, wordingOf } from '../wording.js';
import { type Finger, land, type Placed, pullsOf, slide } from './fingers.js';
import { createPresser, type Presser } from './presser.js';
import { TOUCH_STYLES } from './styles.js';
import { drawWidget } from './view.js';
import { generateSides, isLive, type Plan, planOf, type Widget } from './widgets.js';

export interface TouchOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** The widgets under each thumb, from the edge inward. With neither side given, both are made from the actions. */
  readonly left?: readonly Widget<Of>[];
  readonly right?: readonly Widget<Of>[];
  /** `'auto'`, the default, shows them while touch is in use. */
  readonly show?: 'auto' | 'always' | 'never';
}

/** A touch on a widget is not also a touch on the game, nor the start of a zoom, a selection or a context menu. */
const keepFromPage = {
  passive: false,
  handleEvent(event: Event): void {
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
  },
};

/** `<tickwise-touch>`: on-screen sticks, d-pads and buttons. */
export class TouchControls extends InputElement {
  static readonly tag = 'tickwise-touch';
  static override properties: PropertyDeclarations = { left: PROPERTY, right: PROPERTY, show: {} };
  static override styles = TOUCH_STYLES;

  declare left: TouchOptions['left'];
  declare right: TouchOptions['right'];
  declare show: TouchOptions['show'];

  readonly #fingers = new Map<number, Finger>();
  #plans: Plan[] = [];
  #press: Presser | undefined;
  #touchInUse = matchMedia('(pointer: coarse)').matches;

  protected follow(input: Input): (() => void)[] {
    this.#press = createPresser(input);
    const stopped = new AbortController();
    const options = { capture: true, signal: stopped.signal };
    // On the window, because a finger's widget may be gone before the finger lifts.
    window.addEventListener('pointerdown', (event) => event.pointerType === 'touch' && this.#setInUse(true), options);
    window.addEventListener('pointermove', (event) => this.#move(event), options);
    window.addEventListener('pointerup', (event) => this.#lift(event), options);
    window.addEventListener('pointercancel', (event) => this.#lift(event), options);
    window.addEventListener('blur', () => this.#drop(() => true), { signal: stopped.signal });
    return [
      () => stopped.abort(),
      () => this.#drop(() => true),
      onPress(input, ({ device }) => {
        if (device.kind !== 'touch' && !this.#fingers.size) this.#setInUse(false);
      }),
    ];
  }

  protected draw(input: Input): unknown {
    const shown = this.show === 'always' || (this.show !== 'never' && this.#touchInUse);
    const widgets = this.left || this.right ? [this.left ?? [], this.right ?? []] : generateSides(input);
    const sides = widgets.map((side) =>
      side.map((widget) => planOf(input, widget)).filter((plan) => shown && plan.levers.some(isLive)),
    );
    this.#plans = sides.flat();
    // A finger whose widget has gone must not press the one that takes its place.
    this.#drop(({ on, home }) => !this.#plans.some(({ key }) => key === (on ?? home.plan).key));
    if (!this.#plans.length) return nothing;

    const words = wordingOf(input, this);
    const fingers = [...this.#fingers.values()];
    const draw = (plan: Plan): unknown =>
      drawWidget(
        plan,
        fingers.find(({ on }) => on?.key === plan.key),
        words,
      );
    return html`<div
      class="sides" role="group" aria-label=${words.say('On-screen controls')}
      @pointerdown=${this.#land} @pointermove=${keepFromPage} @touchstart=${keepFromPage} @contextmenu=${keepFromPage}
    >
      <div part="side left-side" class="side left">${repeat(sides[0], (plan) => plan.key, draw)}</div>
      <div part="side right-side" class="side right">${repeat(sides[1], (plan) => plan.key, draw)}</div>
    </div>`;
  }

  #setInUse(inUse: boolean): void {
    if (inUse !== this.#touchInUse) this.requestUpdate();
    this.#touchInUse = inUse;
  }

  #placed(): Placed[] {
    const elements = this.renderRoot.querySelectorAll('.widget');
    return this.#plans.map((plan, index) => ({ plan, box: elements[index].getBoundingClientRect() }));
  }

  #land(event: PointerEvent): void {
    keepFromPage.handleEvent(event);
    const key = (event.target as Element).closest('[data-key]')?.getAttribute('data-key');
    const home = this.#placed().find(({ plan }) => plan.key === key);
    const taken = [...this.#fingers.values()].some(({ on }) => on?.key === key && on?.kind !== 'button');
    if (!home || taken) return;
    this.#fingers.set(event.pointerId, land(home, event));
    this.#move(event);
  }

  #move(event: PointerEvent): void {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    slide(finger, event, () => this.#placed());
    this.#apply(event.timeStamp, false);
  }

  #lift(event: PointerEvent): void {
    if (this.#fingers.delete(event.pointerId)) this.#apply(event.timeStamp, event.type === 'pointercancel');
  }

  #drop(lost: (finger: Finger) => boolean): void {
    const gone = [...this.#fingers].filter(([, finger]) => lost(finger));
    for (const [id] of gone) this.#fingers.delete(id);
    if (gone.length) this.#apply(performance.now(), true);
  }

  #apply(time: number, cancelled: boolean): void {
    this.#press?.([...this.#fingers.values()].flatMap(pullsOf), time, cancelled);
    this.requestUpdate();
  }
}

/** Makes on-screen controls for the input's actions. They cover the viewport once they are put in the page. */
export function touchControls<Of extends Definitions>(input: Input<Of>, options: TouchOptions<Of> = {}): TouchControls {
  const rules = { left: list, right: list, show: oneOf(['auto', 'always', 'never']) };
  const controls = create(TouchControls, input, options, () => rules);
  for (const widget of [controls.left ?? [], controls.right ?? []].flat()) planOf(controls.input as Input, widget);
  return controls;
}
