import { button, configure, createInput, manual, stick, WASD } from 'tickwise';
import {
  bindControl,
  createControls,
  getBindings,
  getSettings,
  keepBindings,
  loadBindings,
  resetBindings,
  saveBindings,
} from 'tickwise/bindings';
import { afterEach, describe, expect, test, vi } from 'vitest';

const jump = button(['Space', 'PadSouth']);
const ACTIONS = { jump, fire: button(['KeyF']), move: stick([WASD]) };
const text = (actions, more) => JSON.stringify({ version: 1, actions, ...more });

/** Each object for one `disk` is another tab or another visit. */
const storageOn = (disk) => ({
  getItem: vi.fn((key) => disk.get(key) ?? null),
  setItem: vi.fn((key, value) => disk.set(key, value)),
});

function scene(storage, actions = ACTIONS, options = { source: manual() }) {
  const input = createInput(actions, options);
  const problems = [];
  const stop = keepBindings(input, 'key', { storage, onProblem: (problem) => problems.push(problem) });
  return Object.assign(input, { problems, stop, codes: () => problems.map(({ code }) => code) });
}

const nextVisit = (disk, actions) => scene(storageOn(disk), actions);

afterEach(() => vi.unstubAllGlobals());

describe('one key', () => {
  test('scenes stay in step, whatever actions each has, and neither erases the other', () => {
    const disk = new Map();
    const storage = storageOn(disk);
    const play = scene(storage);
    const pause = scene(storage, { jump, back: button(['Escape']) });
    pause.rebind('jump', ['KeyJ']);
    pause.rebind('back', ['KeyB']);
    configure(play, 'jump', { toggle: true });
    expect(getBindings(play, 'jump')).toEqual(['KeyJ']);
    expect(getSettings(pause, 'jump').toggle).toBe(true);
    resetBindings(play);
    expect(getBindings(pause, 'jump')).toEqual(['Space', 'PadSouth']);
    expect(JSON.parse(disk.get('key')).actions).toEqual({ back: { keyboard: ['KeyB'] } });
    expect(scene(storage).problems).toEqual([]);
  });

  test('a swap between two scenes is stored whole', () => {
    const [disk, source] = [new Map(), manual()];
    const storage = storageOn(disk);
    const pause = scene(storage, { jump }, { source });
    const play = scene(storage, ACTIONS, { source });
    // The two now list the same controls in different orders, and are still one action.
    pause.rebind('jump', ['PadSouth', 'Space']);
    expect(bindControl(pause, 'jump', 'KeyF', { replaces: 'Space', resolve: 'swap' })).toHaveLength(1);
    expect(JSON.parse(disk.get('key')).actions).toEqual({
      jump: { keyboard: ['KeyF'] },
      fire: { keyboard: ['Space'] },
    });
    expect(getBindings(play, 'jump')).toEqual(['KeyF', 'PadSouth']);
  });

  test.each([0, 1, 2])('a reset in scene %i is not undone by the others, where the key was taken', (seat) => {
    const [disk, source] = [new Map(), manual()];
    const storage = storageOn(disk);
    const { fire } = ACTIONS;
    const scenes = [0, 1, 2].map((one) => scene(storage, one === seat ? { fire } : { jump, fire }, { source }));
    bindControl(scenes[seat], 'fire', 'Space', { replaces: 'KeyF', resolve: 'replace' });
    resetBindings(scenes[seat]);
    expect(scenes.map((one) => getBindings(one, 'fire'))).toEqual(Array(3).fill(['KeyF']));
    expect(JSON.parse(disk.get('key'))).toEqual({ version: 1, actions: {} });
  });

  test('they stay in step while the storage is full, and all is written once it is not', () => {
    const disk = new Map();
    const storage = storageOn(disk);
    const [play, pause] = [scene(storage), scene(storage)];
    storage.setItem.mockImplementationOnce(() => {
      throw new Error('Full');
    });
    pause.rebind('jump', ['KeyJ']);
    expect(pause.codes()).toEqual(['storage']);
    for (const input of [play, scene(storage)]) expect(getBindings(input, 'jump')).toEqual(['KeyJ']);
    play.rebind('fire', ['KeyG']);
    expect(saveBindings(nextVisit(disk))).toBe(saveBindings(pause));
  });

  test("a change that a full storage refused gives way to another tab's newer one", () => {
    const disk = new Map();
    const storage = storageOn(disk);
    const first = scene(storage);
    storage.setItem.mockImplementationOnce(() => {
      throw new Error('Full');
    });
    first.rebind('jump', ['KeyJ', 'PadWest']);
    nextVisit(disk).rebind('jump', ['KeyK', 'PadSouth']);
    first.rebind('fire', ['KeyG']);
    for (const one of [first, nextVisit(disk)]) expect(getBindings(one, 'jump')).toEqual(['KeyK', 'PadWest']);
  });

  test('a storage that returns promises is loaded, and loses no change made while it answers', async () => {
    const disk = new Map([['key', text({ fire: { keyboard: ['KeyG'] } })]]);
    const later = (work) => new Promise((resolve) => setTimeout(resolve)).then(work);
    let isFull = true;
    const input = scene({
      getItem: (key) => later(() => disk.get(key)),
      setItem: (key, value) => later(() => (isFull ? Promise.reject(new Error('Full')) : disk.set(key, value))),
    });
    input.rebind('jump', ['KeyJ']);
    await vi.waitFor(() => expect(input.codes()).toEqual(['storage']));
    isFull = false;
    for (const deadZone of [0.3, 0.4]) await later(() => configure(input, 'move', { deadZone }));
    await vi.waitFor(() => expect(getSettings(nextVisit(disk), 'move').deadZone).toBe(0.4));
    for (const one of [input, nextVisit(disk)]) {
      expect([getBindings(one, 'jump'), getBindings(one, 'fire')]).toEqual([['KeyJ'], ['KeyG']]);
    }
    expect([...disk.keys()]).toEqual(['key']);
  });

  test('changes that come faster than a slow storage answers share one write', async () => {
    const disk = new Map();
    const storage = storageOn(disk);
    const input = scene({ getItem: async (key) => storage.getItem(key), setItem: storage.setItem });
    for (const deadZone of [0.3, 0.4, 0.5]) configure(input, 'move', { deadZone });
    await vi.waitFor(() => expect(getSettings(nextVisit(disk), 'move').deadZone).toBe(0.5));
    expect(storage.setItem).toHaveBeenCalledTimes(1);
  });

  test.each([
    ['controls', createControls, ACTIONS],
    ['inputs', createInput, { jump: button(['Enter']) }],
  ])('a second player on the keyboard is refused before anything is written, with %s', (_, create, actions) => {
    const [source, storage] = [manual(), storageOn(new Map())];
    keepBindings(create(ACTIONS, { source }), 'key', { storage });
    const second = create(actions, { source });
    expect(() => keepBindings(second, 'key', { storage })).toThrow(/another player on the same keyboard.*"key-2"/);
    second.rebind('jump', ['KeyJ']);
    expect(storage.setItem).not.toHaveBeenCalled();
  });

  test('an input that has stopped or is disposed follows no more', () => {
    const storage = storageOn(new Map());
    const [stopped, disposed, live] = [scene(storage), scene(storage), scene(storage)];
    stopped.stop();
    disposed.dispose();
    live.rebind('fire', ['KeyG']);
    for (const input of [stopped, disposed]) expect(getBindings(input, 'fire')).toEqual(['KeyF']);
  });

  test('a change through a disposed input is still stored, as when its menu outlives its scene', () => {
    const disk = new Map();
    const storage = storageOn(disk);
    const old = scene(storage);
    old.dispose();
    const next = scene(storage);
    next.rebind('fire', ['KeyG']);
    old.rebind('jump', ['KeyJ']);
    for (const one of [next, nextVisit(disk)]) {
      expect([getBindings(one, 'jump'), getBindings(one, 'fire')]).toEqual([['KeyJ'], ['KeyG']]);
    }
  });

  test('a tab writes only what it changed, down to one list or setting, and follows the storage event', () => {
    const page = new EventTarget();
    vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
    const disk = new Map();
    const [first, second] = [nextVisit(disk), nextVisit(disk)];
    first.rebind('jump', ['KeyJ', 'PadSouth']);
    configure(first, 'move', { deadZone: 0.4 });
    second.rebind('jump', ['Space', 'PadWest']);
    configure(second, 'move', { invertY: true });
    page.dispatchEvent(Object.assign(new Event('storage'), { key: 'key' }));
    for (const input of [first, second, nextVisit(disk)]) {
      expect(getBindings(input, 'jump')).toEqual(['KeyJ', 'PadWest']);
      expect(getSettings(input, 'move')).toMatchObject({ deadZone: 0.4, invertY: true });
    }
  });

  test('storing does not reorder bindings, nor let go of what is held', () => {
    const source = manual();
    const input = scene(storageOn(new Map()), ACTIONS, { source });
    input.rebind('jump', ['PadWest', 'KeyJ']);
    source.press('KeyJ');
    input.rebind('fire', ['KeyG']);
    input.tick();
    expect(input.actions.jump.down).toBe(true);
    expect(getBindings(input, 'jump')).toEqual(['PadWest', 'KeyJ']);
  });

  test('changes made before keepBindings are stored with the first one after it', () => {
    const disk = new Map();
    const input = createInput(ACTIONS, { source: manual() });
    input.rebind('fire', ['KeyG']);
    keepBindings(input, 'key', { storage: storageOn(disk) });
    expect(disk.size).toBe(0);
    input.rebind('jump', ['KeyJ']);
    expect(getBindings(nextVisit(disk), 'fire')).toEqual(['KeyG']);
  });

  test.each([
    ['an input', () => createInput(ACTIONS, { source: manual() })],
    ['controls', () => createControls(ACTIONS, { source: manual() })],
  ])('a load, a swap and a reset of %s are one write each', (_, make) => {
    const storage = storageOn(new Map());
    const target = make();
    target.input?.(ACTIONS);
    keepBindings(target, 'key', { storage });
    loadBindings(
      target,
      text({ jump: { keyboard: ['KeyJ'], settings: { toggle: true } }, fire: { keyboard: ['KeyG'] } }),
    );
    bindControl(target, 'jump', 'KeyG', { replaces: 'KeyJ', resolve: 'swap' });
    resetBindings(target);
    expect(storage.setItem).toHaveBeenCalledTimes(3);
  });
});

