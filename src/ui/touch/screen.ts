import { wordsFor } from '../../bindings/index.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { onInterruption } from '../../dom/focus.js';
import type { InputElement, Shell, View } from '../element.js';
import { listenTo, make, setChildren, swallow, windowOf } from '../markup.js';
import { isUnderPointer, overFullscreen } from '../over-fullscreen.js';
import { enter, pageOf } from '../page.js';
import { onPress } from '../presses.js';
import { land, type PlacedWidget, pushesOf, slide, type WidgetFinger } from './fingers.js';
import { createPresser } from './presser.js';
import { spaceOut } from './spacing.js';
import { createWidgetView, type WidgetView } from './view.js';
import { generateSides, livePlanOf, type Widget, type WidgetPlan } from './widgets.js';

type Arrangement = Partial<Record<'left' | 'right' | 'topLeft' | 'topRight', readonly Widget[]> & { show: string }>;

const PLACES = ['side left', 'side right', 'corner left', 'corner right'];

function makeGroup(place: string): HTMLElement {
  const [kind, side] = place.split(' ');
  return make('div', { class: place, part: `${kind} ${side}-${kind}` });
}

const widgetUnder = (root: ShadowRoot, selector: string, event: PointerEvent): Element | undefined =>
  [...root.querySelectorAll(selector)].find((one) => one.contains(event.target as Node) || isUnderPointer(one, event));

