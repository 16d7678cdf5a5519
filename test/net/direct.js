import { createInput, manual } from 'tickwise';
import { createReceiver, createSender } from 'tickwise/net';
import { actions } from './players.js';

/** A sender and a receiver that are ticked by hand, with no delay. `read` gives what to keep of each server tick. */
export function direct(definitions = actions, options = {}, read = () => undefined) {
  const receiver = createReceiver(definitions, options);
  const pair = { receiver, seen: [], actions: receiver.reader.actions };
  pair.load = () => {
    pair.source = manual();
    pair.input = createInput(definitions, { source: pair.source, tickRate: options.tickRate });
    pair.sender = createSender(pair.input);
  };
  pair.exchange = () => {
    receiver.receive(pair.sender.packet());
    pair.sender.receive(receiver.packet());
  };
  pair.serve = (ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) {
      receiver.next();
      pair.seen.push(read(pair.actions));
    }
  };
  /** Both ends tick, and no packet gets through. */
  pair.offline = (ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) pair.sender.tick();
    pair.serve(ticks);
  };
  pair.online = (ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) {
      pair.sender.tick();
      pair.exchange();
      pair.serve();
    }
  };
  pair.tap = (key) => {
    pair.source.press(key);
    pair.source.release(key);
  };
  pair.load();
  return pair;
}