describe('what was not understood', () => {
  test('unknown actions, settings and fields stay in the text', () => {
    const unknown = { fly: { keyboard: ['KeyU'] }, jump: { settings: { bounce: 2 }, eyes: ['Blink'] } };
    const disk = new Map([['key', text(unknown, { theme: 'dark' })]]);
    const input = nextVisit(disk);
    configure(input, 'jump', { toggle: true });
    resetBindings(input);
    expect(disk.size).toBe(1);
    expect(JSON.parse(disk.get('key'))).toEqual({ version: 1, actions: unknown, theme: 'dark' });
  });

  test.each([
    ['a cut text', '{"version":1,"actions":{"jump":{"keyb'],
    ['a list with an unknown control', text({ jump: { keyboard: ['KeyK', 'Blink'] } })],
    ['an action in another form', text({ jump: ['KeyK'] })],
  ])('%s is set aside before it is written over, and so is the next', (_, old) => {
    const disk = new Map([['key', old]]);
    nextVisit(disk).rebind('jump', ['KeyJ']);
    expect(getBindings(nextVisit(disk), 'jump')).toEqual(['KeyJ']);
    disk.set('key', '{');
    nextVisit(disk).rebind('jump', ['KeyL']);
    expect([disk.get('key.unread'), disk.get('key.unread2')]).toEqual([old, '{']);
  });

  test('every unreadable text gets a backup of its own', () => {
    const disk = new Map();
    const texts = Array.from({ length: 12 }, (_, index) => `{${index}`);
    for (const old of texts) nextVisit(disk.set('key', old)).rebind('jump', ['KeyJ']);
    expect([...disk.values()].slice(1)).toEqual(texts);
  });

  test('a part in the wrong place is reported', () => {
    const { skipped } = loadBindings(nextVisit(new Map()), text({}, { jump: { keyboard: ['KeyJ'] } }));
    expect(skipped).toEqual([{ path: 'jump', reason: expect.stringContaining('inside "actions"') }]);
  });

  test('a text that cannot be set aside is not written over', () => {
    const disk = new Map([['key', '{']]);
    const storage = storageOn(disk);
    storage.setItem.mockImplementationOnce(() => {
      throw new Error('Full');
    });
    const input = scene(storage);
    input.rebind('jump', ['KeyJ']);
    expect([...disk]).toEqual([['key', '{']]);
    expect(input.codes()).toEqual(['format', 'storage']);
  });

  test('a newer version finds its text untouched, and this one keeps its changes too', () => {
    const disk = new Map([['key', '{"version":2}']]);
    nextVisit(disk).rebind('jump', ['KeyJ']);
    expect(disk.get('key')).toBe('{"version":2}');
    expect(getBindings(nextVisit(disk), 'jump')).toEqual(['KeyJ']);
  });

  test('a text that could not be fetched is merged once it can', () => {
    const disk = new Map([['key', text({ fire: { keyboard: ['KeyG'] } })]]);
    const storage = storageOn(disk);
    const fail = () => {
      throw new Error('Busy');
    };
    storage.getItem.mockImplementationOnce(fail).mockImplementationOnce(fail);
    const input = scene(storage);
    input.rebind('jump', ['KeyJ']);
    expect(storage.setItem).not.toHaveBeenCalled();
    configure(input, 'jump', { toggle: true });
    for (const one of [input, nextVisit(disk)]) {
      expect([getBindings(one, 'jump'), getBindings(one, 'fire')]).toEqual([['KeyJ'], ['KeyG']]);
    }
  });
});