/** Shows the widgets of an element's live actions, and gives them the fingers that land on them. */
export function followTouches(element: InputElement & Arrangement, { root, redraw }: Shell): View {
  const input = element.input as Bindable;
  const player = playerOf(input);
  const window = windowOf(element);
  const page = pageOf(element);
  const listening = new AbortController();
  const { signal } = listening;
  const groups = PLACES.map(makeGroup);
  const layer = root.appendChild(make('div', { class: 'sides', role: 'group' }, ...groups));
  const fingers = new Map<number, WidgetFinger>();
  const dropAll = (): void => drop(() => true);
  const presser = createPresser(input, `screen${page.touchSetsMade++ || ''}:`, dropAll);
  const liftOverFullscreen = overFullscreen(element, { layer, takes: landAt }, signal);
  let shown: { readonly plan: WidgetPlan; readonly view: WidgetView; readonly label: string }[] = [];
  let arranged = '';
  let touchInUse = input.lastDevice
    ? input.lastDevice.kind === 'touch'
    : window.matchMedia('(pointer: coarse)').matches;

  function setInUse(inUse: boolean): void {
    if (inUse !== touchInUse) redraw();
    touchInUse = inUse;
  }

  function draw(): void {
    const { left, right, topLeft = [], topRight = [], show } = element;
    const isHidden = !element.getClientRects().length;
    const isShown = !isHidden && (show === 'always' || (show !== 'never' && touchInUse));
    const sides = left || right ? [left ?? [], right ?? []] : generateSides(input, [...topLeft, ...topRight]);
    const planned = [...sides, topLeft, topRight].map((group) => group.flatMap((one) => livePlanOf(input, one)));
    const words = wordsFor(element);
    const labelOf = ({ targets }: WidgetPlan): string =>
      [...new Set(targets.flatMap((target) => (target ? words.name(target.action.name) : [])))].join(', ');
    const before = shown;
    const grouped = planned.map((plans) =>
      (isShown ? plans : []).map((plan) => ({
        plan,
        view: before.find((old) => old.plan.key === plan.key)?.view ?? createWidgetView(plan),
        label: labelOf(plan),
      })),
    );
    shown = grouped.flat();
    // A finger whose widget has gone must not press the one that takes its place.
    drop(({ on, home }) => !shown.some(({ plan }) => plan.key === (on ?? home.plan).key));
    const targets = shown.flatMap(({ plan }) => plan.targets.flatMap((target) => target ?? []));
    const arrangement = JSON.stringify([left, right, topLeft, topRight, show, isHidden]);
    // A widget that is only off for now keeps its routes, and with them the presses that still wait for a tick.
    if (arrangement !== arranged) presser.keepOnly(targets);
    arranged = arrangement;
    presser.connect(targets);

    layer.hidden = !shown.length;
    layer.setAttribute('aria-label', words.say('On-screen controls'));
    for (const [index, group] of groups.entries()) {
      const elements = grouped[index].flatMap(({ view }) => view.elements);
      setChildren(group, elements);
    }
    drawFingers();
    liftOverFullscreen();
    spaceOut(page.touchSets);
  }

  function drawFingers(): void {
    for (const { plan, view, label } of shown) {
      const finger = [...fingers.values()].find(({ on }) => on?.key === plan.key);
      view.draw(plan, finger, label);
    }
  }

  const placed = (): PlacedWidget[] =>
    shown.map(({ plan, view }) => ({ plan, box: (view.elements.at(-1) as Element).getBoundingClientRect() }));

  /** Gives a pointer to the widget under it. A floating stick's zone gives way to a widget of any element. */
  function landAt(event: PointerEvent): boolean {
    const isOthers = (): boolean => page.touchSets.some((other) => widgetUnder(other, '.widget', event));
    const under = widgetUnder(root, '.widget', event) ?? (isOthers() ? undefined : widgetUnder(root, '.zone', event));
    const key = under?.getAttribute('data-key');
    const home = placed().find(({ plan }) => plan.key === key);
    if (home && ![...fingers.values()].some(({ on }) => on?.key === key && on?.kind !== 'button')) {
      fingers.set(event.pointerId, land(home, event));
      move(event);
    }
    return !!home;
  }

  function down(event: PointerEvent): void {
    if (event.pointerType === 'touch') setInUse(true);
    // The widget under it may belong to another element than the zone that it hit, so each element looks for itself.
    const isOnSet = page.touchSets.some(({ host }) => event.composedPath().includes(host));
    if (isOnSet) landAt(event);
  }

  function move(event: PointerEvent): void {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    slide(finger, event, placed);
    apply(event, false);
  }

  function lift(event: PointerEvent): void {
    if (fingers.delete(event.pointerId)) apply(event, event.type === 'pointercancel');
  }

  function drop(isLost: (finger: WidgetFinger) => boolean): void {
    const lost = [...fingers].filter(([, finger]) => isLost(finger));
    for (const [id] of lost) fingers.delete(id);
    if (lost.length) apply(undefined, true);
  }

  function apply(event: Event | undefined, cancelled: boolean): void {
    // A frame's clock starts when the frame loads, and the loop may run in another window.
    const time = event ? event.timeStamp + (window.performance.timeOrigin - performance.timeOrigin) : performance.now();
    presser.hold([...fingers.values()].flatMap(pushesOf), time, cancelled);
    drawFingers();
  }

  // A touch on a widget is not also a touch on the game, nor the start of a zoom, a selection or a context menu.
  listenTo(layer, 'pointerdown pointermove touchstart contextmenu', swallow, signal, false);
  // These are on the window, because a finger's widget may be gone before the finger lifts.
  listenTo(window, 'pointerdown', down, signal);
  listenTo(window, 'pointermove', move, signal);
  listenTo(window, 'pointerup pointercancel', lift, signal);
  listenTo(window, 'blur', dropAll, signal, false);
  // This also tells when the page hides the element, after which no prompt may name its widgets.
  const sizes = new window.ResizeObserver(redraw);
  sizes.observe(element);
  const stops = [
    () => listening.abort(),
    () => sizes.disconnect(),
    player.observe({ changed: redraw }),
    dropAll,
    presser.dispose,
    enter(page.touchSets, root),
    () => layer.remove(),
    () => spaceOut(page.touchSets),
    ...player.hubs.map((hub) => onInterruption(hub, dropAll)),
    onPress(input, ({ device }) => device.kind === 'touch' || fingers.size || setInUse(false)),
  ];
  return {
    draw,
    stop() {
      for (const stop of stops) stop();
    },
  };
}
