// The promise written a second time, as plainly as it can be and with no code of the library's.

const HALVES = { PadLeftStickUp: ['PadLeftY', -1], PadLeftStickDown: ['PadLeftY', 1] };
const SIDES = { Control: ['ControlLeft', 'ControlRight'], Shift: ['ShiftLeft', 'ShiftRight'] };

const deviceOf = (control) => ({ Pad: 'pad', Mou: 'mouse' })[control.slice(0, 3)] ?? 'keyboard';
const keyOf = (binding) => binding.split('+').at(-1);
const heldPartOf = (binding) => binding.split('+').slice(0, -1);
const sum = (moves) => moves.reduce((total, { value }) => total + value, 0);
const levelOf = ({ kind, value }) => (kind === 'set' ? value : +(kind === 'press'));

/** The buttons that a control works, each with the direction that pushes it. */
function buttonsOn(control) {
  const halves = Object.entries(HALVES).filter(([, [whole]]) => whole === control);
  return halves.length ? halves.map(([half, [, sign]]) => [half, sign]) : [[control, 1]];
}

/** What an axis reads at a tilt. */
export function shaped(tilt, { deadZone = 0.2, saturation = 0.95, curve = 1, sensitivity = 1 }) {
  const part = Math.min(1, Math.max(0, (Math.abs(tilt) - deadZone) / (saturation - deadZone)));
  return Math.sign(tilt) * Math.min(1, part ** curve * sensitivity);
}

/**
 * `actions` maps each name to its `{ kind, controls, context, queue }`, where the kind is a button unless it says
 * `'motion'` or `'axis'`. An event is `{ control, kind, time }`, with a `value` for the kinds `'set'` and `'move'`.
 */
