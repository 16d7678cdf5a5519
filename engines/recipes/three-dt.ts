import { BoxGeometry, Mesh, OrthographicCamera, Scene, Timer, WebGLRenderer } from 'three';
import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';
import { actions, hero, step } from './game-dt.js';

const renderer = new WebGLRenderer();
const box = new Mesh(new BoxGeometry(16, 16));
const [scene, camera] = [new Scene().add(box), new OrthographicCamera(0, 300, 75, -75, -1, 1)];

const input = createInput(actions, { source: browser(document.body.appendChild(renderer.domElement)) });
const timer = new Timer();
renderer.setAnimationLoop((time) => {
  input.update(timer.update(time).getDelta() * 1000);
  step(input.actions);
  box.position.x = hero.x;
  renderer.render(scene, camera);
});
