/** A standard pad at rest, but for what is given. `buttons` and `axes` may name single entries by index. */
function gamepad({ buttons = {}, axes = {}, ...rest }, index) {
  const values = Object.assign(Array(17).fill(0), buttons);
  return {
    id: 'Pad',
    index,
    connected: true,
    mapping: 'standard',
    timestamp: performance.now(),
    axes: Array.from(Object.assign([0, 0, 0, 0], axes), (value = 0) => value),
    buttons: Array.from(values, (value = 0) => ({ value, pressed: value > 0.12 })),
    ...rest,
  };
}

/** Stands in for `getGamepads()`. Returns `setPads(list)`, which also sends the connection events, and counts `polls`. */
export function fakePads(window) {
  let pads = [];
  window.navigator.getGamepads = () => {
    setPads.polls++;
    if (pads === 'throws') throw new DOMException('Forbidden by policy', 'SecurityError');
    return pads;
  };
  const announce = (type, pad) => window.dispatchEvent(Object.assign(new Event(type), { gamepad: pad }));

  function setPads(list) {
    const before = pads;
    pads = list === 'throws' ? list : list.map((pad, index) => pad && gamepad(pad, index));
    if (pads === 'throws') return announce('gamepadconnected');
    for (let i = 0; i < Math.max(before.length, pads.length); i++) {
      if (before[i]?.id === pads[i]?.id) continue;
      if (before[i]) announce('gamepaddisconnected', before[i]);
      if (pads[i]) announce('gamepadconnected', pads[i]);
    }
  }
  setPads.polls = 0;
  return setPads;
}
