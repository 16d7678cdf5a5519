import { html, nothing, type PropertyDeclarations } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { onChange } from '../../bindings/changes.js';
import { asInput, type Bindable } from '../../bindings/owner.js';
import { type TextOptions, wordingOf } from '../../bindings/wording.js';
import { list, oneOf } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/mapper/index.js';
import { onInterruption } from '../../dom/focus.js';
import { create, InputElement, PROPERTY } from '../element.js';
import { isUnderPointer, overFullscreen } from '../over-fullscreen.js';
import { onPress } from '../presses.js';
import { type Finger, land, type Placed, pushesOf, slide } from './fingers.js';
import { createPresser, type Presser } from './presser.js';
import { spaceOut } from './spacing.js';
import { TOUCH_STYLES } from './styles.js';
import { drawWidget } from './view.js';
import { generateSides, livePlanOf, planOf, type Widget, type WidgetPlan } from './widgets.js';

export interface TouchOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** The widgets under each thumb, from the edge inward. With neither side given, both are made from the actions. */
  readonly left?: readonly Widget<Of>[];
  readonly right?: readonly Widget<Of>[];
  /** Small buttons in the top corners, as for Pause. */
  readonly topLeft?: readonly Widget<Of>[];
  readonly topRight?: readonly Widget<Of>[];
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

/** The elements that are in a page, oldest first. They keep out of each other's way. */
const IN_PAGE = new Set<TouchControls>();

/** `<tickwise-touch>`: on-screen sticks, d-pads and buttons. */
export class TouchControls extends InputElement {
  static readonly tag = 'tickwise-touch';
  static override properties: PropertyDeclarations = {
    left: PROPERTY,
    right: PROPERTY,
    topLeft: PROPERTY,
    topRight: PROPERTY,
    show: {},
  };
  static override styles = TOUCH_STYLES;

  declare left: TouchOptions['left'];
  declare right: TouchOptions['right'];
  declare topLeft: TouchOptions['topLeft'];
  declare topRight: TouchOptions['topRight'];
  declare show: TouchOptions['show'];

  readonly #fingers = new Map<number, Finger>();
  /** The widgets by side and corner, kept so that a moving finger parses no binding, and the options they came from. */
  #groups: WidgetPlan[][] | undefined;
  #options: unknown[] = [];
  #plans: WidgetPlan[] = [];
  #presser: Presser | undefined;
  #overlay: ReturnType<typeof overFullscreen> | undefined;
  /** What was drawn last, so that a moving finger measures nothing. */
  #drawn = '';
  #touchInUse = matchMedia('(pointer: coarse)').matches;