describe("a new default on the player's control", () => {
  const NEXT = { jump, grenade: button(['KeyF', 'PadWest']) };
  const old = createInput({ jump }, { source: manual() });
  old.rebind('jump', ['KeyF', 'PadSouth']);
  const saved = saveBindings(old);

  test('stays under a save of 0.1 or 0.2, where the player may have chosen to keep both', () => {
    const input = createInput(NEXT, { source: manual() });
    expect(loadBindings(input, text({ jump: { keyboard: ['KeyF'] } })).skipped).toEqual([]);
    expect(getBindings(input, 'grenade')).toContain('KeyF');
  });

  test('gives way under such a save if it is in another input, about which the player was never asked', () => {
    const controls = createControls(NEXT, { source: manual() });
    loadBindings(controls, text({ jump: { keyboard: ['KeyF'] } }));
    for (const actions of [{ jump }, { grenade: NEXT.grenade }]) controls.input(actions);
    expect(getBindings(controls, 'grenade')).toEqual(['PadWest']);
  });

  test.each([[[0, 1]], [[1, 0]]])('gives way in an input that is loaded apart, in the order %j', (order) => {
    const options = { source: manual() };
    const storage = storageOn(new Map([['key', saved]]));
    const inputs = order.map((index) => scene(storage, [{ jump }, { grenade: NEXT.grenade }][index], options));
    expect(getBindings(inputs[order.indexOf(1)], 'grenade')).toEqual(['PadWest']);
    expect(storage.setItem).not.toHaveBeenCalled();
  });

  test('gives way for a second player who joins later', () => {
    const [source, storage] = [manual(), storageOn(new Map())];
    const first = createControls({ jump }, { source });
    keepBindings(first, 'one', { storage });
    first.rebind('jump', ['Enter']);
    const second = createControls({ jump: button(['Enter', 'ShiftRight']) }, { source });
    keepBindings(second, 'two', { storage, onProblem() {} });
    expect(getBindings(second, 'jump')).toEqual(['ShiftRight']);
  });

  test('is shared from then on if the player resets it', () => {
    const disk = new Map([['key', saved]]);
    const input = nextVisit(disk, NEXT);
    resetBindings(input, 'grenade');
    for (const one of [input, nextVisit(disk, NEXT)]) expect(getBindings(one, 'grenade')).toEqual(['KeyF', 'PadWest']);
  });

  test('gives way, and the load reports it', () => {
    const input = createInput(NEXT, { source: manual() });
    expect(loadBindings(input, saved).skipped).toEqual([
      { path: 'actions.grenade.keyboard', reason: expect.stringMatching(/KeyF of "grenade".*"jump"/) },
    ]);
    expect(getBindings(input, 'grenade')).toEqual(['PadWest']);
  });

  test('comes back when the player leaves that control', () => {
    const input = nextVisit(new Map([['key', saved]]), NEXT);
    expect(input.codes()).toEqual(['skipped']);
    configure(input, 'jump', { toggle: true });
    expect(getBindings(input, 'grenade')).toEqual(['PadWest']);
    input.rebind('jump', ['KeyJ']);
    expect(getBindings(input, 'grenade')).toContain('KeyF');
  });

  test('gives way too if the text is first read at a later change', () => {
    const disk = new Map([['key', saved]]);
    const storage = storageOn(disk);
    storage.getItem.mockImplementationOnce(() => {
      throw new Error('Busy');
    });
    const input = scene(storage, NEXT);
    configure(input, 'jump', { toggle: true });
    for (const one of [input, nextVisit(disk, NEXT)]) expect(getBindings(one, 'grenade')).toEqual(['PadWest']);
  });

  test('gives way in another context only while both are active, and only if it is new', () => {
    const actions = { jump: button(['Space'], { context: 'play' }), find: button(['KeyF'], { context: 'map' }) };
    const [input, chooser] = [0, 1].map(() => createInput(actions, { source: manual() }));
    expect(loadBindings(input, saved).skipped).toEqual([]);
    input.setContexts(['play', 'map']);
    expect(getBindings(input, 'find')).toEqual([]);
    chooser.rebind('jump', ['KeyF']);
    loadBindings(input, saveBindings(chooser));
    expect(getBindings(input, 'find')).toEqual(['KeyF']);
  });

  test('stays if the player chose to keep both, in this scene or in another', () => {
    for (const actions of [NEXT, { jump }]) {
      const disk = new Map();
      const storage = storageOn(disk);
      const play = scene(storage, NEXT);
      bindControl(scene(storage, actions), 'jump', 'KeyF', { resolve: 'allow' });
      const copy = createInput(NEXT, { source: manual() });
      loadBindings(copy, saveBindings(play));
      for (const input of [play, copy, nextVisit(disk, NEXT)]) expect(getBindings(input, 'grenade')).toContain('KeyF');
    }
  });
});

