import { BoxGeometry, Mesh, OrthographicCamera, Scene, WebGLRenderer } from 'three';
import { createInput, createLoop } from 'tickwise';
import { browser } from 'tickwise/dom';
import { actions, hero, step } from './game.js';

const renderer = new WebGLRenderer();
const box = new Mesh(new BoxGeometry(16, 16));
const [scene, camera] = [new Scene().add(box), new OrthographicCamera(0, 300, 75, -75, -1, 1)];

const input = createInput(actions, { source: browser(document.body.appendChild(renderer.domElement)) });
const loop = createLoop(input, { tick: () => step(input.actions) });
renderer.setAnimationLoop((time) => {
  loop.frame(time);
  box.position.x = hero.x;
  renderer.render(scene, camera);
});
