// The promise written a second time, as plainly as it can be and with no code of the library's.

/** `buttons` maps each name to its `{ controls, queue }`. */
export function createModel(buttons) {
  let arrived = [];
  let edges = [];
  const pushed = new Set();
  const held = new Set();
  const state = Object.fromEntries(Object.keys(buttons).map((name) => [name, { down: false }]));

  function take({ control, kind }) {
    if (held.has(control) === (kind === 'press')) return;
    if (kind === 'press') held.add(control);
    else held.delete(control);
    for (const [name, { controls }] of Object.entries(buttons)) {
      if (!controls.includes(control)) continue;
      if (kind === 'press' || !controls.some((other) => held.has(other))) edges.push({ name, kind });
    }
  }

  return {
    arrive(event) {
      const { control, kind } = event;
      // Auto-repeat, or a release of what is up, is no event.
      if (kind === 'cancel' || pushed.has(control) !== (kind === 'press')) arrived.push(event);
      if (kind === 'press') pushed.add(control);
      else pushed.delete(control);
    },

    /** `isDue` says whether a stamp belongs to this tick or an earlier one. */
    tick(isDue) {
      const early = [];
      for (const event of arrived) {
        if (isDue(event.time) && !early.some(({ control }) => control === event.control)) take(event);
        else early.push(event);
      }
      arrived = early;

      for (const button of Object.values(state))
        Object.assign(button, { pressed: false, released: false, cancelled: false });
      const waiting = [];
      const turns = new Set();
      for (const edge of edges) {
        const button = state[edge.name];
        const turn = buttons[edge.name].queue ?? edge.name;
        const taken = edge.kind === 'press' ? turns.has(turn) : button.released;
        if (edge.kind === 'press') turns.add(turn);
        if (taken || waiting.some(({ name }) => name === edge.name)) waiting.push(edge);
        else if (edge.kind === 'press') Object.assign(button, { down: true, pressed: true });
        else Object.assign(button, { down: false, released: true, cancelled: edge.kind === 'cancel' });
      }
      edges = waiting;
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
