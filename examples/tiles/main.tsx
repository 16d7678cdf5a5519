import { StrictMode, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { keepBindings } from 'tickwise/bindings';
import { useActions } from 'tickwise/react';
import { loadRecording, play, type Recorder, record } from 'tickwise/replay';
import { actionPrompt, controlsMenu, touchControls } from 'tickwise/ui';
import { chooseSeed, find } from '../shared/page.js';
import { actions, type Board, boardOf, create, isStuck, step } from './sim.js';

const seed = chooseSeed(Date.now());
const game = create({ seed });

/** Every board that a recording went through, found by playing it to a new game. */
function boardsIn(recorder: Recorder): Board[] {
  const replay = play(loadRecording(recorder.save()), actions);
  const again = create({ seed });
  const boards = [boardOf(again)];
  while (replay.tick()) {
    step(again, replay.actions);
    if (boardOf(again) !== boards.at(-1)) boards.push(boardOf(again));
  }
  return boards;
}

function Tiles() {
  const element = useRef<HTMLDivElement>(null);
  const recorder = useRef<Recorder>(undefined);
  const [board, setBoard] = useState(boardOf(game));
  /** The boards that a replay has yet to show. */
  const [reel, setReel] = useState<readonly Board[]>([]);

  // No loop runs: a handler is called once for each press. Any move ends a replay.
  function change() {
    if (input) step(game, input.actions);
    setBoard(boardOf(game));
    setReel([]);
  }
  const replay = () => setReel(reel.length || !recorder.current ? [] : boardsIn(recorder.current));
  const input = useActions(actions, { move: change, undo: change, restart: change, replay }, { element });

  useEffect(() => {
    if (!input) return;
    recorder.current = record(input);
    const stopKeeping = keepBindings(input, 'tiles-bindings');
    const elements = [
      find('nav').appendChild(controlsMenu(input)),
      find('.console').appendChild(touchControls(input, { left: ['restart', 'replay'], right: ['undo'] })),
      ...(['move', 'undo', 'restart', 'replay'] as const).map((name) =>
        find(`[data-prompt=${name}]`).appendChild(actionPrompt(input, name)),
      ),
    ];
    return () => {
      recorder.current?.stop();
      stopKeeping();
      for (const one of elements) one.remove();
    };
  }, [input]);

  useEffect(() => {
    const timer = reel.length && setTimeout(() => setReel(reel.slice(1)), 250);
    return () => clearTimeout(timer);
  }, [reel]);

  const shown = reel[0] ?? board;
  return (
    <div className="tiles" ref={element}>
      <p role="status">
        <strong>{shown.score}</strong> {reel.length ? 'Replay' : isStuck(shown) && 'No move is left'}
      </p>
      <ol aria-label="Board">
        {shown.cells.map((value, at) => (
          <li key={`${at} ${value}`} style={{ '--rank': Math.log2(value || 1) } as object}>
            {value || ''}
          </li>
        ))}
      </ol>
    </div>
  );
}

createRoot(find('.stage')).render(
  <StrictMode>
    <Tiles />
  </StrictMode>,
);
