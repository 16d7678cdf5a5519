import { button, configure } from 'tickwise';
import { getBindings, keepBindings } from 'tickwise/bindings';
import { expect, test, vi } from 'vitest';
import { game } from './game.js';

function storageWith(text = null) {
  const storage = { text, getItem: () => storage.text };
  storage.setItem = vi.fn((_, next) => {
    storage.text = next;
  });
  return storage;
}

function kept(storage, actions) {
  const made = game(actions);
  const problems = [];
  const stop = keepBindings(made.input, 'key', { storage, onProblem: (problem) => problems.push(problem.code) });
  return { ...made, problems, stop };
}

test('each change is stored until it is stopped, and the next game has them', () => {
  const storage = storageWith();
  const { input, stop } = kept(storage);
  input.rebind('jump', ['KeyJ']);
  configure(input, 'jump', { toggle: true });
  stop();
  input.rebind('jump', ['KeyK']);
  const next = kept(storage);
  expect(next.tap('KeyJ')).toEqual(['jump']);
  expect(next.input.actions.jump.down).toBe(true);
  expect(next.problems).toEqual([]);
});

test('text that cannot be read is reported, and is not written over by a pause or a change of context', () => {
  const storage = storageWith('{"version":2}');
  const { input, problems } = kept(storage, { a: button(['KeyA'], { context: 'play' }) });
  input.pause();
  input.resume();
  input.setContexts([]);
  expect(problems).toEqual(['version']);
  expect(storage.setItem).not.toHaveBeenCalled();
});

test('what is skipped is reported', () => {
  expect(kept(storageWith('{"version":1,"actions":{"fly":{}}}')).problems).toEqual(['skipped']);
});

test('a storage that is forbidden, full or missing does not stop the game', () => {
  const fail = () => {
    throw new DOMException('No.', 'QuotaExceededError');
  };
  const { input, tap, problems } = kept({ getItem: fail, setItem: fail });
  input.rebind('jump', ['KeyJ']);
  expect(tap('KeyJ')).toEqual(['jump']);
  expect(problems).toEqual(['storage', 'storage']);

  vi.stubGlobal('localStorage', undefined);
  expect(kept(undefined).problems).toEqual(['storage']);
  vi.unstubAllGlobals();
});

test('a change made after it is stopped is neither stored nor undone, though a slow storage is still at work', async () => {
  const disk = storageWith();
  const { input, stop } = kept({ getItem: async () => disk.text, setItem: async (...given) => disk.setItem(...given) });
  input.rebind('jump', ['KeyJ']);
  stop();
  input.rebind('jump', ['KeyK']);
  await vi.waitFor(() => expect(disk.setItem).toHaveBeenCalled());
  expect([JSON.parse(disk.text).actions.jump.keyboard, getBindings(input, 'jump')]).toEqual([['KeyJ'], ['KeyK']]);
});
