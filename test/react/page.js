import { createElement, StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { ARROWS, button, direction, timed } from 'tickwise';
import { useActions } from 'tickwise/react';

function Game() {
  const [moves, setMoves] = useState('');
  const [clickKey, setClickKey] = useState('KeyC');
  const element = useRef(null);
  const actions = { move: direction([ARROWS]), click: button(['MouseLeft', clickKey]), change: timed(['KeyX']) };
  // The handlers read this render's state on purpose, so a stale or doubled one shows.
  const handlers = {
    move: ({ value }) => setMoves(moves + value[0]),
    click: () => setMoves(`${moves}!`),
    change({ pressedAt }) {
      window.pressedAt = pressedAt;
      setClickKey('KeyV');
    },
  };
  window.input = useActions(actions, handlers, { element, clock: () => moves.length });
  return createElement('p', { ref: element, 'data-key': clickKey }, `>${moves}`);
}

window.root = createRoot(document.body.appendChild(document.createElement('main')));
root.render(createElement(StrictMode, null, createElement(Game)));