  protected follow(input: Input): (() => void)[] {
    const dropAll = (): void => this.#drop(() => true);
    this.#replan();
    this.#presser = createPresser(input, dropAll);
    this.#overlay = overFullscreen(this, {
      layer: () => this.renderRoot.querySelector<HTMLElement>('.sides'),
      takes: (event) => this.#landAt(event),
    });
    IN_PAGE.add(this);
    const stopped = new AbortController();
    const options = { capture: true, signal: stopped.signal };
    // On the window, because a finger's widget may be gone before the finger lifts.
    window.addEventListener('pointerdown', (event) => event.pointerType === 'touch' && this.#setInUse(true), options);
    window.addEventListener('pointermove', (event) => this.#move(event), options);
    window.addEventListener('pointerup', (event) => this.#lift(event), options);
    window.addEventListener('pointercancel', (event) => this.#lift(event), options);
    window.addEventListener('blur', dropAll, { signal: stopped.signal });
    window.addEventListener('resize', () => TouchControls.#spaceOut(), { signal: stopped.signal });
    return [
      () => stopped.abort(),
      onChange(input, () => this.#replan()),
      dropAll,
      this.#presser.dispose,
      this.#overlay.stop,
      () => IN_PAGE.delete(this) && TouchControls.#spaceOut(),
      ...mapperOf(input).hubs.map((hub) => onInterruption(hub, dropAll)),
      onPress(input, ({ device }) => {
        if (device.kind !== 'touch' && !this.#fingers.size) this.#setInUse(false);
      }),
    ];
  }

  #replan(): void {
    this.#groups = undefined;
    this.requestUpdate();
  }

  /** Decides which widgets to show, and connects them to their actions. */
  #plan(input: Input): WidgetPlan[][] {
    const shown = this.show === 'always' || (this.show !== 'never' && this.#touchInUse);
    const corners = [this.topLeft ?? [], this.topRight ?? []];
    const sides = this.left || this.right ? [this.left ?? [], this.right ?? []] : generateSides(input, corners.flat());
    const groups = [...sides, ...corners].map((group) =>
      group.flatMap((widget) => (shown ? livePlanOf(input, widget) : [])),
    );
    this.#plans = groups.flat();
    this.#presser?.connect(this.#plans.flatMap(({ targets }) => targets.flatMap((target) => target ?? [])));
    // A finger whose widget has gone must not press the one that takes its place.
    this.#drop(({ on, home }) => !this.#plans.some(({ key }) => key === (on ?? home.plan).key));
    return groups;
  }

  protected draw(input: Input): unknown {
    const options = [this.left, this.right, this.topLeft, this.topRight, this.show];
    if (options.some((option, index) => option !== this.#options[index])) this.#groups = undefined;
    this.#options = options;
    this.#groups ??= this.#plan(input);
    if (!this.#plans.length) return nothing;

    const words = wordingOf(input, this);
    const fingers = [...this.#fingers.values()];
    const draw = (plan: WidgetPlan): unknown =>
      drawWidget(
        plan,
        fingers.find(({ on }) => on?.key === plan.key),
        words,
      );
    const [left, right, topLeft, topRight] = this.#groups.map((group) => repeat(group, (plan) => plan.key, draw));
    return html`<div
      class="sides" role="group" aria-label=${words.say('On-screen controls')}
      @pointerdown=${this.#land} @pointermove=${keepFromPage} @touchstart=${keepFromPage} @contextmenu=${keepFromPage}
    >
      <div part="side left-side" class="side left">${left}</div>
      <div part="side right-side" class="side right">${right}</div>
      <div part="corner left-corner" class="corner left">${topLeft}</div>
      <div part="corner right-corner" class="corner right">${topRight}</div>
    </div>`;
  }

  protected override updated(): void {
    this.#overlay?.update();
    const drawn = this.#plans.map(({ key }) => key).join();
    if (drawn !== this.#drawn) TouchControls.#spaceOut();
    this.#drawn = drawn;
  }

  static #spaceOut(): void {
    spaceOut([...IN_PAGE].map(({ renderRoot }) => renderRoot));
  }

  #setInUse(inUse: boolean): void {
    if (inUse !== this.#touchInUse) this.#replan();
    this.#touchInUse = inUse;
  }

  #placed(): Placed[] {
    const elements = this.renderRoot.querySelectorAll('.widget');
    return this.#plans.map((plan, index) => ({ plan, box: elements[index].getBoundingClientRect() }));
  }

  #land(event: PointerEvent): void {
    keepFromPage.handleEvent(event);
    this.#landAt(event);
  }

  /** Gives a pointer to the widget under it. A floating stick's zone may lie over a widget of any element, and gives way. */
  #landAt(event: PointerEvent): boolean {
    const under = (controls: TouchControls, selector: string): Element | undefined =>
      [...controls.renderRoot.querySelectorAll(selector)].find(
        (element) => element.contains(event.target as Node) || isUnderPointer(element, event),
      );
    const owner = [this, ...IN_PAGE].find((controls) => under(controls, '.widget')) ?? this;
    const key = (under(owner, '.widget') ?? under(owner, '.zone'))?.getAttribute('data-key');
    const home = owner.#placed().find(({ plan }) => plan.key === key);
    const taken = [...owner.#fingers.values()].some(({ on }) => on?.key === key && on?.kind !== 'button');
    if (home && !taken) {
      owner.#fingers.set(event.pointerId, land(home, event));
      owner.#move(event);
    }
    return !!home;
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
    this.#presser?.hold([...this.#fingers.values()].flatMap(pushesOf), time, cancelled);
    this.requestUpdate();
  }
}

/** Makes on-screen controls for the actions of an input or of controls. They cover the viewport once they are in the page. */
export function touchControls<Of extends Definitions>(
  input: Bindable<Of>,
  options: TouchOptions<Of> = {},
): TouchControls {
  const rules = { left: list, right: list, topLeft: list, topRight: list, show: oneOf(['auto', 'always', 'never']) };
  const controls = create(TouchControls, input, options, () => rules);
  const { left = [], right = [], topLeft = [], topRight = [] } = controls;
  for (const widget of [left, right, topLeft, topRight].flat()) planOf(asInput(input), widget);
  return controls;
}