export function createModel(actions, contexts = []) {
  const names = Object.keys(actions);
  const named = (kind) => names.filter((name) => (actions[name].kind ?? 'button') === kind);
  const each = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
  const setup = { contexts, paused: false, devices: undefined, bindings: each((name) => actions[name].controls) };
  const state = each(() => ({ down: false }));
  /** For each button, the bindings that hold it down. */
  const holders = each(() => new Set());
  const latest = new Map();
  const values = new Map();
  const held = new Set();
  /** Events that nothing has judged yet, and then what came of them. */
  let arrived = [];
  let edges = [];
  const moves = [];

  const hears = (control) => !setup.devices || setup.devices.includes(deviceOf(control));
  const isHeld = (part) => (SIDES[part] ?? [part]).some((control) => held.has(control) && hears(control));
  const placeOf = (name) => setup.contexts.lastIndexOf(actions[name].context);
  const isOn = (name) => !setup.paused && (!actions[name].context || placeOf(name) >= 0);

  /** The bindings that a press of `key` would match now. */
  const matching = (key) =>
    names
      .filter((name) => isOn(name) && hears(key))
      .flatMap((name) => setup.bindings[name].map((binding) => ({ name, binding })))
      .filter(({ binding }) => keyOf(binding) === key && heldPartOf(binding).every(isHeld));

  const isHidden = (name, key) =>
    !!actions[name].context && matching(key).some((other) => placeOf(other.name) > placeOf(name));

  function winners(key) {
    const visible = matching(key).filter(({ name }) => !isHidden(name, key));
    const longest = Math.max(...visible.map(({ binding }) => heldPartOf(binding).length));
    return visible.filter(({ binding }) => heldPartOf(binding).length === longest);
  }

  function letGo(name, isEnded, kind, time) {
    const ended = [...holders[name]].filter(isEnded);
    for (const binding of ended) holders[name].delete(binding);
    if (ended.length && !holders[name].size) edges.push({ name, kind, time });
  }

  function judge(event, time) {
    const { control, kind, value } = event;
    if (kind === 'move') {
      for (const { name } of winners(control)) moves.push({ name, value, time });
      return;
    }
    values.set(control, levelOf(event));
    for (const [key, sign] of buttonsOn(control)) {
      const level = levelOf(event) * sign;
      if (!held.has(key) && level >= 0.5) {
        held.add(key);
        const won = winners(key);
        for (const { name, binding } of won) holders[name].add(binding);
        for (const name of new Set(won.map(({ name }) => name))) edges.push({ name, kind: 'press', time });
      } else if (held.has(key) && level <= 0.375) {
        held.delete(key);
        const ending = kind === 'cancel' ? 'cancel' : 'release';
        for (const name of names) letGo(name, (binding) => keyOf(binding) === key, ending, time);
      }
    }
  }

  /** Judges the events that `isDue` accepts, each control's in their order of arrival. */
  function take(isDue, timeOf) {
    const early = [];
    for (const event of arrived) {
      if (isDue(event.time) && !early.some(({ control }) => control === event.control)) judge(event, timeOf(event));
      else early.push(event);
    }
    arrived = early;
  }

  function deliverEdges(isDue) {
    for (const name of named('button'))
      Object.assign(state[name], { pressed: false, released: false, cancelled: false });
    const waiting = [];
    const turns = new Set();
    for (const edge of edges) {
      const button = state[edge.name];
      const turn = actions[edge.name].queue ?? edge.name;
      const taken = edge.kind === 'press' ? turns.has(turn) : button.released;
      if (edge.kind === 'press') turns.add(turn);
      if (taken || !isDue(edge.time) || waiting.some(({ name }) => name === edge.name)) waiting.push(edge);
      else if (edge.kind === 'press') Object.assign(button, { down: true, pressed: true });
      else Object.assign(button, { down: false, released: true, cancelled: edge.kind === 'cancel' });
    }
    edges = waiting;
  }

  return {
    arrive(event) {
      // Auto-repeat, or a release or cancel of what is up, is no event.
      const same = (latest.get(event.control) ?? 0) === levelOf(event);
      if (!same || event.kind === 'move') arrived.push(event);
      latest.set(event.control, levelOf(event));
    },

    /**
     * Makes a change of `contexts`, `paused` or `devices`, or a `rebind` of `[name, controls]`. `isBefore` says whether
     * an event with that stamp, if it has arrived, was made before the change.
     */
    change({ rebind, ...change }, isBefore = () => true) {
      // Setting the same contexts again, or pausing twice, does nothing.
      if (change.paused === setup.paused || change.contexts?.join() === setup.contexts.join()) return;
      take(isBefore, (event) => event.time);
      const wasOn = each(isOn);
      Object.assign(setup, change);
      if (rebind) setup.bindings[rebind[0]] = rebind[1];
      for (const name of named('button')) {
        if (name === rebind?.[0] || (wasOn[name] && !isOn(name))) {
          holders[name].clear();
          edges = edges.filter((edge) => edge.name !== name);
          if (state[name].down) edges.push({ name, kind: 'cancel', time: -Infinity });
        }
        letGo(name, (binding) => !hears(keyOf(binding)) || isHidden(name, keyOf(binding)), 'cancel', -Infinity);
      }
    },

    /** `isDue` says whether a stamp belongs to this tick or an earlier one. */
    tick(isDue) {
      take(isDue, () => -Infinity);
      deliverEdges(isDue);
      // Motion adds up, and is never late. What was made before a change may come sooner than its stamp.
      for (const name of named('motion')) {
        const own = moves.filter((move) => move.name === name);
        Object.assign(state[name], { least: sum(own.filter(({ time }) => isDue(time))), most: sum(own) });
      }
      for (const name of named('axis')) {
        const control = setup.bindings[name].find((key) => winners(key).some((winner) => winner.name === name));
        state[name].value = shaped(values.get(control) ?? 0, actions[name]);
      }
      return state;
    },
  };
}

/** The buttons of a snapshot, by the four bits that the format gives each. */
export function decode(names, was, is) {
  const lane = (bytes, index) => (bytes[1 + (index >> 1)] >> (index % 2 ? 4 : 0)) & 15;
  return Object.fromEntries(
    [...names].sort().map((name, index) => {
      const [bits, flips] = [lane(is, index), lane(is, index) ^ lane(was, index)];
      const released = !!(flips & 4);
      return [name, { down: !!(bits & 1), pressed: !!(flips & 2), released, cancelled: released && !!(bits & 8) }];
    }),
  );
}
