const { button, createInput, manual } = require('tickwise');
const { loadRecording, play, record } = require('tickwise/replay');

const actions = { jump: button(['Space']) };

test('a tap jumps on one tick, live and in the replay', () => {
  const source = manual();
  const input = createInput(actions, { source });
  const recorder = record(input);
  source.press('Space');
  source.release('Space');
  input.tick();
  expect(input.actions.jump.pressed).toBe(true);

  const replay = play(loadRecording(recorder.save()), actions);
  replay.tick();
  expect(replay.actions.jump.pressed).toBe(true);
});