describe('players who are given one key', () => {
  /** Two pads of one model. Returns what seats one. */
  function couch(disk) {
    const storage = storageOn(disk);
    const source = [manual({ kind: 'pad' }), manual({ kind: 'pad' })];
    return (pad) => scene(storage, ACTIONS, { source, devices: source[pad].devices });
  }

  test('start from the shared text, and each keeps their own changes, whoever joins first', () => {
    const disk = new Map([['key', text({ fire: { pad: ['PadNorth'] } })]]);
    const [first, second] = [0, 1].map(couch(disk));
    first.rebind('jump', ['PadWest']);
    expect(getBindings(second, 'jump')).toEqual(['Space', 'PadSouth']);
    first.dispose();
    second.rebind('jump', ['PadEast']);
    const again = [1, 0].map(couch(disk));
    expect(again.map((input) => getBindings(input, 'jump'))).toEqual([['PadEast'], ['PadWest']]);
    for (const input of again) expect(getBindings(input, 'fire')).toContain('PadNorth');
  });

  test.each([
    ['inputs', createInput],
    ['controls', createControls],
  ])('%s that get their pads after keepBindings find their own changes again', (_, create) => {
    const disk = new Map();
    function visit() {
      const storage = storageOn(disk);
      const source = [manual({ kind: 'pad' }), manual({ kind: 'pad' })];
      const players = source.map(() => create(ACTIONS, { source, devices: [] }));
      for (const player of players) keepBindings(player, 'key', { storage });
      for (const [seat, player] of players.entries()) player.setDevices(source[seat].devices);
      return players;
    }
    visit()[1].rebind('jump', ['PadWest']);
    const [first, second] = visit();
    expect([first, second].map((one) => getBindings(one, 'jump'))).toEqual([['Space', 'PadSouth'], ['PadWest']]);

    const pads = [first.devices, second.devices];
    first.rebind('jump', ['PadNorth']);
    first.setDevices(pads[1]);
    second.setDevices(pads[0]);
    second.rebind('jump', ['PadEast']);
    expect(visit().map((one) => getBindings(one, 'jump'))).toEqual([['PadEast'], ['PadWest']]);
  });

  test("one player's scenes that change pads one after the other keep the one key", () => {
    const disk = new Map();
    const storage = storageOn(disk);
    const source = [manual({ kind: 'pad' }), manual({ kind: 'pad' })];
    const scenes = source.map(() => scene(storage, ACTIONS, { source, devices: source[0].devices }));
    for (const one of scenes) one.setDevices(source[1].devices);
    scenes[0].rebind('jump', ['PadWest']);
    expect([...disk.keys()]).toEqual(['key']);
  });

  test('a key that one player has at a time follows the seat, and not the pad', () => {
    const disk = new Map();
    couch(disk)(0).rebind('jump', ['PadWest']);
    expect([...disk.keys()]).toEqual(['key']);
    expect(getBindings(couch(disk)(1), 'jump')).toEqual(['PadWest']);
  });
});
