import { type ReactNode, useEffect, useRef, useState } from 'react';
import { createInput } from 'tickwise';
import { browser, run } from 'tickwise/dom';
import { actions, hero, step } from './game.js';

export function Game(): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const [jumps, setJumps] = useState(0);
  useEffect(() => {
    const input = createInput(actions, { source: browser(stage.current as HTMLElement) });
    const loop = run(input, { tick: () => step(input.actions), render: () => setJumps(hero.jumps) });
    return () => {
      loop.stop();
      input.dispose();
    };
  }, []);
  return <div ref={stage}>Jumps: {jumps}</div>;
}
