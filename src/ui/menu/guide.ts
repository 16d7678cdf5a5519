import { html } from 'lit/html.js';
import { captureControl, controlLabel, setUpPad } from '../../bindings/index.js';
import { findControl } from '../../core/controls/catalog.js';
import { playerOf } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { addMapping } from '../../dom/pads/mapping.js';
import { ask } from './ask.js';
import { glyph } from './markup.js';
import type { OpenMenu } from './open-menu.js';
import { whenHeld } from './pads.js';

/** The controls that navigate a menu come first. For an axis, the player is asked to push right or down. */
const STEPS = [
  'South East West North Up Down Left Right LeftX LeftY RightX RightY',
  'LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftStick RightStick',
].join(' ');
const shownAs = (control: string): string => findControl(control)?.halves?.[1] ?? control;

/** In milliseconds. During set-up every press is captured, so a pad cancels by holding a button. */
const CANCEL_HOLD = 1500;

/**
 * A released stick overshoots the centre (snapback), so an axis that is mapped to a stick is taken in both directions.
 */
function isTaken(controls: Record<string, string>, step: string, raw: string): boolean {
  const isAxis = (name: string): unknown => findControl(name)?.signed;
  return Object.entries(controls).some(([name, other]) =>
    isAxis(name) || isAxis(step) ? findControl(other)?.base === findControl(raw)?.base : other === raw,
  );
}

async function askEach(menu: OpenMenu, pad: Device): Promise<Record<string, string> | undefined> {
  const { input, words } = menu;
  const labels = { ...menu.labels, pad: 'generic', click: true } as const;
  const steps = STEPS.split(' ').map((step) => `Pad${step}`);
  const controls: Record<string, string> = {};

  for (const [index, step] of steps.entries()) {
    const values = { control: controlLabel(shownAs(step), labels), step: `${index + 1}`, steps: `${steps.length}` };
    const skip = controls.PadSouth ? ` ${words.say('If it has none, press the bottom button.')}` : '';
    const cancel = controls.PadEast ? ` ${words.say('To cancel, hold the right button.')}` : '';
    const raw = await ask(menu, {
      title: words.say('Set up the gamepad: {step} of {steps}', values),
      text: words.say('Press: {control}.', values) + skip + cancel,
      picture: html`<div class="picture">${glyph(shownAs(step), labels)}</div>`,
      choices: ['Skip', 'Cancel'],
      time: 60_000,
      pad,
      async listen(signal) {
        for (;;) {
          const heard = await captureControl(input, { devices: [pad], signal });
          if (heard && heard === controls.PadSouth) return 'Skip';
          if (!heard || !isTaken(controls, step, heard)) return heard;
          if (heard !== controls.PadEast) continue;
          whenHeld(input, pad, [heard], CANCEL_HOLD, () => signal.aborted || menu.dismiss?.());
        }
      },
    });
    if (!raw) return undefined;
    if (raw !== 'Skip') controls[step] = raw;
  }
  return controls;
}

/** Asks for each standard control of a pad in turn, and keeps the mapping once the player has steered with it. */
export async function guide(menu: OpenMenu, pad: Device): Promise<void> {
  const { input, words } = menu;
  function tryMapping(controls: object): () => void {
    const removers = playerOf(input).hubs.map(({ sink }) => addMapping(sink, { id: pad.name, controls }));
    return () => removers.map((remove) => remove());
  }
  const showRaw = tryMapping({});
  const controls = await askEach(menu, pad);
  showRaw();
  // With every step skipped, a pad that worked would be left with no standard control.
  if (!controls || !Object.keys(controls).length) return menu.announce('Nothing is changed.');

  // The player must move to Keep and press it with the new mapping, which proves that it can navigate this menu.
  const endTrial = tryMapping(controls);
  const answer = await ask(menu, {
    title: words.say('Try the gamepad'),
    text: words.say('Move to Keep, and choose it with the bottom button.'),
    choices: ['Start again', 'Keep'],
    pad,
  });
  endTrial();

  if (answer === 'Start again') return guide(menu, pad);
  if (!answer) return menu.announce('Nothing is changed.');
  setUpPad(input, pad.name, controls);
  menu.announce('The gamepad is set up.');
}
