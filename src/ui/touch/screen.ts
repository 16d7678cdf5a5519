import { wordsFor } from '../../bindings/index.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { type Change, type Control, hears } from '../../core/source/control.js';
import { onInterruption } from '../../dom/focus.js';
import type { Draw } from '../element.js';
import { listenTo, onResize, swallow, timeOf, until } from '../events.js';
import { make, setChildren, windowOf } from '../markup.js';
import { isUnderPointer, overFullscreen } from '../over-fullscreen.js';
import { enter, pageOf } from '../page.js';
import { Finger } from './fingers.js';
import type { TouchControls } from './options.js';
import { Presser } from './presser.js';
import { spaceOut } from './spacing.js';
import { WidgetView } from './view.js';
import { generateSides, livePlanOf } from './widgets.js';

const PLACES = ['side left', 'side right', 'corner left', 'corner right'];

function makeGroup(place: string): HTMLElement {
  const [kind, side] = place.split(' ');
  return make('div', { class: place, part: `${kind} ${side}-${kind}` });
}

const widgetUnder = (root: ShadowRoot, selector: string, event: PointerEvent): Element | undefined =>
  [...root.querySelectorAll(selector)].find((one) => one.contains(event.target as Node) || isUnderPointer(one, event));

/** Shows the widgets of an element's live actions, and gives them the fingers that land on them. */
export function followTouches(element: TouchControls, root: ShadowRoot, redraw: () => void, signal: AbortSignal): Draw {
  const input = element.input as Bindable;
  const player = playerOf(input);
  const window = windowOf(element);
  const page = pageOf(element);
  const groups = PLACES.map(makeGroup);
  const layer = root.appendChild(make('div', { class: 'sides', role: 'group' }, ...groups));
  const fingers = new Map<number, Finger>();
  const dropAll = (): void => drop(() => true);
  const presser = new Presser(input, `screen${page.touchSetsMade++ || ''}:`);
  const liftOverFullscreen = overFullscreen(element, { layer, takes: landAt }, signal);
  let shown: WidgetView[] = [];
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
    const words = wordsFor(element);
    const isHidden = !element.getClientRects().length;
    const isShown = !isHidden && (show === 'always' || (show !== 'never' && touchInUse));
    const sides = left || right ? [left ?? [], right ?? []] : generateSides(input, [...topLeft, ...topRight]);
    const planned = [...sides, topLeft, topRight].map((group) => group.flatMap((one) => livePlanOf(input, one)));
    const before = shown;
    shown = [];
    for (const [index, group] of groups.entries()) {
      const views = (isShown ? planned[index] : []).map((plan) => {
        const view = before.find((old) => old.plan.key === plan.key && !shown.includes(old)) ?? new WidgetView(plan);
        shown.push(view);
        return view.update(plan, words).elements;
      });
      setChildren(group, views.flat());
    }
    // A finger whose widget has gone must not press the one that takes its place.
    drop(({ on, home }) => !shown.some((view) => view === (on ?? home)));
    const actions = shown.flatMap(({ plan }) => plan.targets.flatMap((target) => target?.action ?? []));
    const arrangement = JSON.stringify([left, right, topLeft, topRight, show, isHidden]);
    // A widget that is only off for now keeps its routes, and with them the presses that still wait for a tick.
    if (arrangement !== arranged) presser.keepOnly(actions);
    arranged = arrangement;
    for (const action of actions) presser.connect(action);

    layer.hidden = !shown.length;
    layer.setAttribute('aria-label', words.say('On-screen controls'));
    drawFingers();
    liftOverFullscreen();
    spaceOut(page.touchSets);
  }

  const fingerOn = (view: WidgetView): Finger | undefined => [...fingers.values()].find(({ on }) => on === view);

  function drawFingers(): void {
    for (const view of shown) view.press(fingerOn(view));
  }

  /** Gives a pointer to the widget under it. A floating stick's zone gives way to a widget of any element. */
  function landAt(event: PointerEvent): boolean {
    const isOnWidget = page.touchSets.some((set) => widgetUnder(set, '.widget', event));
    const under = widgetUnder(root, isOnWidget ? '.widget' : '.zone', event);
    const home = shown.find(({ elements }) => elements.some((one) => one === under));
    if (home && (home.plan.kind === 'button' || !fingerOn(home))) {
      fingers.set(event.pointerId, new Finger(home, event));
      move(event);
    }
    return !!home;
  }

  function down(event: PointerEvent): void {
    if (event.pointerType === 'touch') setInUse(true);
    // The widget under it may belong to another element than the zone that it hit, so each element looks for itself.
    if (page.touchSets.some(({ host }) => event.composedPath().includes(host))) landAt(event);
  }

  function move(event: PointerEvent): void {
    fingers.get(event.pointerId)?.slide(event, shown);
    if (fingers.has(event.pointerId)) apply(event, false);
  }

  function lift(event: PointerEvent): void {
    if (fingers.delete(event.pointerId)) apply(event, event.type === 'pointercancel');
  }

  function drop(isLost: (finger: Finger) => boolean): void {
    const lost = [...fingers].filter(([, finger]) => isLost(finger));
    for (const [id] of lost) fingers.delete(id);
    if (lost.length) apply(undefined, true);
  }

  function apply(event: PointerEvent | undefined, cancelled: boolean): void {
    const pushes = [...fingers.values()].flatMap((finger) => finger.pushes);
    presser.hold(pushes, event ? timeOf(event) : performance.now(), cancelled);
    drawFingers();
  }

  function hear(control: Control, change: Change): undefined {
    const { device } = control;
    if (change === 'cancelled' && presser.held.has(control)) dropAll();
    if (change === 'pressed' && device.kind !== 'touch' && hears(input, device) && !fingers.size) setInUse(false);
  }

  // A touch on a widget is not also a touch on the game, nor the start of a zoom, a selection or a context menu.
  listenTo(layer, 'pointerdown pointermove touchstart contextmenu', swallow, signal, false);
  // These are on the window, because a finger's widget may be gone before the finger lifts.
  listenTo(window, 'pointerdown', down, signal);
  listenTo(window, 'pointermove', move, signal);
  listenTo(window, 'pointerup pointercancel', lift, signal);
  listenTo(window, 'blur', dropAll, signal, false);
  // This also tells when the page hides the element, after which no prompt may name its widgets.
  onResize(element, redraw, signal);
  enter(page.touchSets, root, signal);
  until(signal, player.observe({ changed: redraw }), () => {
    dropAll();
    presser.keepOnly([]);
    layer.remove();
    spaceOut(page.touchSets);
  });
  for (const hub of player.hubs) until(signal, hub.listen({ hear }), onInterruption(hub, dropAll));
  return draw;
}
