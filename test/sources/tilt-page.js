import { axis, createInput } from 'tickwise';
import { allowTilt, tilt } from '../../examples/sources/tilt.ts';

const input = createInput({ steer: axis(['tilt:x'], { deadZone: 0, saturation: 1 }) }, { source: tilt() });

const button = document.body.appendChild(document.createElement('button'));
button.textContent = 'Steer by tilting';
button.addEventListener('click', async () => {
  button.textContent = await allowTilt();
});

export { allowTilt };

export function steering() {
  input.tick();
  return input.actions.steer.value;
}
