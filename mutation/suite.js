// The tests of other folders are here for the parts of the core that only they use, such as a pause or a prompt.
import.meta.glob(
  [
    '../test/{core,net}/*.test.js',
    '../test/bindings/{capture,conflicts,controls,edit,file,labels,neighbours,prompt}.test.js',
    '../test/dom/pause.test.js',
    '../test/inspector/trace.test.js',
    '../test/release/bytes.test.js',
    '../test/replay/{elapsed,hand-over,kinds,monkey,record}.test.js',
    '!**/{*.browser,weight,errors-arguments}.test.js',
  ],
  { eager: true },
);
