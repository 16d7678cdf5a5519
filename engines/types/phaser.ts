// Compiled against the real types of Phaser 3 and of Phaser 4, and never run.
import type Phaser from 'phaser';
import { button, stick } from 'tickwise';
import { createControls } from 'tickwise/bindings';
import { gameSource, sceneInput, sceneMenu, scenePrompt } from 'tickwise/phaser';

declare const scene: Phaser.Scene;
const actions = { jump: button(['Space'], { context: 'play' }), move: stick(['PadLeftStick']) };

const input = sceneInput(scene, actions, { contexts: ['play'], source: gameSource(scene.game) });
input.actions.jump.pressed satisfies boolean;
// @ts-expect-error A stick is never pressed.
input.actions.move.pressed;
// @ts-expect-error No such action.
input.actions.jmup;
// @ts-expect-error No such context.
sceneInput(scene, actions, { contexts: ['menu'] });
// @ts-expect-error A game is not a scene.
sceneInput(scene.game, actions);

// A callback may name the input that is being made, and is given its actions.
const made = sceneInput(scene, actions, { tick: () => made.actions.jump.consume() });
sceneInput(scene, { fire: button(['KeyX']) }, { tick: ({ fire }) => fire.pressed satisfies boolean });
// @ts-expect-error No such action.
sceneInput(scene, actions, { tick: ({ fire }) => fire });

const controls = createControls({ ...actions, mute: button(['KeyM']) }, { source: gameSource(scene.game) });
sceneInput(scene, actions, { controls, tick: ({ jump }) => jump.pressed satisfies boolean });
// @ts-expect-error The scene has only the actions that it asked for.
sceneInput(scene, actions, { controls }).actions.mute;
// @ts-expect-error An input is not controls.
sceneInput(scene, actions, { controls: input });

scenePrompt(scene, controls, '{jump}', 0, 0).setOrigin(0).setDepth(2).setText('{move}');
const objects = [scene.add.text(0, 0, 'Play'), scene.add.image(0, 0, 'key'), scene.add.container()];
sceneMenu(scene, { items: objects.map((object) => ({ object, label: 'Play' })) });
// @ts-expect-error A graphics object has no bounds.
sceneMenu(scene, { items: [{ object: scene.add.graphics() }] });
